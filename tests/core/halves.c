/* These tests check the method `halves` through its internal functions. */
#include <stdlib.h>

#include "count/halves/halves.h"
#include "support/searches.h"
#include "support/test.h"

static halves_plan plan_for(unsigned n, unsigned max_half_rows)
{
    const nq_problem problem = {.n = n};
    grid *g;
    ck_assert_int_eq(nqi_grid_new(&problem, n, &g), NQ_OK);
    halves_plan plan = {.board = nqi_small_board(g)};
    nqi_halves_number(&plan.numbering, &problem, max_half_rows);
    free(g);
    return plan;
}

TEST(the_example_in_the_numberings_header_holds)
{
    halves_plan plan = plan_for(5, MAX_HALF_ROWS);
    prefix middle = nqi_prefix_of(&plan, 16);
    ck_assert_uint_eq(middle.columns[0], 2);
    ck_assert_uint_eq(nqi_halves_task(&plan.numbering, 16, middle.columns).columns[0],
                      1 << 1 | 1 << 4);
}

/* In real counts, only boards from n = 22 have a prefix of several rows. Smaller halves give small
 * boards such a prefix too. */
TEST(prefixes_of_every_depth_give_the_published_counts)
{
    for (unsigned n = 4; n <= SIZED(11, 13); n++) {
        for (unsigned half = n > 8 ? (n - 6) / 2 : 1; half < n / 2; half++) {
            halves_plan plan = plan_for(n, half);
            task_range all = {0, plan.numbering.tasks_under[0], 1};
            nq_wide_tally tally = {0};
            nqi_by_halves.run(&plan, workspace_at(0), all, &tally);
            ck_assert_uint_eq(tally.boards.low, published_total[n]);
            ck_assert_uint_eq(tally.boards.low + tally.turns, 8 * published_unique[n]);
        }
    }
}

/* Returns the boards of one task, by counting it as a position, with no join and no symmetry. */
static uint64_t count_task_by_rows(const halves_numbering *p, const prefix *middle,
                                   halves_task task)
{
    static nq_square blocked[MAX_SMALL_N * MAX_SMALL_N];
    nq_square queens[MAX_SMALL_N];
    unsigned n = p->n;
    nq_problem problem = {n, queens, p->depth, blocked, 0};
    for (unsigned i = 0; i < p->depth; i++)
        queens[i] = (nq_square){p->rows[i], middle->columns[i]};
    for (unsigned row = 0; row < n; row++)
        for (unsigned col = 0; col < n; col++)
            if ((row < p->half_rows) != (task.columns[0] >> col & 1) ||
                (col == n / 2 && (row < task.margin || row >= n - task.margin)))
                blocked[problem.blocked_count++] = (nq_square){(uint16_t)row, (uint16_t)col};
    return count_boards(&problem, WHOLE, NULL, workspace_at(0)).boards;
}

/* No whole count of these sizes is within reach, so single tasks are checked against the sweep. The
 * sweep decides which tasks have boards, so a join that wrongly finds none is caught. */
TEST(the_join_agrees_with_the_sweep_on_tasks_of_large_boards)
{
    uint64_t seed = 6;
    for (unsigned n = 16; n <= HALVES_MAX_N; n += SIZED(7, 1)) {
        halves_plan plan = plan_for(n, MAX_HALF_ROWS);
        for (uint64_t expected = 0; !expected;) {
            uint64_t number = ((uint64_t)draw(&seed, UINT32_MAX) << 32 | draw(&seed, UINT32_MAX)) %
                              plan.numbering.tasks_under[0];
            prefix middle = nqi_prefix_of(&plan, number);
            if (!middle.live)
                continue;
            halves_task task = nqi_halves_task(&plan.numbering, number, middle.columns);
            if (task.weight)
                expected = task.weight * count_task_by_rows(&plan.numbering, &middle, task);
            for (size_t k = 0; workspace_at(k); k++)
                ck_assert_uint_eq(
                    nqi_meet_in_the_middle(&plan, &middle, number, workspace_at(k)).boards.low,
                    expected);
        }
    }
}

/* Pretends that a list has room for only 20 halves. */
static bool cramped_half(nq_workspace *workspace, const sweep_plan *plan, half_list *half)
{
    return nqi_scalar.half(workspace, plan, half) && half->count <= 20;
}

TEST(halves_too_many_to_hold_are_joined_in_parts)
{
    nq_kernel cramped = nqi_scalar;
    cramped.half = cramped_half;
    nq_workspace *workspace = nq_workspace_new(&cramped);
    ck_assert_uint_eq(count_boards(&(nq_problem){.n = 12}, WHOLE, NULL, workspace).boards,
                      published_total[12]);
    nq_workspace_free(workspace);
}

TEST(a_sweep_stops_before_it_overruns_its_output)
{
    sweep_plan plan = {.n = 27, .rows = 10};
    for (unsigned row = 0; row < plan.rows; row++) {
        plan.free[row] = 0x5249249; /* Columns far apart clash least. */
        plan.drop[row] = 1;
    }
    for (size_t k = 0; workspace_at(k); k++) {
        nq_workspace *w = workspace_at(k);
        ck_assert(!w->kernel->half(w, &plan, &w->halves[0]));
        ck_assert(w->kernel->list(w, &plan, UINT64_MAX).gave_up);
    }
}
