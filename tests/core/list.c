/* Tests that lists give the right boards in the right order, however they are paged or paused. */
#include <stdlib.h>
#include <string.h>

#include "complete/restarting.h"
#include "support/searches.h"
#include "support/test.h"

static void expect_same(boards got, const boards *expected)
{
    ck_assert_msg(boards_equal(&got, expected), "n = %u: %zu boards, not the expected %zu", got.n,
                  got.count, expected->count);
    free(got.columns);
}

TEST(every_kernel_lists_the_oracles_boards_in_order)
{
    for (unsigned n = 1; n <= 12; n++) {
        const nq_problem problem = {.n = n};
        boards expected = oracle_boards(&problem);
        ck_assert_uint_eq(expected.count, published_total[n]);
        for (size_t k = 0; workspace_at(k); k++)
            expect_same(list_boards(&problem, false, NULL, SIZE_MAX, workspace_at(k)), &expected);
        free(expected.columns);
    }
}

TEST(a_page_that_grows_holds_the_same_list)
{
    static uint16_t columns[80000 * 13];
    for (unsigned n = 12; n <= 13; n++) {
        boards expected =
            list_boards(&(nq_problem){.n = n}, false, NULL, SIZE_MAX, workspace_at(0));
        for (size_t growth = 800; growth <= 80000; growth *= 10) {
            nq_list *list;
            ck_assert_int_eq(nq_list_start(&(nq_problem){.n = n}, FROM_THE_START, &list), NQ_OK);
            nq_page page = {columns, growth, 0};
            for (nq_status status = NQ_PAUSED; status != NQ_DONE;) {
                status = nq_list_step(list, workspace_at(0), 5000, &page);
                if (status == NQ_FULL)
                    page.capacity += growth;
            }
            ck_assert(boards_equal(&(boards){n, page.count, columns}, &expected));
            nq_list_free(list);
        }
        free(expected.columns);
    }
}

static boards list_by_restarts(const nq_problem *problem)
{
    grid *g;
    ck_assert_int_eq(nqi_grid_new(problem, NQ_MAX_N, &g), NQ_OK);
    boards found = {.n = problem->n};
    restarting_search *search = malloc(sizeof *search);
    if (!g->clash)
        nqi_restarting_begin(search, g, g->empty, 0);
    for (; !g->clash && nqi_restarting_next(search, &(effort){UINT64_MAX, 0}) == NQ_FULL;
         nqi_restarting_pass(search))
        boards_add(&found, search->columns);
    free(search);
    free(g);
    boards_sort(&found);
    return found;
}

TEST(all_searches_agree_with_the_oracle_on_random_masks)
{
    uint64_t seed = 1;
    size_t total = 0;
    for (unsigned round = 0; round < 400; round++) {
        sample s;
        sample_masks(&s, 1 + round % 10, &seed);
        boards expected = oracle_boards(&s.problem);
        for (size_t k = 0; workspace_at(k); k++) {
            expect_same(list_boards(&s.problem, false, NULL, SIZE_MAX, workspace_at(k)), &expected);
            ck_assert_uint_eq(count_boards(&s.problem, WHOLE, NULL, workspace_at(k)).boards,
                              expected.count);
        }
        expect_same(list_by_restarts(&s.problem), &expected);
        total += expected.count;
        free(expected.columns);
    }
    ck_assert(total > 1000);
}

TEST(the_restarting_search_is_complete_on_empty_boards)
{
    for (unsigned n = 1; n <= 11; n++) {
        boards expected = oracle_boards(&(nq_problem){.n = n});
        expect_same(list_by_restarts(&(nq_problem){.n = n}), &expected);
        free(expected.columns);
    }
}

