#include <stdlib.h>
#include <string.h>

#include "support/positions.h"
#include "support/searches.h"
#include "support/test.h"

static boards draw_boards(const nq_problem *problem, size_t count, bool uniform,
                          nq_workspace *workspace, uint64_t work)
{
    uint32_t *columns = malloc(count * problem->n * sizeof *columns);
    nq_draws *draws;
    const nq_draw_options options = {sizeof options, count, 1, .uniform = uniform};
    ck_assert_int_eq(nq_draws_new(problem, &options, columns, &draws), NQ_OK);
    nq_status status;
    while ((status = nq_draws_step(draws, workspace, work)) == NQ_PAUSED)
        continue;
    boards drawn = {.n = problem->n};
    for (size_t i = 0; status == NQ_FULL && i < count; i++) {
        uint16_t board[NQ_MAX_N];
        for (size_t row = 0; row < problem->n; row++)
            board[row] = (uint16_t)columns[i * problem->n + row];
        if (!board_fits(board, problem))
            ck_abort_msg("draw %zu is no board of the problem", i);
        boards_add(&drawn, board);
    }
    nq_draws_free(draws);
    free(columns);
    return drawn;
}

/* Every board must come up. */
static bool passes_chi_squared(const nq_problem *problem, bool uniform)
{
    enum { EACH = 200 };
    boards all = oracle_boards(problem),
           drawn = draw_boards(problem, EACH * all.count, uniform, workspace_at(0), 100000);
    boards_sort(&drawn);
    double chi_squared = 0, freedom = (double)all.count - 1;
    for (size_t i = 0, at = 0; i < all.count; i++) {
        double seen = 0;
        for (; at < drawn.count &&
               memcmp(board_at(&drawn, at), board_at(&all, i), all.n * sizeof(uint16_t)) == 0;
             at++)
            seen++;
        ck_assert(seen > 0);
        chi_squared += (seen - EACH) * (seen - EACH) / EACH;
    }
    free(all.columns);
    free(drawn.columns);
    /* Within 3.5 standard deviations of its mean, on either side. */
    return (chi_squared - freedom) * (chi_squared - freedom) < 3.5 * 3.5 * 2 * freedom;
}

TEST(uniform_draws_pass_a_chi_squared_test_which_the_others_fail)
{
    const nq_problem problems[] = {{.n = 8}, {9, &(nq_square){2, 3}, .queen_count = 1}};
    for (size_t i = 0; i < LENGTH(problems); i++) {
        ck_assert(passes_chi_squared(&problems[i], true));
        ck_assert(!passes_chi_squared(&problems[i], false));
    }
}

TEST(draws_depend_on_the_seed_alone)
{
    uint64_t seed = 15;
    uint32_t *planted = random_board(36, 1);
    nq_problem tight = sparse_position(36, 6.5, planted, &seed);
    const nq_problem problems[] = {{.n = 11}, {.n = 3}, tight};
    for (size_t i = 0; i < 2 * LENGTH(problems); i++) {
        boards first = draw_boards(&problems[i / 2], 5, i % 2, workspace_at(0), 100000);
        ck_assert_uint_eq(first.count, problems[i / 2].n == 3 ? 0 : 5);
        ck_assert(first.n != 11 || memcmp(board_at(&first, 0), board_at(&first, 1), 22) != 0);
        for (size_t k = 0; workspace_at(k); k++) {
            boards again = draw_boards(&problems[i / 2], 5, i % 2, workspace_at(k), 700);
            ck_assert(boards_equal(&first, &again));
            free(again.columns);
        }
        free(first.columns);
    }
    free(planted);
}
