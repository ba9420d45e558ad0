/* These types hold a position for the tight search (complete/tight.c), in a form in which placing a
 * queen is one AND over a few vectors.
 *
 * A "line" is a row or a column without a given queen. Its free squares are numbered from 0, and
 * the squares that are left are the bits of a 16-bit lane. For example, a row with free squares in
 * columns 3, 8 and 40 starts as 111, and becomes 101 when a queen attacks column 8. Each square has
 * two bits: one in its row, and one in its column. A line that gets a queen keeps only the queen's
 * square.
 *
 * Lines come in "blocks" of 32, and a "plane" holds one lane for each line of a block. A line with
 * more than 16 squares goes on in the same lane of the block's next planes. The longest lines come
 * first, so that few blocks need more than one plane. */
#ifndef NQ_PROPAGATE_H
#define NQ_PROPAGATE_H

#include <stdalign.h>
#include <stdint.h>

enum { BLOCK_LINES = 32, LANE_SQUARES = 16, MAX_LINE_BLOCKS = 16 };

typedef struct {
    alignas(64) uint16_t lanes[BLOCK_LINES];
} line_plane;

typedef struct {
    uint32_t filled[MAX_LINE_BLOCKS]; /* These lines have a queen, or only pad their block. */
    line_plane planes[];
} line_state;

typedef struct {
    uint16_t at[2];      /* These are the square's row and column on the board. */
    uint16_t lines[2];   /* These are the lines of that row and that column. */
    uint16_t numbers[2]; /* This is the square's number within each of the two lines. */
} line_square;

/* These tables describe the position, and do not change during a search. */
typedef struct {
    unsigned blocks, planes;
    /* Block b's planes end where those of b + 1 begin. */
    uint16_t first_plane[MAX_LINE_BLOCKS + 1];
    line_square *squares;
    /* members[plane][lane][bit] is the square that the bit stands for. */
    uint16_t (*members)[BLOCK_LINES][LANE_SQUARES];
    /* Each square has a mask of `planes` planes, which holds the squares that stay if a queen is
     * placed there. */
    line_plane *keeps;
} line_tables;

typedef struct {
    unsigned queens; /* This many queens were placed, including the forced ones. */
    /* This is the sum of the squares left in each line, or 0 if some line has none. */
    unsigned room;
} propagation;

/* Records that the square's row and column have a queen. */
static inline void mark_filled(line_state *state, const line_square *square)
{
    for (unsigned axis = 0; axis < 2; axis++)
        state->filled[square->lines[axis] / BLOCK_LINES] |= UINT32_C(1)
                                                            << square->lines[axis] % BLOCK_LINES;
}

#endif
