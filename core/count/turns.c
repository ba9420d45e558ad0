/* This file counts turns by backtracking. A board that any rotation leaves unchanged also survives
 * the half turn, so the search places each queen together with her image under that turn. Such
 * boards are so few that this takes a small share of a count's time. */
#include "count/turns.h"

/* The search chooses queens for at most 15 rows, and each queen uses up a mirrored pair of columns.
 * That gives at most 2^15 * 15! boards, with up to three turns each. */
_Static_assert(MAX_SMALL_N <= 31 && (UINT64_C(1307674368000) << 15) < INT64_MAX / 3,
               "the turns must fit 63 bits");

/* Returns whether a turn by 90 degrees leaves the board unchanged. `last` is n - 1. */
static bool survives_quarter_turn(const uint8_t *columns, unsigned last)
{
    for (unsigned row = 0; row <= last; row++)
        if (columns[columns[row]] != last - row)
            return false;
    return true;
}

/* The last rows take well under a millisecond, so the search does not ask there whether to stop. */
enum { UNWATCHED_ROWS = 8 };

typedef struct {
    const small_board *board;
    const nq_workspace *workspace;
    uint8_t columns[MAX_SMALL_N];
    bool is_stopped;
} turn_search;

/* Fills the first `rows` rows and their images, from the middle of the board outwards. Returns the
 * turns of the boards that it finds. */
static uint64_t search(turn_search *s, attacks taken, unsigned rows)
{
    const small_board *board = s->board;
    unsigned last = board->n - 1;
    if (rows == 0) /* A board that survives the quarter turn survives all three rotations. */
        return survives_quarter_turn(s->columns, last) ? 3 : 1;
    if (rows > UNWATCHED_ROWS && s->workspace) {
        s->is_stopped |= is_told_to_stop(s->workspace);
        if (s->is_stopped)
            return 0;
    }
    unsigned row = rows - 1, image_row = last - row;
    uint64_t turns = 0;
    FOR_EACH_BIT (col, free_in_row(board, taken, row)) {
        unsigned image_col = last - col;
        attacks next = with_queen(taken, row, col);
        /* In the middle row of an odd board, the queen must be her own image. */
        bool image_fits = row == image_row ? col == image_col
                                           : free_in_row(board, next, image_row) & bit(image_col);
        if (!image_fits)
            continue;
        s->columns[row] = (uint8_t)col;
        s->columns[image_row] = (uint8_t)image_col;
        turns += search(s, with_queen(next, image_row, image_col), row);
    }
    return turns;
}

uint64_t nqi_count_turns(const small_board *board, const nq_workspace *workspace)
{
    turn_search s = {board, .workspace = workspace};
    uint64_t turns = search(&s, (attacks){0}, (board->n + 1) / 2);
    return s.is_stopped ? NQ_REFUSED : turns;
}
