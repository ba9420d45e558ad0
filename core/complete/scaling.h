/* Proves that a position has no board, if not even fractions of queens would fit on it. That is so
 * when all dark squares or a whole quadrant are blocked, and backtracking would take far too long
 * to find it out. scaling.c explains the proof. */
#ifndef NQ_SCALING_H
#define NQ_SCALING_H

#include "board/grid.h"

typedef struct {
    const grid *g;
    double *factors; /* Each line of the board has one. */
    unsigned passes; /* This many passes have been made. */
    uint64_t work_per_pass;
} scaling;

/* Returns the size of the memory that nqi_scaling_begin needs. */
size_t nqi_scaling_bytes(unsigned n);
/* Borrows the grid and the memory. Every row and column must have a free square. */
void nqi_scaling_begin(scaling *s, const grid *g, void *memory);

typedef enum { SCALING_GOES_ON, SCALING_REFUTES, SCALING_GIVES_UP } scaling_result;
/* Improves the factors of one direction. SCALING_REFUTES means that the position has no board. */
scaling_result nqi_scaling_pass(scaling *s);

#endif
