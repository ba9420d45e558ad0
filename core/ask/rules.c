/* Solves a puzzle by the two rules of rules.h, to see which of them it needs. Rule 1 places a queen
 * that is forced. Rule 2 rules out a square whose queen would leave a row or column no square. */
#include "ask/rules.h"

/* Places a queen, and takes the squares that it attacks out of the open rows. */
static void place(small_board *board, unsigned row, unsigned col)
{
    attacks queen = with_queen((attacks){0}, row, col);
    board->open_rows &= ~bit(row);
    board->free[row] = bit(col);
    FOR_EACH_BIT (other, board->open_rows)
        board->free[other] = free_in_row(board, queen, other);
}

/* Applies rule 1 once. Returns whether it placed a queen. */
static bool place_forced_queen(small_board *board)
{
    uint32_t once = 0;  /* These columns are free in at least one open row. */
    uint32_t twice = 0; /* These are free in at least two. */
    FOR_EACH_BIT (row, board->open_rows) {
        twice |= once & board->free[row];
        once |= board->free[row];
    }
    FOR_EACH_BIT (row, board->open_rows) {
        /* A square is forced if it is the only one in its row, or the only one in its column. */
        uint32_t forced =
            bit_count(board->free[row]) == 1 ? board->free[row] : board->free[row] & ~twice;
        if (forced) {
            place(board, row, lowest_index(forced));
            return true;
        }
    }
    return false;
}

/* Returns whether a queen on this square would leave some row or column without a free square. */
static bool would_empty_a_line(const small_board *board, unsigned row, unsigned col)
{
    attacks queen = with_queen((attacks){0}, row, col);
    uint32_t columns = bit(col); /* These columns can still be filled. */
    FOR_EACH_BIT (other, board->open_rows & ~bit(row)) {
        if (!free_in_row(board, queen, other))
            return true;
        columns |= free_in_row(board, queen, other);
    }
    return bit_count(columns) < bit_count(board->open_rows);
}

/* Applies rule 2 to every free square. Returns whether it ruled any out. */
static bool rule_out_squares(small_board *board)
{
    bool any = false;
    FOR_EACH_BIT (row, board->open_rows) {
        FOR_EACH_BIT (col, board->free[row]) {
            if (would_empty_a_line(board, row, col)) {
                board->free[row] &= ~bit(col);
                any = true;
            }
        }
    }
    return any;
}

nq_difficulty nqi_difficulty_of(small_board board)
{
    nq_difficulty needed = NQ_EASY;
    while (board.open_rows) {
        if (place_forced_queen(&board))
            continue;
        if (!rule_out_squares(&board))
            return NQ_HARD;
        needed = NQ_MEDIUM;
    }
    return needed;
}
