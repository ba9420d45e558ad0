/* Tests numbers of 128 bits, and counts that need them. */
#include <string.h>

#include "support/searches.h"
#include "support/test.h"

static nq_wide wide_of(const char *digits)
{
    nq_wide number;
    ck_assert(nq_wide_read(digits, strlen(digits), &number));
    return number;
}

static void expect_digits(nq_wide number, const char *expected)
{
    char digits[NQ_WIDE_SIZE];
    nq_wide_write(number, digits);
    ck_assert_str_eq(digits, expected);
}

TEST(wide_numbers_are_read_added_and_written_exactly)
{
    static const char most[] = "340282366920938463463374607431768211455";
    ck_assert(wide_of(most).low == UINT64_MAX && wide_of(most).high == UINT64_MAX);
    expect_digits(wide_of(most), most);
    expect_digits(wide_of("000"), "0");
    expect_digits(nq_wide_add(wide_of("18446744073709551615"), wide_of("10452175870118606713")),
                  "28898919943828158328");
    static const char *const bad[] = {"",   "-1",  "1e3",
                                      " 1", "1.0", "340282366920938463463374607431768211456"};
    for (size_t i = 0; i < LENGTH(bad); i++)
        ck_assert(!nq_wide_read(bad[i], strlen(bad[i]), &(nq_wide){0}));
}

TEST(only_a_sum_that_fits_burnsides_lemma_has_classes)
{
    nq_wide classes;
    ck_assert(nq_wide_classes(1, (nq_wide_tally){{1, 0}, 0}, &classes) && classes.low == 1);
    for (uint64_t turns = 0; turns < 8; turns++)
        ck_assert(nq_wide_classes(5, (nq_wide_tally){{10, 0}, turns}, &classes) == (turns == 6));
    ck_assert(nq_wide_classes(29, (nq_wide_tally){wide_of("800000000000000000004"), 4}, &classes));
    expect_digits(classes, "100000000000000000001");
}

/* The tallies are made up: the count only adds them. */
TEST(a_wide_subtotal_outlasts_a_cursor_and_is_never_cut_to_64_bits)
{
    for (unsigned n = NQ_MAX_COUNTED_N + 1; n <= NQ_MAX_WIDE_N; n++) {
        char cursor[NQ_CURSOR_SIZE];
        for (int round = 0; round < 3; round++) {
            nq_count *count =
                start_count(&(nq_problem){.n = n}, NQ_COUNT_AUTO, WHOLE, round ? cursor : NULL);
            nq_span span;
            ck_assert(nq_count_take(count, 1, &span));
            nq_count_settle_wide(count, span, &(nq_wide_tally){wide_of("9999999999999999999"), 1});
            nq_count_cursor(count, cursor);
            nq_count_free(count);
        }
        nq_count *count = start_count(&(nq_problem){.n = n}, NQ_COUNT_AUTO, WHOLE, cursor);
        expect_digits(nq_count_wide_tally(count).boards, "29999999999999999997");
        ck_assert_uint_eq(nq_count_wide_tally(count).turns, 3);
        ck_assert(nq_count_read(count).boards == NQ_REFUSED);
        nq_count_free(count);
    }
}
