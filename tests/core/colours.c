/* These tests check the method `colours` against the published counts, the method `halves`, and the
 * referee, which is a plain search that follows docs/referee.md. */
#include <stdlib.h>
#include <string.h>

#include "count/colours/plan.h"
#include "kernel/kernel.h"
#include "support/referee.h"
#include "support/searches.h"
#include "support/test.h"

static nq_count_result by_colours(const nq_problem *problem, nq_workspace *workspace)
{
    return finish_count(start_count(problem, NQ_COUNT_COLOURS, WHOLE, NULL), workspace);
}

TEST(colours_give_the_published_counts_on_every_kernel)
{
    for (size_t k = 0; workspace_at(k); k++) {
        for (unsigned n = 1; n <= 14; n++) {
            nq_count_result result = by_colours(&(nq_problem){.n = n}, workspace_at(k));
            ck_assert(result.complete && result.has_unique);
            ck_assert_uint_eq(result.boards, published_total[n]);
            ck_assert_uint_eq(result.unique, published_unique[n]);
        }
    }
}

TEST(both_methods_agree_on_seeded_positions)
{
    uint64_t seed = 11, boards_seen = 0;
    for (unsigned round = 0; round < SIZED(130, 260); round++) {
        sample s;
        sample_masks(&s, 1 + round % 13, &seed);
        uint64_t expected = count_boards(&s.problem, WHOLE, NULL, workspace_at(0)).boards;
        for (size_t k = 0; workspace_at(k); k++)
            ck_assert_uint_eq(by_colours(&s.problem, workspace_at(k)).boards, expected);
        boards_seen += expected;
    }
    ck_assert_uint_gt(boards_seen, 10000);
}

static colours_plan *plan_for(const nq_problem *problem)
{
    grid *g;
    ck_assert_int_eq(nqi_grid_new(problem, NQ_MAX_WIDE_N, &g), NQ_OK);
    colours_plan *plan = calloc(1, nqi_by_colours.plan_bytes(problem->n));
    nqi_by_colours.prepare(plan, problem, g, 1);
    free(g);
    return plan;
}

static uint64_t boards_of(const colours_plan *plan, nq_workspace *workspace, uint64_t first,
                          uint64_t end)
{
    nq_wide_tally tally = {0};
    ck_assert(nqi_by_colours.run(plan, workspace, (task_range){first, end, 1}, &tally));
    return tally.boards.low;
}

/* Large boards fix queens before they match, and also before they list if memory is short. A small
 * arena and `least_fixed`, of 0, 2 or 6, make small boards do the same. */
TEST(small_boards_go_down_the_paths_of_large_ones)
{
    for (size_t k = 0; nq_kernel_at(k); k++) {
        nq_workspace *workspace = nq_workspace_new(nq_kernel_at(k));
        const size_t rooms[] = {workspace->arena_bytes, 7000};
        for (unsigned round = 0; round < 12; round++) {
            unsigned n = SIZED(9, 11) + round % 2;
            colours_plan *plan = plan_for(&(nq_problem){.n = n});
            workspace->arena_bytes = rooms[round / 2 % 2];
            plan->least_fixed = round / 4 * (round / 4 + 1);
            ck_assert_uint_eq(boards_of(plan, workspace, 0, plan->numbering.tasks),
                              published_total[n]);
            free(plan);
        }
        nq_workspace_free(workspace);
    }
}

/* At n = 22 the cost model fixes queens, and it decides differently for each kernel. */
TEST(a_full_task_is_the_same_however_many_queens_are_fixed)
{
    colours_plan *plan = plan_for(&(nq_problem){.n = 22});
    plan->least_fixed = 1;
    uint64_t expected = boards_of(plan, workspace_at(0), 0, 8);
    ck_assert_uint_gt(expected, 1000000);
    plan->least_fixed = 0;
    for (size_t k = 0; workspace_at(k); k++)
        ck_assert_uint_eq(boards_of(plan, workspace_at(k), 0, 8), expected);
    free(plan);
}

/* Returns a random board with so many queens on one of the colours, and sets *rows to its dark
 * rows. */
