/* Tests that a list with an offset lands on the right board, alone or shared between threads. */
#include <stdlib.h>
#include <string.h>

#include "support/company.h"
#include "support/positions.h"
#include "support/searches.h"
#include "support/test.h"

typedef struct {
    nq_list *list;
    nq_page page;
} paging;

static nq_status step_list(void *job, nq_workspace *workspace)
{
    return nq_list_step(((paging *)job)->list, workspace, 20000, &((paging *)job)->page);
}

/* These flags say in which way a list is stepped. */
enum { THROUGH_CURSORS = 1, SHARED = 2 };

static void expect_board_at(const nq_problem *problem, bool unique, const boards *all,
                            size_t offset, unsigned way)
{
    uint16_t columns[2 * NQ_MAX_N];
    char cursor[NQ_CURSOR_SIZE];
    paging p = {.page = {columns, 2, 0}};
    nq_list_options options = {sizeof options, unique, NULL, offset, way & SHARED ? COMPANY : 0};
    ck_assert_int_eq(nq_list_start(problem, &options, &p.list), NQ_OK);
    ck_assert_uint_eq(nq_list_skip(p.list, 0), offset);
    options.cursor = cursor;
    options.offset = 0;
    while (step_in_company(step_list, &p) == NQ_PAUSED && p.page.count < 2) {
        if (!(way & THROUGH_CURSORS))
            continue;
        nq_list_cursor(p.list, cursor);
        nq_list_free(p.list);
        ck_assert_int_eq(nq_list_start(problem, &options, &p.list), NQ_OK);
    }
    nq_list *list = p.list;
    const nq_page page = p.page;
    size_t left = offset < all->count ? all->count - offset : 0;
    ck_assert_uint_eq(nq_list_skip(list, 0), left ? 0 : offset - all->count);
    ck_assert_uint_eq(page.count, left < 2 ? left : 2);
    ck_assert(!left ||
              memcmp(columns, board_at(all, offset), page.count * all->n * sizeof *columns) == 0);
    nq_list_free(list);
}

static void expect_offsets(const nq_problem *problem, bool unique, boards all, uint64_t *seed)
{
    const size_t offsets[] = {1,
                              draw(seed, all.count + 1),
                              draw(seed, all.count + 1),
                              all.count / 2,
                              all.count ? all.count - 1 : 0,
                              all.count,
                              all.count + 7};
    for (size_t i = 0; i < LENGTH(offsets); i++) {
        expect_board_at(problem, unique, &all, offsets[i], draw(seed, 2) ? SHARED : 0);
        expect_board_at(problem, unique, &all, offsets[i],
                        THROUGH_CURSORS | (draw(seed, 2) ? SHARED : 0));
    }
    free(all.columns);
}

TEST(skipping_lands_on_the_oracles_board)
{
    uint64_t seed = 4;
    for (unsigned n = 1; n <= 12; n++) {
        sample s;
        sample_masks(&s, n, &seed);
        expect_offsets(&s.problem, false, oracle_boards(&s.problem), &seed);
        const nq_problem empty = {.n = n};
        expect_offsets(&empty, false, oracle_boards(&empty), &seed);
        expect_offsets(&empty, true, list_boards(&empty, true, NULL, SIZE_MAX, workspace_at(0)),
                       &seed);
    }
}

/* The offsets lie in every quarter of the list, and at its borders. This board's size is odd, and
 * the next test has an even one. */
TEST(a_long_skip_lands_on_the_same_board_by_any_short_cut)
{
    uint64_t seed = 20;
    const nq_problem problem = {.n = 15};
    boards all = list_boards(&problem, false, NULL, SIZE_MAX, workspace_at(0));
    for (size_t eighths = 2; eighths <= SIZED(2, 8); eighths++) {
        const size_t border = all.count / 8 * eighths;
        const size_t before = eighths % 4 ? draw(&seed, 9999) : 0;
        expect_board_at(&problem, false, &all, border - before, SHARED);
        expect_board_at(&problem, false, &all, border - 1, SHARED | THROUGH_CURSORS);
    }
    free(all.columns);
    ck_assert_uint_gt(steps_that_left, 100);

    const nq_problem others[] = {{.n = SIZED(13, 14)}, {15, &(nq_square){7, 7}, .queen_count = 1}};
    for (size_t i = 0; i < SIZED(1, LENGTH(others)); i++) {
        all = list_boards(&others[i], false, NULL, SIZE_MAX, workspace_at(0));
        expect_board_at(&others[i], false, &all, all.count - 77, SHARED);
        expect_board_at(&others[i], false, &all, all.count + 5, SHARED | THROUGH_CURSORS);
        free(all.columns);
    }
}