/* These are too large for the oracle, but two searches that share no logic must agree. */
TEST(the_ordered_and_restarting_searches_agree_on_large_positions)
{
    uint64_t seed = 2;
    for (unsigned n = 14; n <= NQ_MAX_ORDERED_N; n += SIZED(5, 1)) {
        sample s;
        sample_completable(&s, n, n - 12 - n / 6, &seed);
        s.problem.blocked = s.blocked;
        boards kept = list_boards(&s.problem, false, NULL, 1, workspace_at(0));
        for (unsigned tries = 0; tries < 3 * n; tries++) {
            nq_square square = {(uint16_t)draw(&seed, 3), (uint16_t)draw(&seed, 2 * n / 3)};
            if (kept.columns[square.row] != square.col)
                s.blocked[s.problem.blocked_count++] = square;
        }
        free(kept.columns);
        boards expected = list_by_restarts(&s.problem);
        ck_assert(expected.count > 0);
        for (size_t k = 0; workspace_at(k); k++) {
            expect_same(list_boards(&s.problem, false, NULL, SIZE_MAX, workspace_at(k)), &expected);
            ck_assert_uint_eq(count_boards(&s.problem, WHOLE, NULL, workspace_at(k)).boards,
                              expected.count);
        }
        free(expected.columns);
    }
}

static void first_boards_plainly(boards *found, uint16_t *columns, unsigned row, uint32_t taken,
                                 uint32_t left, uint32_t right)
{
    if (row == found->n)
        boards_add(found, columns);
    uint32_t open = ((1U << found->n) - 1) & ~(taken | left | right);
    for (; open && found->count < 200; open &= open - 1) {
        uint32_t queen = open & -open;
        columns[row] = (uint16_t)__builtin_ctz(queen);
        first_boards_plainly(found, columns, row + 1, taken | queen, (left | queen) << 1,
                             (right | queen) >> 1);
    }
}

TEST(large_ordered_sizes_start_as_the_plain_search_does)
{
    for (unsigned n = 13; n <= NQ_MAX_ORDERED_N; n++) {
        boards expected = {.n = n};
        first_boards_plainly(&expected, (uint16_t[NQ_MAX_ORDERED_N]){0}, 0, 0, 0, 0);
        expect_same(list_boards(&(nq_problem){.n = n}, false, NULL, 200, workspace_at(0)),
                    &expected);
        free(expected.columns);
    }
}

/* Makes a new search from the cursor after every step. */
static boards list_by_cursors(const nq_problem *problem, bool unique, size_t limit, uint64_t *seed)
{
    static uint16_t columns[64 * NQ_MAX_N];
    boards found = {.n = problem->n};
    char cursor[NQ_CURSOR_SIZE] = "", before[NQ_CURSOR_SIZE];
    for (nq_status status = NQ_PAUSED; status != NQ_DONE && found.count < limit;) {
        nq_list *list;
        ck_assert_int_eq(
            nq_list_start(problem,
                          LIST_OPTIONS(.unique = unique, .cursor = *cursor ? cursor : NULL), &list),
            NQ_OK);
        nq_page page = {columns, 1 + draw(seed, 64), 0};
        status = nq_list_step(list, workspace_at(0), 1 + draw(seed, 1U << draw(seed, 22)), &page);
        memcpy(before, cursor, sizeof before);
        nq_list_cursor(list, cursor);
        ck_assert(status == NQ_DONE || strcmp(before, cursor) != 0);
        for (size_t i = 0; i < page.count && found.count < limit; i++)
            boards_add(&found, &columns[i * problem->n]);
        nq_list_free(list);
    }
    return found;
}

TEST(a_list_cut_anywhere_joins_to_the_same_boards)
{
    static const unsigned sizes[][2] = {{1, 0},  {6, 0},  {10, 0},  {12, 1}, {17, 0},   {23, 0},
                                        {24, 9}, {28, 0}, {31, 16}, {60, 0}, {150, 110}};
    uint64_t seed = 3;
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        sample s;
        sample_completable(&s, sizes[i][0], sizes[i][1], &seed);
        for (int unique = 0; unique <= (!sizes[i][1] && sizes[i][0] < 20); unique++) {
            boards expected = list_boards(&s.problem, unique, NULL, 1500, workspace_at(0));
            ck_assert(expected.count > 0);
            expect_same(list_by_cursors(&s.problem, unique, 1500, &seed), &expected);
            free(expected.columns);
        }
    }
}