static uint32_t *board_with_colour_of(unsigned n, unsigned queens, uint64_t *seed, uint32_t *rows)
{
    for (;;) {
        uint32_t *board = random_board(n, ++*seed);
        *rows = 0;
        for (unsigned row = 0; row < n; row++)
            *rows |= (row + board[row] + 1) % 2 << row;
        if (bit_count(*rows) == queens || n - bit_count(*rows) == queens)
            return board;
        free(board);
    }
}

/* Cuts the referee's board down to a slice that is quick to count, and returns the task to count.
 * The slice has the squares of one known solution, and in each row more squares of the same colour,
 * up to at least `squares`. On an empty odd board the weights need those squares to mirror each
 * other. */
static uint64_t slice_task(referee *r, unsigned queens, unsigned squares, uint64_t *seed)
{
    uint32_t rows, *planted = board_with_colour_of(r->n, queens, seed, &rows);
    bool mirrors = r->is_symmetric && r->n % 2;
    for (unsigned row = 0; row < r->n; row++) {
        for (r->free[row] = 0; bit_count(r->free[row]) < squares;) {
            uint32_t other = draw(seed, r->n / 2) * 2 + planted[row] % 2,
                     square = bit(r->free[row] ? other : planted[row]);
            r->free[row] |= square | (mirrors ? mirrored(square, r->n) : 0);
        }
    }
    free(planted);
    return referee_task_of(r, rows);
}

/* Even rounds have an empty board's weights and keys, and many boards. Odd rounds are positions
 * with a crowded colour. Its quarters have from 7 rows, which is the most that probes may have, to
 * 9 rows, which is more than a list can hold. */
TEST(slices_of_the_largest_boards_tasks_equal_the_referees)
{
    static const unsigned crowded[] = {12, 13, 14, 15, 16, 16, 16, 17, 18, 17, 18};
    for (unsigned round = 0; round < 2 * LENGTH(crowded); round += SIZED(11, 1)) {
        const unsigned n = 20 + round / 2, is_position = round % 2;
        const nq_problem problem = {n, .blocked = &(nq_square){0}, .blocked_count = is_position};
        referee r = referee_for(&problem);
        uint64_t seed = UINT64_C(1000) * round, task, expected;
        do {
            task = is_position ? slice_task(&r, crowded[n - 20], 5, &seed)
                               : slice_task(&r, n / 4 * 2, 7, &seed);
            expected = referee_count(&r, task).boards.low;
        } while (expected < (is_position ? 1 : 100));
        colours_plan *plan = plan_for(&problem);
        memcpy(plan->board.free, r.free, sizeof r.free);
        for (size_t k = 0; nq_kernel_at(k); k++) {
            nq_workspace *workspace = nq_workspace_new_for(nq_kernel_at(k), r.n);
            ck_assert_uint_eq(boards_of(plan, workspace, task, task + 1), expected);
            nq_workspace_free(workspace);
        }
        free(plan);
    }
}

static uint64_t expect_the_referees_part(unsigned n, nq_shard part)
{
    const referee r = referee_for(&(nq_problem){.n = n});
    nq_wide_tally expected = {0};
    for (uint64_t task = part.index; task < referee_tasks(&r); task += part.parts)
        nq_wide_tally_add(&expected, referee_count(&r, task));
    nq_count *count = start_count(&(nq_problem){.n = n}, NQ_COUNT_COLOURS, part, NULL);
    while (nq_count_step(count, workspace_at(0), 1) == NQ_PAUSED)
        continue;
    ck_assert_uint_eq(nq_count_wide_tally(count).boards.low, expected.boards.low);
    ck_assert_uint_eq(nq_count_wide_tally(count).turns, expected.turns);
    nq_count_free(count);
    return expected.boards.low;
}

TEST(every_task_of_a_small_empty_board_equals_the_referees)
{
    for (unsigned n = 1; n <= 13; n++) {
        uint64_t total = 0;
        for (uint32_t task = 0; task < 200; task++)
            total += expect_the_referees_part(n, (nq_shard){task, 200});
        ck_assert_uint_eq(total, published_total[n]);
    }
}