static void board_after(unsigned n, bool unique, nq_list_options options, uint16_t *columns)
{
    paging p = {.page = {NULL, 1, 0}};
    p.page.columns = columns;
    options.size = sizeof options;
    options.unique = unique;
    ck_assert_int_eq(nq_list_start(&(nq_problem){.n = n}, &options, &p.list), NQ_OK);
    while (step_in_company(step_list, &p) == NQ_PAUSED && !p.page.count)
        continue;
    ck_assert(p.page.count);
    nq_list_free(p.list);
}

TEST(the_middle_of_an_even_board_unique_boards_and_stored_detours_are_reached_too)
{
    uint16_t before[16], after[16];
    board_after(16, false,
                (nq_list_options){.offset = published_total[16] / 2 - 9, .takers = COMPANY},
                before);
    board_after(16, false,
                (nq_list_options){.offset = published_total[16] / 2 + 8, .takers = COMPANY}, after);
    for (unsigned row = 0; row < 16; row++)
        ck_assert(before[0] == 7 && before[row] + after[row] == 15);
    static const char *const stored[] = {
        "BHHSLcAAAAAAQAWQwgHAAAAAAAAAg2MLAAAAAAAbGAAAAAAAAw53C_3JxiuNFNSi0Dnfze",
        "BHAAAAAAAAAAwwJCAAAAAAAAAA9OSTl6sovv"};
    for (size_t i = 0; i < LENGTH(stored); i++) {
        board_after(16, false, (nq_list_options){.cursor = stored[i]}, after);
        ck_assert_mem_eq(before, after, sizeof before);
    }
    board_after(15, true, (nq_list_options){.offset = 60000}, before);
    board_after(15, true, (nq_list_options){.offset = 60000, .takers = COMPANY}, after);
    ck_assert_mem_eq(before, after, 15 * sizeof *before);
}

/* This cursor has 73,316 boards to skip. That is enough to share between threads, but fewer than
 * the next subtree has. */
TEST(a_step_within_the_last_subtree_advances_the_cursor)
{
    static const char stuck[] = "BHAAAAAAAAAAQh6kMPCAAAAAAAAMhBWYfB18a";
    const nq_list_options options = {sizeof options, .cursor = stuck, .takers = COMPANY};
    paging p = {0};
    ck_assert_int_eq(nq_list_start(&(nq_problem){.n = 16}, &options, &p.list), NQ_OK);
    ck_assert_uint_eq(nq_list_skip(p.list, 0), 73316);
    step_in_company(step_list, &p);
    ck_assert_uint_lt(nq_list_skip(p.list, 0), 73316);
    nq_list_free(p.list);
}

TEST(skipping_follows_the_list_of_a_large_position)
{
    uint64_t seed = 6;
    for (unsigned n = SIZED(34, 22); n <= SIZED(34, 40); n += 6) {
        sample s;
        sample_completable(&s, n, n - 15, &seed);
        expect_offsets(&s.problem, false,
                       list_boards(&s.problem, false, NULL, SIZE_MAX, workspace_at(0)), &seed);
    }
}

TEST(the_longest_path_and_the_longest_skip_fit_one_cursor)
{
    nq_list *list;
    char cursor[NQ_CURSOR_SIZE];
    const nq_problem problem = {.n = NQ_MAX_N};
    ck_assert_int_eq(nq_list_start(&problem, FROM_THE_START, &list), NQ_OK);
    ck_assert_int_eq(nq_list_step(list, workspace_at(0), UINT64_MAX, &(nq_page){0}), NQ_FULL);
    ck_assert_uint_eq(nq_list_skip(list, NQ_REFUSED - 1), NQ_REFUSED - 1);
    ck_assert_uint_eq(nq_list_skip(list, 1), NQ_REFUSED);
    nq_list_cursor(list, cursor);
    nq_list_free(list);
    ck_assert_int_eq(nq_list_start(&problem, LIST_OPTIONS(.cursor = cursor), &list), NQ_OK);
    ck_assert_uint_eq(nq_list_skip(list, 0), NQ_REFUSED - 1);
    ck_assert_int_eq(nq_list_step(list, workspace_at(0), 1, &(nq_page){0}), NQ_PAUSED);
    ck_assert_uint_eq(nq_list_skip(list, 0), NQ_REFUSED - 2);
    nq_list_free(list);
}
