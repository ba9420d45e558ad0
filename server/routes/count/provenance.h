/* The provenance of a part of a count says what counted the part, and for how long. */
#ifndef ROUTES_COUNT_PROVENANCE_H
#define ROUTES_COUNT_PROVENANCE_H

#include "nqueens.h"
#include "runtime/clock.h"

enum { BY_VERSION, BY_KERNEL, BY_GPU, BY_PROCESSOR, PROVENANCE_NAMES, PROVENANCE_NAME_SIZE = 128 };

typedef struct {
    /* Each entry lists all that had a share in the work, as in "avx2, scalar". It may be empty. */
    char names[PROVENANCE_NAMES][PROVENANCE_NAME_SIZE];
    nanos time; /* This is the time of all workers together. */
} provenance;

/* Adds the names that `sum` lacks, and the time. */
void provenance_add(provenance *sum, const provenance *more);

#endif
