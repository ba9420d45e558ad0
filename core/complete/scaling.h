/* Proves that a position has no board, if not even fractions of queens would fit on it. Examples
 * are positions with all dark squares or a whole quadrant blocked, on which backtracking would take
 * far too long. scaling.c explains the proof. */
#ifndef NQ_SCALING_H
#define NQ_SCALING_H

#include "board/grid.h"

typedef struct {
    const grid *g;
    double *factors;     /* Each row, column and diagonal has a factor. */
    unsigned iterations; /* This many iterations have been run. */
    uint64_t work_per_iteration;
} scaling;

/* Returns the size of the memory that nqi_scaling_begin needs. */
size_t nqi_scaling_bytes(unsigned n);
/* Begins a proof, which keeps pointers to the grid and the memory. Every row and column must have a
 * free square. */
void nqi_scaling_begin(scaling *s, const grid *g, void *memory);

typedef enum { SCALING_GOES_ON, SCALING_REFUTES, SCALING_GIVES_UP } scaling_result;
/* Runs one iteration, which tests the factors and improves them. SCALING_REFUTES means that the
 * position has no board. */
scaling_result nqi_scaling_iterate(scaling *s);

#endif
