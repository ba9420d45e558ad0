/* Tests draws of several boards: which boards come up, how often, and what they depend on. */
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
    nq_status status = NQ_PAUSED;
    while (status == NQ_PAUSED)
        status = nq_draws_step(draws, workspace, work);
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

enum { DRAWS_PER_BOARD = 200 };

static const nq_square one_queen = {2, 3};
static const nq_problem small_problems[] = {{.n = 8}, {9, &one_queen, .queen_count = 1}};

/* Draws DRAWS_PER_BOARD times as many boards as the problem has. Returns how often each of its
 * boards came up, and sets *count to their number. The caller frees the result. */
static unsigned *tally_draws(const nq_problem *problem, bool uniform, size_t *count)
{
    boards all = oracle_boards(problem);
    boards drawn =
        draw_boards(problem, DRAWS_PER_BOARD * all.count, uniform, workspace_at(0), 100000);
    unsigned *tallies = calloc(all.count, sizeof *tallies);
    for (size_t i = 0; i < all.count; i++)
        for (size_t k = 0; k < drawn.count; k++)
            if (memcmp(board_at(&drawn, k), board_at(&all, i), all.n * sizeof(uint16_t)) == 0)
                tallies[i]++;
    *count = all.count;
    free(all.columns);
    free(drawn.columns);
    return tallies;
}

/* Returns whether chi-squared is within 3.5 standard deviations of its mean, on either side. */
static bool looks_uniform(const unsigned *tallies, size_t count)
{
    const double freedom = (double)count - 1;
    double chi_squared = 0;
    for (size_t i = 0; i < count; i++) {
        const double excess = (double)tallies[i] - DRAWS_PER_BOARD;
        chi_squared += excess * excess / DRAWS_PER_BOARD;
    }
    return (chi_squared - freedom) * (chi_squared - freedom) < 3.5 * 3.5 * 2 * freedom;
}

TEST(uniform_draws_pass_a_chi_squared_test)
{
    for (size_t i = 0; i < LENGTH(small_problems); i++) {
        size_t count;
        unsigned *tallies = tally_draws(&small_problems[i], true, &count);
        ck_assert(looks_uniform(tallies, count));
        /* The test is sharp enough to notice if one board's draws all went to another. */
        tallies[0] += tallies[1];
        tallies[1] = 0;
        ck_assert(!looks_uniform(tallies, count));
        free(tallies);
    }
}

TEST(ordinary_draws_can_give_every_board)
{
    for (size_t i = 0; i < LENGTH(small_problems); i++) {
        size_t count;
        unsigned *tallies = tally_draws(&small_problems[i], false, &count);
        ck_assert_uint_gt(count, 1);
        for (size_t board = 0; board < count; board++)
            ck_assert_msg(tallies[board] > 0, "board %zu never came up", board);
        free(tallies);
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