static void add_images(boards *all, const uint16_t *board)
{
    unsigned n = all->n;
    boards images = {.n = n};
    uint16_t now[16], next[16];
    memcpy(now, board, n * sizeof *now);
    for (int i = 0; i < 8; i++) {
        bool known = false;
        for (size_t j = 0; j < images.count; j++)
            known |= memcmp(board_at(&images, j), now, n * sizeof *now) == 0;
        if (!known) {
            boards_add(&images, now);
            boards_add(all, now);
        }
        for (unsigned row = 0; row < n; row++) /* Round 3 mirrors, and the others turn. */
            next[i == 3 ? row : now[row]] = (uint16_t)(n - 1 - (i == 3 ? now[row] : row));
        memcpy(now, next, n * sizeof *now);
    }
    boards_sort(&images);
    ck_assert(memcmp(board_at(&images, 0), board, n * sizeof *now) == 0);
    free(images.columns);
}

TEST(unique_boards_are_first_of_their_class_and_unfold_to_the_whole_list)
{
    for (unsigned n = 1; n <= 12; n++) {
        const nq_problem problem = {.n = n};
        boards unique = list_boards(&problem, true, NULL, SIZE_MAX, workspace_at(0));
        boards all = {.n = n}, expected = oracle_boards(&problem);
        ck_assert_uint_eq(unique.count, published_unique[n]);
        for (size_t i = 0; i < unique.count; i++)
            add_images(&all, board_at(&unique, i));
        boards_sort(&all);
        expect_same(all, &expected);
        free(unique.columns);
        free(expected.columns);
    }
}

TEST(boards_above_the_ordered_sizes_are_distinct_solutions)
{
    static const unsigned sizes[][2] = {{28, 0},  {47, 0},   {64, 0},    {65, 20},
                                        {234, 0}, {1000, 0}, {1000, 900}};
    uint64_t seed = 4;
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        sample s;
        sample_completable(&s, sizes[i][0], sizes[i][1], &seed);
        boards found = list_boards(&s.problem, false, NULL, 1000, workspace_at(0));
        ck_assert_uint_eq(found.count, 1000);
        for (size_t b = 0; b < found.count; b++)
            ck_assert(board_fits(board_at(&found, b), &s.problem));
        ck_assert(boards_distinct(&found));
        free(found.columns);
    }
}

static void expect_none_without_work(const nq_problem *problem)
{
    nq_list *list;
    uint16_t columns[NQ_MAX_N];
    nq_page page = {columns, 1, 0};
    ck_assert_int_eq(nq_list_start(problem, FROM_THE_START, &list), NQ_OK);
    ck_assert_int_eq(nq_list_step(list, workspace_at(0), 1, &page), NQ_DONE);
    ck_assert_uint_eq(page.count, 0);
    nq_list_free(list);
}

TEST(plain_impossibilities_need_no_search)
{
    static nq_square blocked[20 * NQ_MAX_N];
    static const uint16_t sizes[] = {27, 28, 1000};
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        uint16_t n = sizes[i], last = n - 1;
        for (uint16_t j = 0; j < n; j++) {
            blocked[j] = (nq_square){last, j};
            blocked[n + j] = (nq_square){j, last};
        }
        expect_none_without_work(&(nq_problem){n, .blocked = blocked, .blocked_count = n});
        expect_none_without_work(&(nq_problem){n, .blocked = blocked + n, .blocked_count = n});

        size_t count = 0; /* Twenty rows get only nineteen columns between them. */
        for (int row = n - 20; row < n; row++)
            for (uint16_t col = 19; col < n; col++)
                blocked[count++] = (nq_square){(uint16_t)row, col};
        expect_none_without_work(&(nq_problem){n, .blocked = blocked, .blocked_count = count});

        const nq_square attacking[] = {{last, last}, {5, 5}}, same_row[] = {{3, 1}, {3, 9}};
        expect_none_without_work(&(nq_problem){n, attacking, .queen_count = 2});
        expect_none_without_work(&(nq_problem){n, same_row, .queen_count = 2});
        expect_none_without_work(&(nq_problem){n, attacking, 1, attacking, 1});
    }
}
