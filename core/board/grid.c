/* Turns a problem into a grid of free squares, which grid.h defines. */
#include "board/grid.h"

#include <stdlib.h>
#include <string.h>

static uint64_t *row_of(grid *g, unsigned row)
{
    return &g->free[(size_t)row * g->words];
}

/* Sets the bits of these squares in g->free, clears all other bits, and hashes the result into the
 * fingerprint. */
static void mark_squares(grid *g, const nq_square *squares, size_t count)
{
    size_t words = (size_t)g->n * g->words;
    memset(g->free, 0, words * sizeof *g->free);
    for (size_t i = 0; i < count; i++)
        row_of(g, squares[i].row)[squares[i].col / 64] |= word_bit(squares[i].col);
    for (size_t i = 0; i < words; i++)
        g->fingerprint = scramble(g->fingerprint ^ g->free[i]);
}

/* Turns the set of blocked squares into the set of all others. Bits past column n - 1 stay 0. */
static void invert(grid *g)
{
    for (unsigned row = 0; row < g->n; row++) {
        uint64_t *words = row_of(g, row);
        for (unsigned w = 0; w < g->words; w++)
            words[w] = ~words[w];
        if (g->n % 64)
            words[g->words - 1] &= word_bit(g->n) - 1;
    }
}

void nqi_grid_give(grid *g, nq_square queen)
{
    g->empty = false;
    if (g->given[queen.row] == queen.col)
        return;
    if (!grid_is_free(g, queen.row, queen.col)) {
        g->clash = true;
        return;
    }
    for (unsigned row = 0; row < g->n; row++) {
        /* Where a diagonal has left the board on the left, its unsigned column wraps far past n. */
        const unsigned attacked[] = {queen.col, queen.col + row - queen.row,
                                     queen.col + queen.row - row};
        for (int i = 0; i < 3; i++)
            if (attacked[i] < g->n)
                row_of(g, row)[attacked[i] / 64] &= ~word_bit(attacked[i]);
    }
    memset(row_of(g, queen.row), 0, g->words * sizeof *g->free);
    row_of(g, queen.row)[queen.col / 64] = word_bit(queen.col);
    g->given[queen.row] = queen.col;
    g->open_rows--;
}

void nqi_grid_set(grid *g, const nq_problem *problem)
{
    unsigned n = problem->n;
    *g = (grid){n, .words = (n + 63) / 64, .open_rows = n, .empty = is_empty(problem),
                .fingerprint = scramble(n)};
    /* The queens are marked only to be hashed. Hashing a set of bits, rather than the list, makes
     * the fingerprint ignore order and repeats. */
    mark_squares(g, problem->queens, problem->queen_count);
    mark_squares(g, problem->blocked, problem->blocked_count);
    invert(g);
    for (unsigned row = 0; row < n; row++)
        g->given[row] = OPEN_ROW;
    for (size_t i = 0; i < problem->queen_count; i++)
        nqi_grid_give(g, problem->queens[i]);
}

uint64_t nqi_grid_copy(grid *to, const grid *from)
{
    memcpy(to, from, grid_bytes(from->n));
    /* The copy is charged one unit for each byte, and a search's start two for each square. */
    return grid_bytes(from->n) + UINT64_C(2) * from->n * from->n;
}

static bool are_on_board(const nq_square *squares, size_t count, unsigned n)
{
    for (size_t i = 0; i < count; i++)
        if (!squares || squares[i].row >= n || squares[i].col >= n)
            return false;
    return true;
}

nq_error nqi_grid_new(const nq_problem *problem, unsigned max_n, grid **result)
{
    if (!problem || problem->n < 1 || problem->n > max_n ||
        !are_on_board(problem->queens, problem->queen_count, problem->n) ||
        !are_on_board(problem->blocked, problem->blocked_count, problem->n))
        return NQ_BAD_ARGUMENT;
    *result = malloc(grid_bytes(problem->n));
    if (!*result)
        return NQ_NO_MEMORY;
    nqi_grid_set(*result, problem);
    return NQ_OK;
}
