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

/* A block has BLOCK_LINES lines, and a lane has a bit for each of LANE_SQUARES squares. */
enum { BLOCK_LINES = 32, LANE_SQUARES = 16, MAX_LINE_BLOCKS = 16 };

typedef struct {
    alignas(64) uint16_t lanes[BLOCK_LINES];
} line_plane;

/* A "state" holds the squares that each line has left, at one point of a search. */
typedef struct {
    /* filled[b] is the set of block b's lines that have a queen, or that only pad the block. */
    uint32_t filled[MAX_LINE_BLOCKS];
    line_plane planes[];
} line_state;

/* This describes one free square. In each pair, the row comes first and the column second. */
typedef struct {
    uint16_t at[2];      /* These are the square's row and column on the board. */
    uint16_t lines[2];   /* These are the lines of that row and that column. */
    uint16_t numbers[2]; /* This is the square's number within each of the two lines. */
} line_square;

/* These tables describe the position, and do not change during a search. */
typedef struct {
    unsigned blocks, planes; /* A state has this many blocks, and this many planes in all. */
    /* Block b has the planes from first_plane[b] up to, but without, first_plane[b + 1]. */
    uint16_t first_plane[MAX_LINE_BLOCKS + 1];
    line_square *squares; /* Elsewhere, a square is named by its index in this array. */
    /* members[plane][lane][bit] is the square that the bit stands for. */
    uint16_t (*members)[BLOCK_LINES][LANE_SQUARES];
    /* Square s has a mask of `planes` planes, which starts at keeps[s * planes]. The mask holds the
     * squares that stay if a queen is placed on s. */
    line_plane *keeps;
} line_tables;

/* This is the result of placing a queen and all the queens that she forces. */
typedef struct {
    unsigned queens; /* This many queens were placed, including the forced ones. */
    /* The "room" is the number of squares that each line has left, summed over all lines. It is 0
     * at a dead end, where some line has no square. */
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
