/* Tests the tight search by itself, on every kernel. */
#include <stdlib.h>

#include "complete/tight.h"
#include "support/positions.h"
#include "support/test.h"

static tight_search search;
static char cursor[NQ_CURSOR_SIZE];

static bool resume(cursor_fields *fields, const grid *g, unsigned char *memory)
{
    nqi_cursor_seal(fields, 0);
    return nqi_cursor_open(fields, CURSOR_GENERAL_LIST, 0, cursor) &&
           nqi_tight_begin(&search, g, memory, 0) && nqi_tight_load(&search, fields);
}

/* With `pausing`, the search is saved and made anew after every step. */
static boards tight_boards(const nq_problem *problem, const nq_kernel *kernel, bool pausing)
{
    grid *g;
    ck_assert_int_eq(nqi_grid_new(problem, NQ_MAX_N, &g), NQ_OK);
    unsigned char *memory = malloc(nqi_layout_bytes(g->open_rows));
    boards found = {.n = problem->n};
    ck_assert(g->clash || nqi_tight_begin(&search, g, memory, 0));
    double progress = 0;
    for (nq_status status = NQ_PAUSED; !g->clash && status != NQ_DONE;) {
        status = nqi_tight_next(&search, kernel, &(effort){1, 0});
        if (status == NQ_FULL) {
            nqi_tight_board(&search, g->given);
            boards_add(&found, g->given);
            nqi_tight_pass(&search, kernel, &(effort){1, 0});
            nqi_grid_set(g, problem);
        }
        if (pausing) {
            cursor_fields fields;
            nqi_cursor_begin(&fields, CURSOR_GENERAL_LIST, cursor);
            nqi_tight_save(&search, &fields);
            if (!resume(&fields, g, memory))
                ck_abort_msg("a cursor was refused");
        }
        if (nqi_tight_progress(&search) < progress)
            ck_abort_msg("progress went back");
        progress = nqi_tight_progress(&search);
    }
    free(memory);
    free(g);
    return found;
}

/* Returns the number of boards. */
static size_t expect_the_oracles_boards(const nq_problem *problem, bool pausing)
{
    boards expected = sparse_oracle(problem, SIZE_MAX),
           first = tight_boards(problem, nq_kernel_at(0), pausing);
    for (size_t k = 0; nq_kernel_at(k); k++) {
        boards again = tight_boards(problem, nq_kernel_at(k), false);
        ck_assert_msg(boards_equal(&again, &first), "the order differs on %s",
                      nq_kernel_name(nq_kernel_at(k)));
        free(again.columns);
    }
    boards_sort(&first);
    ck_assert(boards_equal(&first, &expected));
    free(first.columns);
    free(expected.columns);
    return expected.count;
}

TEST(the_tight_search_gives_the_oracles_boards_in_one_order_however_it_pauses)
{
    uint64_t seed = 5, boards_seen = 0;
    for (unsigned round = 0; round < SIZED(54, 90); round++) {
        sample s;
        sample_masks(&s, 1 + round % 9, &seed);
        boards_seen += expect_the_oracles_boards(&s.problem, true);
    }
    for (unsigned n = 16; n <= 34; n += SIZED(6, 2)) {
        uint32_t *planted = random_board(n, n);
        nq_problem problem = sparse_position(n, 5, n % 8 ? planted : NULL, &seed);
        boards_seen += expect_the_oracles_boards(&problem, true);
        free(planted);
    }
    ck_assert_uint_gt(boards_seen, SIZED(50, 200));
}

static uint32_t *planted;

/* Three rows and three columns are free from end to end, so each of those takes several planes. */
static bool is_off_the_cross(int n, int row, int col)
{
    return planted[row] != (uint32_t)col && row % (n / 3 + 1) && col % (n / 3 + 1) != 1 &&
           (row * 7 + col * col) % 41;
}

TEST(the_tight_search_takes_lines_of_any_length)
{
    static const unsigned sizes[] = {17, 33, 49, 70};
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        planted = random_board(sizes[i], 1);
        nq_problem problem = blocked_where(sizes[i], is_off_the_cross);
        ck_assert_uint_gt(expect_the_oracles_boards(&problem, false), 0);
        free(planted);
    }
}

/* These cursors are written as by a release that chose to branch on rows 0 and 1. Each must go on
 * with just the boards whose first two columns are not before its own. */
TEST(a_path_along_other_lines_keeps_its_meaning)
{
    const nq_problem problem = {8, .blocked = &(nq_square){7, 0}, .blocked_count = 1};
    boards all = oracle_boards(&problem);
    grid *g;
    ck_assert_int_eq(nqi_grid_new(&problem, NQ_MAX_N, &g), NQ_OK);
    unsigned char *memory = malloc(nqi_layout_bytes(8));
    for (unsigned path = 0; path < 64; path++) {
        cursor_fields fields;
        nqi_cursor_begin(&fields, CURSOR_GENERAL_LIST, cursor);
        nqi_cursor_put(&fields, 0, 1);  /* The search has not ended. */
        nqi_cursor_put(&fields, 2, 10); /* It has made two decisions. */
        for (unsigned row = 0; row < 2; row++) {
            nqi_cursor_put(&fields, ROWS, 1);
            nqi_cursor_put(&fields, row, 10);
            nqi_cursor_put(&fields, row == 0 ? path / 8 : path % 8, 10);
        }
        ck_assert(resume(&fields, g, memory));
        size_t later = 0;
        for (size_t i = 0; i < all.count; i++)
            later += board_at(&all, i)[0] * 8U + board_at(&all, i)[1] >= path;
        for (effort e = {UINT64_MAX, 0}; nqi_tight_next(&search, nq_kernel_at(0), &e) == NQ_FULL;
             later--)
            nqi_tight_pass(&search, nq_kernel_at(0), &e);
        ck_assert_uint_eq(later, 0);
    }
    free(memory);
    free(g);
    free(all.columns);
}
