#include <stdlib.h>

#include "count/partition.h"
#include "support/searches.h"
#include "support/test.h"

TEST(every_kernel_gives_the_published_counts)
{
    for (size_t k = 0; workspace_at(k); k++) {
        for (unsigned n = 1; n <= 15; n++) {
            nq_count_result result =
                count_boards(&(nq_problem){.n = n}, WHOLE, NULL, workspace_at(k));
            ck_assert(result.complete && result.has_unique && result.progress == 1);
            ck_assert_uint_eq(result.boards, published_total[n]);
            ck_assert_uint_eq(result.unique, published_unique[n]);
        }
    }
}

static const nq_square corner = {0, 0};

TEST(a_square_taken_and_the_same_square_blocked_sum_to_the_whole)
{
    const nq_problem taken = {14, &corner, .queen_count = 1};
    const nq_problem blocked = {14, .blocked = &corner, .blocked_count = 1};
    nq_count_result with = count_boards(&taken, WHOLE, NULL, workspace_at(0));
    ck_assert(!with.has_unique);
    ck_assert_uint_eq(with.boards + count_boards(&blocked, WHOLE, NULL, workspace_at(0)).boards,
                      published_total[14]);
}

TEST(shards_sum_to_the_whole)
{
    static const uint32_t parts[] = {2, 3, 7, 64, 1000};
    const nq_problem problems[] = {{.n = 1}, {.n = 12}, {.n = 13}, {15, &corner, .queen_count = 1}};
    const uint64_t wholes[] = {1, published_total[12], published_total[13], 69516};
    for (size_t p = 0; p < LENGTH(problems); p++) {
        for (size_t k = 0; k < LENGTH(parts); k++) {
            uint64_t sum = 0;
            for (uint32_t i = 0; i < parts[k]; i++)
                sum += count_boards(&problems[p], (nq_shard){i, parts[k]}, NULL, workspace_at(0))
                           .boards;
            ck_assert_uint_eq(sum, wholes[p]);
        }
    }
}

TEST(a_count_cut_anywhere_with_spans_lost_and_out_of_order_is_still_right)
{
    enum { TAKERS = 5 };
    const nq_problem problem = {.n = 13};
    uint64_t seed = 5;
    char cursor[NQ_CURSOR_SIZE] = "";
    nq_count_result result = {0};
    while (!result.complete) {
        nq_count *count;
        ck_assert_int_eq(nq_count_new(&problem, WHOLE, TAKERS, *cursor ? cursor : NULL, &count),
                         NQ_OK);
        nq_span spans[TAKERS + 1];
        uint32_t held = 0;
        for (uint32_t moves = draw(&seed, 40); moves; moves--) {
            if (draw(&seed, 2) && nq_count_take(count, draw(&seed, 9000), &spans[held])) {
                ck_assert(++held <= TAKERS);
            } else if (held) {
                nq_span *span = &spans[draw(&seed, held)];
                nq_count_settle(count, *span, nq_count_run(count, workspace_at(0), *span));
                *span = spans[--held];
            }
        }
        ck_assert(nq_count_read(count).progress >= result.progress);
        result = nq_count_read(count);
        nq_count_cursor(count, cursor);
        nq_count_free(count);
    }
    ck_assert_uint_eq(result.boards, published_total[13]);
    ck_assert_uint_eq(result.unique, published_unique[13]);
}

TEST(every_step_advances_at_every_size)
{
    for (unsigned n = 16; n <= NQ_MAX_ORDERED_N; n++) {
        for (size_t blocked = 0; blocked <= 1; blocked++) {
            nq_count *count;
            const nq_problem problem = {n, .blocked = &corner, .blocked_count = blocked};
            ck_assert_int_eq(nq_count_new(&problem, WHOLE, 1, NULL, &count), NQ_OK);
            for (int i = 0; i < 3; i++) {
                double before = nq_count_read(count).progress;
                ck_assert_int_eq(nq_count_step(count, workspace_at(0), 1), NQ_PAUSED);
                ck_assert(nq_count_read(count).progress > before);
            }
            nq_count_free(count);
        }
    }
}

/* The boards of one task, found by sweeping the whole board with no join and no symmetry. */
static uint64_t count_task_by_rows(const partition *p, const prefix *middle, uint32_t top,
                                   bool nearer)
{
    static nq_square blocked[NARROW_N * NARROW_N];
    nq_square queens[NARROW_N];
    unsigned n = p->board.n, centre = n / 2, reach = n;
    nq_problem problem = {n, queens, p->depth, blocked, 0};
    for (unsigned i = 0; i < p->depth; i++)
        queens[i] = (nq_square){p->rows[i], middle->columns[i]};
    if (nearer)
        reach = (unsigned)abs(middle->columns[p->depth / 2] - (int)centre);
    for (unsigned row = 0; row < n; row++)
        for (unsigned col = 0; col < n; col++)
            if ((row < p->half_rows) != (top >> col & 1) ||
                (col == centre && (unsigned)abs((int)row - (int)centre) > reach))
                blocked[problem.blocked_count++] = (nq_square){(uint16_t)row, (uint16_t)col};
    return count_boards(&problem, WHOLE, NULL, workspace_at(0)).boards;
}

/* No whole count of these sizes is within reach, so single tasks are checked another way. */
TEST(the_join_agrees_with_the_sweep_on_tasks_of_large_boards)
{
    uint64_t seed = 6;
    for (unsigned n = 16; n <= NQ_MAX_ORDERED_N; n++) {
        grid *g;
        ck_assert_int_eq(nqi_grid_new(&(nq_problem){.n = n}, n, &g), NQ_OK);
        partition p;
        nqi_partition_init(&p, g);
        free(g);
        for (uint64_t boards_found = 0; !boards_found;) {
            uint64_t task =
                ((uint64_t)draw(&seed, UINT32_MAX) << 32 | draw(&seed, UINT32_MAX)) % p.tasks;
            prefix middle = nqi_prefix_of(&p, task);
            uint32_t top = middle.live ? nqi_split_of(&p, &middle, task) : 0;
            boards_found = top ? nqi_count_halves(&p, &middle, top, workspace_at(0)).boards : 0;
            if (!boards_found)
                continue;
            bool halved = n % 2 && middle.columns[p.depth / 2] != n / 2;
            ck_assert_uint_eq(boards_found,
                              (halved ? 8 : 4) * count_task_by_rows(&p, &middle, top, halved));
            for (size_t k = 1; workspace_at(k); k++)
                ck_assert_uint_eq(nqi_count_halves(&p, &middle, top, workspace_at(k)).boards,
                                  boards_found);
        }
    }
}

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
