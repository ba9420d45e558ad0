/* What a count, or a part of a count, has come to.
 *
 * A count consists of numbered "tasks", each of which counts some of the boards. "Part" 3/8 is the
 * tasks 3, 11, 19 and so on, so that the parts 0/8 to 7/8 add up to the whole. A "shard" is a part
 * that is always counted by halves, and whose result has no evidence that could be checked. */
#ifndef ROUTES_COUNT_RESULT_H
#define ROUTES_COUNT_RESULT_H

#include "nqueens.h"
#include "runtime/clock.h"

enum { BY_VERSION, BY_KERNEL, BY_GPU, BY_PROCESSOR, PROVENANCE_NAMES, PROVENANCE_NAME_SIZE = 128 };

/* The "provenance" of a part says what counted the part, and for how long. */
typedef struct {
    /* Each entry lists all that had a share in the work, as in "avx2, scalar". It may be empty. */
    char names[PROVENANCE_NAMES][PROVENANCE_NAME_SIZE];
    nanos time; /* This is the time of all workers together. */
} provenance;

/* Adds the names that `sum` lacks, and the time. */
void provenance_add(provenance *sum, const provenance *more);

typedef enum { UNDIVIDED, BY_PARTS, BY_SHARDS } division;

/* These give the user's word for each nq_count_method, and for each division. */
extern const char *const count_method_names[], *const division_names[];

typedef struct {
    unsigned n;
    division divided;
    nq_shard part;
    nq_count_method method;
    bool shows_method; /* The answer names the method. */
    uint64_t problem;  /* This fingerprints n, the queens and the blocked squares. */

    bool complete;
    bool has_turns; /* The tally's turns mean something, because the board is known to be empty. */
    nq_wide_tally tally;

    /* These two are used only if the count is not complete. */
    double progress;
    const char *cursor;

    provenance made_by;
    bool stays_on_cpu; /* A GPU was asked for, but cannot do this count. */
    bool is_merged;    /* The total was added up from stored parts. */
    size_t confirmed;  /* This many of the merged parts were given twice, and agreed. */
} count_result;

/* Works out the number of classes under rotation and reflection. Returns false unless the result is
 * the total of an empty board, and is possible. */
bool count_has_classes(const count_result *result, nq_wide *classes);

/* Returns false if the total of an empty board breaks Burnside's lemma, which proves it wrong. */
bool count_is_possible(const count_result *result);
#define IMPOSSIBLE_COUNT "the total is wrong: with its turns, it must be a multiple of 8"

#endif
