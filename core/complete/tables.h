/* Builds the tables of the tight search (tight.h). A "line" is a row or column without a given
 * queen, and a "state" holds the squares that each line has left. kernel/propagate.h says how a
 * state holds them as bits, in lanes, blocks and planes. */
#ifndef NQ_TABLES_H
#define NQ_TABLES_H

#include "board/grid.h"
#include "kernel/propagate.h"

enum {
    /* No position uses this line, so dummy_square can lie on it. */
    SPARE_LINE = MAX_LINE_BLOCKS * BLOCK_LINES - 1,
    MAX_OPEN_ROWS = SPARE_LINE / 2, /* There are two lines for each open row. */
    NO_LINE = UINT16_MAX,
    /* The search needs a state for each open row, and two more: the state that it starts from, and
     * a scratch state for looking ahead. */
    SPARE_STATES = 2,
};

/* A "layout" is the tables of one position, with memory for a state at each depth of its search. */
typedef struct {
    line_tables tables;
    unsigned n, open_rows;
    unsigned square_count;         /* The open rows have this many free squares. */
    uint16_t line_at[2][NQ_MAX_N]; /* Each row and column has its line's index, or NO_LINE. */
    unsigned char *states;         /* The first state, the root, has all free squares. */
    size_t state_bytes;
} layout;

/* Returns the bytes that suffice for any position with up to this many open rows, unless the
 * position is too large for nqi_lay_out. */
size_t nqi_layout_bytes(size_t open_rows);

/* Builds the tables in `memory`. Returns false if the position has too many open rows or free
 * squares. The given queens must not clash. */
bool nqi_lay_out(layout *l, const grid *g, unsigned char *memory);

/* Returns an extra square, which is not on the board and attacks nothing. The kernel always places
 * a queen before it places the forced queens. Given this square, it places only the forced ones. */
static inline unsigned dummy_square(const layout *l)
{
    return l->square_count;
}

static inline line_state *state_at(const layout *l, size_t index)
{
    return (line_state *)(l->states + index * l->state_bytes);
}

/* Each line numbers its own squares from 0. This returns the index of the plane that has the bit of
 * the line's square with that number. */
static inline unsigned plane_of(const line_tables *t, unsigned line, unsigned number)
{
    return t->first_plane[line / BLOCK_LINES] + number / LANE_SQUARES;
}

/* Turns a square's number within a line into its index in t->squares. */
static inline unsigned member_of(const line_tables *t, unsigned line, unsigned number)
{
    return t->members[plane_of(t, line, number)][line % BLOCK_LINES][number % LANE_SQUARES];
}

/* Clears the square's two bits: the one in its row, and the one in its column. */
static inline void drop_square(const line_tables *t, line_plane *planes, unsigned square)
{
    for (unsigned axis = ROWS; axis <= COLUMNS; axis++) {
        const unsigned line = t->squares[square].lines[axis];
        const unsigned number = t->squares[square].numbers[axis];
        planes[plane_of(t, line, number)].lanes[line % BLOCK_LINES] &=
            (uint16_t)~bit(number % LANE_SQUARES);
    }
}

#endif
