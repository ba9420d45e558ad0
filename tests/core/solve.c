/* Tests nq_solve against the oracle: the cap, the two ways to stop, and what is_complete says. */
#include <stdlib.h>
#include <string.h>

#include "support/oracle.h"
#include "support/test.h"

typedef struct {
    boards wanted;
    size_t given;
    size_t refuse_at;     /* on_board returns false for the board of this number, from 1. */
    size_t asks, stop_at; /* should_stop returns true at this ask, from 1. */
} observer;

static bool check_board(void *context, const uint16_t *columns, unsigned n)
{
    observer *o = context;
    ck_assert_uint_eq(n, o->wanted.n);
    ck_assert_uint_lt(o->given, o->wanted.count);
    ck_assert(memcmp(columns, &o->wanted.columns[o->given * n], n * sizeof *columns) == 0);
    return ++o->given != o->refuse_at;
}

static bool count_board(void *context, const uint16_t *columns, unsigned n)
{
    (void)columns;
    (void)n;
    ((observer *)context)->given++;
    return true;
}

static bool count_ask(void *context)
{
    observer *o = context;
    return ++o->asks == o->stop_at;
}

TEST(every_cap_gives_the_first_boards_in_order_and_says_whether_they_are_all)
{
    const nq_square corner = {0, 0}, centre = {4, 4};
    const nq_problem problems[] = {{.n = 1}, {.n = 3},  {.n = 4},
                                   {.n = 8}, {.n = 10}, {9, &centre, 1, &corner, 1}};
    for (size_t p = 0; p < LENGTH(problems); p++) {
        const boards wanted = oracle_boards(&problems[p]);
        const uint64_t caps[] = {0, 1, 256, wanted.count - 1, wanted.count, UINT64_MAX};
        for (size_t c = 0; c < LENGTH(caps); c++) {
            observer o = {.wanted = wanted};
            const nq_solve_callbacks callbacks = {.context = &o, .on_board = check_board};
            bool is_complete;
            ck_assert_int_eq(nq_solve(&problems[p], caps[c], &callbacks, &is_complete), NQ_OK);
            ck_assert_uint_eq(o.given, caps[c] < wanted.count ? caps[c] : wanted.count);
            ck_assert_int_eq(is_complete, caps[c] >= wanted.count);
        }
        free(wanted.columns);
    }
}

TEST(no_board_follows_one_that_was_refused)
{
    observer o = {oracle_boards(&(nq_problem){.n = 8}), .refuse_at = 5};
    const nq_solve_callbacks callbacks = {.context = &o, .on_board = check_board};
    bool is_complete = true;
    ck_assert_int_eq(nq_solve(&(nq_problem){.n = 8}, UINT64_MAX, &callbacks, &is_complete), NQ_OK);
    ck_assert_uint_eq(o.given, 5);
    ck_assert(!is_complete);
    free(o.wanted.columns);
}

TEST(should_stop_ends_a_search_that_would_take_years)
{
    observer o = {.stop_at = 20};
    const nq_solve_callbacks callbacks = {&o, count_board, count_ask};
    bool is_complete = true;
    ck_assert_int_eq(nq_solve(&(nq_problem){.n = 27}, UINT64_MAX, &callbacks, &is_complete), NQ_OK);
    ck_assert_uint_eq(o.asks, 20);
    ck_assert(!is_complete);
}

TEST(a_large_board_is_solved_without_asking_whether_the_list_is_complete)
{
    observer o = {0};
    const nq_solve_callbacks callbacks = {.context = &o, .on_board = count_board};
    ck_assert_int_eq(nq_solve(&(nq_problem){.n = 100}, 3, &callbacks, NULL), NQ_OK);
    ck_assert_uint_eq(o.given, 3);
}

TEST(nq_solve_refuses_a_missing_callback_and_a_bad_problem)
{
    const nq_solve_callbacks none = {0}, some = {.on_board = count_board};
    bool is_complete = true;
    ck_assert_int_eq(nq_solve(&(nq_problem){.n = 4}, 1, NULL, &is_complete), NQ_BAD_ARGUMENT);
    ck_assert(!is_complete);
    ck_assert_int_eq(nq_solve(&(nq_problem){.n = 4}, 1, &none, NULL), NQ_BAD_ARGUMENT);
    ck_assert_int_eq(nq_solve(&(nq_problem){.n = 0}, 1, &some, NULL), NQ_BAD_ARGUMENT);
    ck_assert_int_eq(nq_solve(NULL, 1, &some, NULL), NQ_BAD_ARGUMENT);
}
