/* These tests check the method `search` against a plain oracle. */
#include <stdlib.h>

#include "support/positions.h"
#include "support/searches.h"
#include "support/test.h"

/* Counts a part in steps of `work`, and restarts from a cursor after every step. */
static uint64_t count_by_cursors(const nq_problem *problem, nq_shard part, uint64_t work)
{
    nq_count *count = start_count(problem, NQ_COUNT_SEARCH, part, NULL);
    for (double progress = 0; nq_count_step(count, workspace_at(0), work) == NQ_PAUSED;) {
        char cursor[NQ_CURSOR_SIZE];
        nq_count_cursor(count, cursor);
        nq_count_free(count);
        count = start_count(problem, NQ_COUNT_AUTO, part, cursor);
        ck_assert(nq_count_read(count).progress >= progress && !nq_count_read(count).complete);
        progress = nq_count_read(count).progress;
    }
    return finish_count(count, workspace_at(0)).boards;
}

static size_t expect_the_oracles_count(const nq_problem *problem, uint64_t work)
{
    boards all = sparse_oracle(problem, SIZE_MAX);
    uint64_t in_parts = 0;
    for (uint32_t i = 0; i < 3; i++)
        in_parts += count_by_cursors(problem, (nq_shard){i, 3}, work);
    ck_assert_uint_eq(in_parts, all.count);
    ck_assert_uint_eq(count_by_cursors(problem, WHOLE, work), all.count);
    free(all.columns);
    return all.count;
}

TEST(a_count_by_search_is_the_oracles_whole_and_in_parts)
{
    uint64_t seed = 9, boards_seen = 0;
    for (unsigned round = 0; round < 60; round++) {
        sample s;
        sample_masks(&s, 1 + round % 10, &seed);
        if (s.problem.queen_count || s.problem.blocked_count)
            boards_seen += expect_the_oracles_count(&s.problem, 2000);
    }
    ck_assert_uint_gt(boards_seen, 500);
    sample s;
    sample_completable(&s, 40, 24, &seed);
    ck_assert_uint_gt(expect_the_oracles_count(&s.problem, 20000), 1);
    /* This has too many open rows for the tight search. */
    uint32_t *planted = random_board(300, 1);
    nq_problem problem = sparse_position(300, 1, planted, &seed);
    ck_assert_uint_gt(expect_the_oracles_count(&problem, 300000), 0);
    free(planted);
}

TEST(a_count_by_search_has_no_spans_and_needs_a_position)
{
    nq_count *count =
        start_count(&(nq_problem){NQ_MAX_N, .blocked = &(nq_square){0, 0}, .blocked_count = 1},
                    NQ_COUNT_AUTO, WHOLE, NULL);
    ck_assert(nq_count_method_of(count) == NQ_COUNT_SEARCH &&
              !nq_count_take(count, 1, &(nq_span){0}));
    ck_assert_uint_eq(run_span(count, workspace_at(0), (nq_span){0, 1}).boards.low, NQ_REFUSED);
    while (!nq_count_read(count).boards)
        ck_assert_int_eq(nq_count_step(count, workspace_at(0), 100000), NQ_PAUSED);
    char cursor[NQ_CURSOR_SIZE];
    nq_count_cursor(count, cursor); /* At a board, the cursor has its longest path. */
    nq_count_free(count);
    nq_count_options options = {.size = sizeof options};
    ck_assert_int_eq(nq_count_start(&(nq_problem){.n = NQ_MAX_WIDE_N + 1}, &options, &count),
                     NQ_BAD_ARGUMENT);
    options.method = NQ_COUNT_SEARCH;
    ck_assert_int_eq(nq_count_start(&(nq_problem){.n = 8}, &options, &count), NQ_BAD_ARGUMENT);
}

TEST(a_sparse_position_is_counted_by_search_in_a_few_steps)
{
    uint64_t seed = 2;
    nq_problem problem = sparse_position(27, 6.5, NULL, &seed);
    nq_count *count = start_count(&problem, NQ_COUNT_AUTO, WHOLE, NULL);
    ck_assert_int_eq(nq_count_step(count, workspace_at(0), 10000000), NQ_DONE);
    nq_count_free(count);
}
