/* Builds the tables of the tight search. A "line" is an open row or column. kernel/propagate.h says
 * how the lines' squares are held as bits, in lanes, blocks and planes. */
#ifndef NQ_TABLES_H
#define NQ_TABLES_H

#include "board/grid.h"
#include "kernel/propagate.h"

enum {
    /* No position uses this line, so the dummy square can lie on it. */
    SPARE_LINE = MAX_LINE_BLOCKS * BLOCK_LINES - 1,
    MAX_OPEN_ROWS = SPARE_LINE / 2,
    NO_LINE = UINT16_MAX,
    /* Beside a state for each open row, there is the root's, and one in which to try squares. */
    SPARE_STATES = 2,
};

/* A layout is the tables of one position, with room for a state at each depth of its search. */
typedef struct {
    line_tables tables;
    unsigned n, open_rows;
    unsigned square_count;         /* The open rows have this many free squares. */
    uint16_t line_of[2][NQ_MAX_N]; /* Each row and column has its line, or NO_LINE. */
    unsigned char *states;         /* The first state, the root, has all free squares. */
    size_t state_bytes;
} layout;

/* Returns the bytes that suffice for any position with up to this many open rows, if it can be laid
 * out at all. */
size_t nqi_layout_bytes(unsigned open_rows);

/* Builds the tables in `memory`. Returns false if the position has too many open rows or free
 * squares. Its given queens must not clash. */
bool nqi_lay_out(layout *l, const grid *g, unsigned char *memory);

/* Returns a square that follows the real ones and attacks nothing. To place a queen there is to
 * place only the queens that are forced. */
static inline unsigned dummy_square(const layout *l)
{
    return l->square_count;
}

static inline line_state *state_at(const layout *l, size_t index)
{
    return (line_state *)(l->states + index * l->state_bytes);
}

/* Each line numbers its own squares from 0. This returns the plane that has such a square's bit. */
static inline unsigned plane_of(const line_tables *t, unsigned line, unsigned number)
{
    return t->first_plane[line / BLOCK_LINES] + number / LANE_SQUARES;
}

/* Turns a square's number within a line into its index in t->squares. */
static inline unsigned member_of(const line_tables *t, unsigned line, unsigned number)
{
    return t->members[plane_of(t, line, number)][line % BLOCK_LINES][number % LANE_SQUARES];
}

/* Takes the square out of its row and its column. */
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
