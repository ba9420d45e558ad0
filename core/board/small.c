/* Turns the grid of a small board into one word for each row. */
#include "board/small.h"

small_board nqi_small_board(const grid *g)
{
    small_board board = {.n = g->n};
    for (unsigned row = 0; row < g->n; row++) {
        board.free[row] = (uint32_t)g->free[row];
        if (g->given[row] == OPEN_ROW)
            board.open_rows |= bit(row);
    }
    return board;
}
