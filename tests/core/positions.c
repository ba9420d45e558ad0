/* Tests lists of positions that have few free squares, or many free squares but no board. */
#include <stdlib.h>
#include <string.h>

#include "complete/prune.h"
#include "complete/scaling.h"
#include "support/positions.h"
#include "support/searches.h"
#include "support/test.h"

/* Every step starts from the last cursor, and must end in a different one. */
static boards list_by_cursors(const nq_problem *problem, uint64_t work, size_t *steps)
{
    boards found = {.n = problem->n};
    char cursor[NQ_CURSOR_SIZE] = "", next[NQ_CURSOR_SIZE];
    for (nq_status status = NQ_PAUSED; status != NQ_DONE; ++*steps) {
        nq_list *list;
        uint16_t columns[NQ_MAX_N];
        nq_page page = {columns, 1, 0};
        ck_assert_int_eq(
            nq_list_start(problem, LIST_OPTIONS(.cursor = *cursor ? cursor : NULL), &list), NQ_OK);
        status = nq_list_step(list, workspace_at(*steps % 2 && workspace_at(1)), work, &page);
        if (page.count)
            boards_add(&found, columns);
        nq_list_cursor(list, next);
        ck_assert(status == NQ_DONE || strcmp(next, cursor) != 0);
        memcpy(cursor, next, sizeof cursor);
        nq_list_free(list);
    }
    return found;
}

TEST(a_tight_position_has_the_same_list_whatever_its_pauses)
{
    uint64_t seed = 3;
    size_t steps = 0, boards_seen = 0;
    for (unsigned n = 20; n <= SIZED(28, 38); n += SIZED(4, 1)) {
        nq_problem problem = sparse_position(n, n < 32 ? 6.8 : 6, NULL, &seed);
        boards whole = list_boards(&problem, false, NULL, SIZE_MAX, workspace_at(0)),
               paused = list_by_cursors(&problem, 3000, &steps),
               expected = sparse_oracle(&problem, SIZE_MAX);
        ck_assert(boards_equal(&whole, &paused));
        if (n > NQ_MAX_ORDERED_N)
            boards_sort(&whole);
        ck_assert(boards_equal(&whole, &expected));
        boards_seen += whole.count;
        free(whole.columns);
        free(paused.columns);
        free(expected.columns);
    }
    ck_assert(boards_seen > SIZED(2, 20) && steps > SIZED(50, 500));
}

/* The limit is in steps of work and not in time, so it holds on any machine. */
static bool has_a_board_within(const nq_problem *problem, bool in_order, unsigned steps)
{
    nq_list *list;
    ck_assert_int_eq(in_order ? nq_list_start(problem, FROM_THE_START, &list)
                              : nq_list_any(problem, &list),
                     NQ_OK);
    uint16_t columns[NQ_MAX_N];
    nq_page page = {columns, 1, 0};
    while (nq_list_step(list, workspace_at(0), 1000000, &page) == NQ_PAUSED && !page.count)
        ck_assert_msg(--steps, "n = %u is still undecided", problem->n);
    nq_list_free(list);
    ck_assert(!page.count || board_fits(columns, problem));
    return page.count;
}

TEST(a_blocked_colour_or_quadrant_is_soon_found_to_leave_no_board)
{
    static const unsigned sizes[] = {26, 27, 28, 29, 51, 100};
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        nq_problem problem = blocked_where(sizes[i], is_dark);
        ck_assert(!has_a_board_within(&problem, true, 3));
        problem = blocked_where(sizes[i], is_in_first_quadrant);
        ck_assert(!has_a_board_within(&problem, true, 50));
    }
}

TEST(a_blocked_band_is_soon_found_to_leave_a_board)
{
    for (unsigned n = 20; n <= 28; n++) {
        nq_problem problem = blocked_where(n, is_near_the_diagonal);
        ck_assert(has_a_board_within(&problem, false, 30));
    }
}

TEST(scaling_never_refutes_a_position_that_has_a_board)
{
    uint64_t seed = 8;
    unsigned refuted = 0;
    for (unsigned round = 0; round < 200; round++) {
        unsigned n = 4 + round % 9;
        nq_problem problem = sparse_position(n, 3.5, NULL, &seed);
        grid *g;
        ck_assert_int_eq(nqi_grid_new(&problem, n, &g), NQ_OK);
        double memory[10 * 12];
        scaling s;
        scaling_result result = SCALING_GOES_ON;
        nqi_scaling_begin(&s, g, memory);
        while (result == SCALING_GOES_ON && !nqi_is_hopeless(g))
            result = nqi_scaling_iterate(&s);
        boards found = sparse_oracle(&problem, 1);
        ck_assert(result != SCALING_REFUTES || !found.count);
        refuted += result == SCALING_REFUTES;
        free(found.columns);
        free(g);
    }
    ck_assert_uint_gt(refuted, 20);
}