TEST(a_dot_product_keeps_what_passes_64_bits)
{
    uint32_t largest[40];
    memset(largest, 0xff, sizeof largest);
    for (size_t k = 0; nq_kernel_at(k); k++) {
        char digits[NQ_WIDE_SIZE];
        nq_wide_write(nq_kernel_at(k)->dot(largest, largest, LENGTH(largest)), digits);
        ck_assert_str_eq(digits, "737869762604784681000");
    }
}

/* Returns a hash of the sets, weights and keys of about 300 tasks of each size. */
static uint64_t digest_of_numbering(unsigned first_n, unsigned last_n)
{
    uint64_t digest = 0;
    for (unsigned n = first_n; n <= last_n; n++) {
        for (int empty = 0; empty <= 1; empty++) {
            colours_numbering p;
            nqi_colours_number(&p, n, empty);
            for (uint64_t number = 0; number < p.tasks; number += 1 + p.tasks / 300) {
                colours_task t = nqi_colours_task(&p, number);
                digest = scramble(digest + p.tasks + t.columns[0] + UINT64_C(32) * t.columns[1]);
                for (unsigned i = 0; i < t.counts[EVEN] * t.counts[ODD]; i++) {
                    uint32_t even = t.sets[EVEN][i / t.counts[ODD]],
                             odd = t.sets[ODD][i % t.counts[ODD]];
                    digest = scramble(digest + (even << 16 | odd)) + nqi_pair_weight(&p, even, odd);
                    digest = scramble(digest + nqi_line_key(&p, EVEN, even)) +
                             nqi_line_key(&p, ODD, odd);
                }
            }
        }
    }
    return digest;
}

/* If this fails, stored cursors and parts have changed their meaning: see docs/formats.md. */
TEST(the_numbering_by_colours_is_frozen)
{
    ck_assert_uint_eq(digest_of_numbering(1, 28), UINT64_C(4881264295394412075));
    ck_assert_uint_eq(digest_of_numbering(29, 30), UINT64_C(2733214026788705431));
}

TEST(a_stored_cursor_goes_on_by_colours_whatever_is_asked)
{
    static const char cursor[] = "BDVBAAAAAAAAA-FLAAAAAAAsOAAAAAAAAAy6tOXkY-d_";
    const nq_problem problem = {.n = 14};
    nq_count *count = start_count(&problem, NQ_COUNT_HALVES, WHOLE, cursor);
    ck_assert(nq_count_method_of(count) == NQ_COUNT_COLOURS && nq_count_read(count).boards > 0);
    nq_count_result result = finish_count(count, workspace_at(0));
    ck_assert(result.boards == published_total[14] && result.unique == published_unique[14]);
}

TEST(the_default_is_colours_unless_the_board_is_small_or_sparse)
{
    static const nq_square queens[] = {{0, 0}, {1, 2}, {2, 4}, {3, 1}, {4, 3}};
    static const struct {
        unsigned n, queens;
        nq_count_method method;
    } cases[] = {{14, 0, NQ_COUNT_HALVES}, {15, 0, NQ_COUNT_COLOURS}, {20, 1, NQ_COUNT_COLOURS},
                 {20, 5, NQ_COUNT_HALVES}, {28, 1, NQ_COUNT_COLOURS}, {29, 1, NQ_COUNT_SEARCH},
                 {30, 0, NQ_COUNT_COLOURS}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        nq_count *count =
            start_count(&(nq_problem){cases[i].n, queens, .queen_count = cases[i].queens},
                        NQ_COUNT_AUTO, WHOLE, NULL);
        ck_assert_int_eq(nq_count_method_of(count), cases[i].method);
        if (cases[i].n == NQ_MAX_COUNTED_N) /* It needs a larger workspace. */
            ck_assert_int_eq(nq_count_step(count, workspace_at(0), 1), NQ_MISUSED);
        nq_count_free(count);
    }
    ck_assert_uint_lt(nq_workspace_memory(NQ_MAX_COUNTED_N), 1000000000);
    ck_assert_uint_lt(nq_workspace_memory(NQ_MAX_WIDE_N), 1500000000);
}
