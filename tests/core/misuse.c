/* A caller's mistakes are refused, in builds without assertions too. */
#include "support/searches.h"
#include "support/test.h"

TEST(bad_problems_are_refused)
{
    nq_list *list;
    const nq_square off = {0, 8}, on = {0, 0};
    ck_assert_int_eq(nq_list_start(&(nq_problem){.n = 0}, FROM_THE_START, &list), NQ_BAD_ARGUMENT);
    ck_assert_int_eq(nq_list_start(&(nq_problem){.n = 1001}, FROM_THE_START, &list),
                     NQ_BAD_ARGUMENT);
    ck_assert_int_eq(nq_list_start(&(nq_problem){.n = 28}, LIST_OPTIONS(.unique = true), &list),
                     NQ_BAD_ARGUMENT);
    ck_assert_int_eq(nq_list_start(&(nq_problem){8, &off, .queen_count = 1}, FROM_THE_START, &list),
                     NQ_BAD_ARGUMENT);
    ck_assert_int_eq(
        nq_list_start(&(nq_problem){8, &on, .queen_count = 1}, LIST_OPTIONS(.unique = true), &list),
        NQ_BAD_ARGUMENT);
    ck_assert_int_eq(nq_list_start(&(nq_problem){8, .queen_count = 1}, FROM_THE_START, &list),
                     NQ_BAD_ARGUMENT);
    ck_assert_int_eq(nq_list_start(NULL, FROM_THE_START, &list), NQ_BAD_ARGUMENT);
    ck_assert_int_eq(
        nq_count_start(&(nq_problem){.n = 8}, COUNT_OPTIONS(.method = NQ_COUNT_HALVES), NULL),
        NQ_BAD_ARGUMENT);
    ck_assert_int_eq(nq_random_new(8, 1, NULL, &(nq_random *){0}), NQ_BAD_ARGUMENT);
}

TEST(a_mistyped_kernel_is_refused_all_the_way)
{
    nq_workspace *none = nq_workspace_new(nq_kernel_named("typo"));
    ck_assert(!none && !nq_kernel_named(NULL) && !nq_kernel_name(NULL));
    nq_list *list;
    nq_count *count;
    ck_assert(!nq_list_start(&(nq_problem){.n = 8}, FROM_THE_START, &list));
    ck_assert(
        !nq_count_start(&(nq_problem){.n = 8}, COUNT_OPTIONS(.method = NQ_COUNT_HALVES), &count));
    uint16_t columns[8];
    ck_assert_int_eq(nq_list_step(list, none, 1000, &(nq_page){columns, 1, 0}), NQ_MISUSED);
    ck_assert_int_eq(nq_list_step(list, workspace_at(0), 1000, &(nq_page){columns, 1, 2}),
                     NQ_MISUSED);
    ck_assert_int_eq(nq_count_step(count, none, 1000), NQ_MISUSED);
    nq_list_free(list);
    nq_count_free(count);
}

TEST(only_a_span_that_was_taken_can_be_settled_and_only_once)
{
    nq_count *count;
    nq_span span;
    ck_assert(!nq_count_start(&(nq_problem){.n = 12},
                              COUNT_OPTIONS(.method = NQ_COUNT_HALVES, .takers = 2), &count));
    ck_assert(nq_count_take(count, 20000, &span));
    nq_wide_tally tally = run_span(count, workspace_at(0), span), beyond;
    ck_assert(!nq_count_run_wide(count, workspace_at(0), (nq_span){0, UINT64_MAX}, &beyond));
    ck_assert_int_eq(nq_count_settle_wide(count, (nq_span){span.first, span.end + 1}, &tally),
                     NQ_BAD_ARGUMENT);
    ck_assert_int_eq(nq_count_settle_wide(count, span, &tally), NQ_OK);
    ck_assert_int_eq(nq_count_settle_wide(count, span, &tally), NQ_BAD_ARGUMENT);
    ck_assert_int_eq(nq_count_step(count, workspace_at(0), UINT64_MAX), NQ_DONE);
    ck_assert_uint_eq(nq_count_read(count).boards, published_total[12]);
    nq_count_free(count);
}

TEST(sizes_and_squares_past_the_limits_are_refused)
{
    ck_assert_uint_eq(nq_textbook(0, NQ_METHOD_BITS, NULL, NULL).solutions, NQ_REFUSED);
    ck_assert_uint_eq(nq_textbook(28, NQ_METHOD_SETS, NULL, NULL).solutions, NQ_REFUSED);
    ck_assert_uint_eq(nq_textbook(4, (nq_method)3, NULL, NULL).solutions, NQ_REFUSED);
    nq_queen off_the_board[][2] = {{{0, 0}, {NQ_MAX_N, 0}}, {{0, 0}, {0, NQ_MAX_N}}};
    uint64_t pairs;
    for (size_t i = 0; i < LENGTH(off_the_board); i++)
        ck_assert_int_eq(nq_find_clashes(NQ_MAX_N, off_the_board[i], &(size_t){2}, NULL, 0, &pairs),
                         NQ_BAD_ARGUMENT);
    nq_queen far[] = {{3, 700}, {3, 636}};
    ck_assert(!nq_find_clashes(NQ_MAX_N, far, &(size_t){2}, NULL, 0, &pairs) && pairs == 1);
}

TEST(options_that_are_too_short_are_refused)
{
    const nq_problem problem = {.n = 8};
    const size_t size = sizeof(size_t);
    ck_assert_int_eq(nq_list_start(&problem, &(nq_list_options){.size = size}, &(nq_list *){0}),
                     NQ_BAD_ARGUMENT);
    ck_assert_int_eq(nq_count_start(&problem, NULL, &(nq_count *){0}), NQ_BAD_ARGUMENT);
    const nq_draw_options draws = {offsetof(nq_draw_options, takers), .count = 1};
    ck_assert_int_eq(nq_draws_new(&problem, &draws, (uint32_t[8]){0}, &(nq_draws *){0}),
                     NQ_BAD_ARGUMENT);
}
