/* Tests heat maps against the oracle's boards, on shared steps and through cursors. */
#include <stdlib.h>

#include "support/company.h"
#include "support/positions.h"
#include "support/searches.h"
#include "support/test.h"

static nq_status step_map(void *map, nq_workspace *workspace)
{
    return nq_heatmap_step(map, workspace, 5000);
}

static void pass_through_cursor(const nq_problem *problem, nq_heatmap_options options,
                                nq_heatmap **map)
{
    char *cursor = malloc(nq_heatmap_cursor_size(problem->n));
    nq_heatmap_cursor(*map, cursor);
    nq_heatmap_free(*map);
    options.cursor = cursor;
    ck_assert_int_eq(nq_heatmap_start(problem, &options, map), NQ_OK);
    options.cap--;
    ck_assert(!options.cap ||
              nq_heatmap_start(problem, &options, &(nq_heatmap *){0}) == NQ_BAD_CURSOR);
    free(cursor);
}

/* Whatever is decided on the way must be right already. Every other map goes through cursors. */
static void expect_heat(const nq_problem *problem, const boards *all, uint64_t cap)
{
    const unsigned n = problem->n;
    uint64_t *expected = calloc((size_t)n * n, sizeof *expected);
    for (size_t i = 0; i < all->count * n; i++) {
        uint64_t *square = &expected[i % n * n + all->columns[i]];
        if (*square < cap)
            ++*square;
    }
    nq_heatmap *map;
    static unsigned maps;
    const nq_heatmap_options options = {sizeof options, cap, .takers = COMPANY};
    ck_assert_int_eq(nq_heatmap_start(problem, &options, &map), NQ_OK);
    maps++;
    for (nq_status status = NQ_PAUSED; status == NQ_PAUSED;) {
        status = step_in_company(step_map, map);
        if (maps % 2)
            pass_through_cursor(problem, options, &map);
        for (unsigned at = 0; at < n * n; at++) {
            uint64_t heat = nq_heatmap_at(map, (nq_square){at / n, at % n});
            if (heat != expected[at] && (heat != NQ_UNDECIDED || status == NQ_DONE))
                ck_abort_msg("n = %u, cap %d: square %u has %d", n, (int)cap, at, (int)heat);
        }
    }
    ck_assert(nq_heatmap_progress(map) == 1);
    nq_heatmap_free(map);
    free(expected);
}

TEST(heat_maps_equal_the_oracles)
{
    static const uint64_t caps[] = {1, 2, 7, 100, UINT64_MAX};
    uint64_t seed = 12, boards_seen = 0;
    for (unsigned round = 0; round < 50; round++) {
        sample s = {.problem.n = 12};
        if (round >= 44)
            sample_completable(&s, 3 * round - 112, 3 * round - 126, &seed);
        else if (round)
            sample_masks(&s, 1 + round % 11, &seed);
        boards all = sparse_oracle(&s.problem, SIZE_MAX);
        for (size_t i = 0; i < LENGTH(caps); i++)
            expect_heat(&s.problem, &all, caps[i]);
        boards_seen += all.count;
        free(all.columns);
    }
    ck_assert_uint_gt(boards_seen, 15000);
}

TEST(a_map_of_many_subtrees_equals_the_list)
{
    const nq_problem problems[] = {{.n = 13},
                                   {14, &(nq_square){0, 3}, .queen_count = 1},
                                   {14, &(nq_square){5, 3}, .queen_count = 1}};
    for (size_t i = 0; i < LENGTH(problems); i++) {
        boards all = list_boards(&problems[i], false, NULL, SIZE_MAX, workspace_at(0));
        static const uint64_t caps[] = {UINT64_MAX, UINT64_MAX, 300, 300};
        for (size_t k = 0; k < LENGTH(caps); k++)
            expect_heat(&problems[i], &all, caps[k]);
        free(all.columns);
    }
    ck_assert_uint_gt(steps_that_left, 100);
}

TEST(the_edges_of_an_empty_board_are_decided_on_the_way_and_a_stored_cursor_goes_on)
{
    nq_heatmap *map;
    const nq_heatmap_options options = {
        sizeof options, UINT64_MAX,
        .cursor = "BI4_________zAJAAAAJggQICgQIIChQQEABRIICggIECBRIEJBhQEZAAn1dPvI84yz"};
    ck_assert_int_eq(nq_heatmap_start(&(nq_problem){.n = 7}, &options, &map), NQ_OK);
    ck_assert_uint_eq(nq_heatmap_at(map, (nq_square){6, 6}), 4);
    ck_assert_uint_eq(nq_heatmap_at(map, (nq_square){3, 3}), NQ_UNDECIDED);
    while (step_map(map, workspace_at(0)) == NQ_PAUSED)
        continue;
    ck_assert_uint_eq(nq_heatmap_at(map, (nq_square){3, 3}), 8);
    nq_heatmap_free(map);
}

/* These positions have many boards, but some squares that few boards use. The searches of several
 * such squares then find the same boards. */
TEST(a_board_that_is_found_twice_counts_once)
{
    uint64_t seed = 3;
    for (unsigned round = 0; round < SIZED(40, 200); round++) {
        nq_problem problem = sparse_position(10 + round % 4, 8, NULL, &seed);
        boards all = sparse_oracle(&problem, SIZE_MAX);
        for (uint64_t cap = 2; cap <= 4; cap++)
            expect_heat(&problem, &all, cap);
        free(all.columns);
    }
}

TEST(an_unfinished_heat_map_says_so)
{
    nq_heatmap *map;
    ck_assert_int_eq(nq_heatmap_start(&(nq_problem){20, &(nq_square){0, 0}, .queen_count = 1},
                                      HEATMAP_OPTIONS(.cap = UINT64_MAX), &map),
                     NQ_OK);
    ck_assert_int_eq(nq_heatmap_step(map, workspace_at(0), 100000), NQ_PAUSED);
    ck_assert_uint_eq(nq_heatmap_at(map, (nq_square){1, 2}), NQ_UNDECIDED);
    ck_assert_uint_eq(nq_heatmap_at(map, (nq_square){1, 1}), 0);
    ck_assert_uint_eq(nq_heatmap_at(map, (nq_square){20, 1}), NQ_REFUSED);
    nq_heatmap_free(map);
    ck_assert_int_eq(nq_heatmap_start(&(nq_problem){.n = 101}, HEATMAP_OPTIONS(.cap = 1), &map),
                     NQ_BAD_ARGUMENT);
    ck_assert_int_eq(nq_heatmap_start(&(nq_problem){.n = 8}, HEATMAP_OPTIONS(.cap = 0), &map),
                     NQ_BAD_ARGUMENT);
}
