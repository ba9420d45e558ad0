/* What a count, or a part of a count, has come to.
 *
 * A count consists of numbered "tasks", each of which counts some of the boards. "Part" 3/8 is the
 * tasks 3, 11, 19 and so on, so that the parts 0/8 to 7/8 add up to the whole. */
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
    /* This is the random name of the run of the command that began the part, or 0 if that run is
     * unknown. A resumed part keeps the name, so two results with different names share no work. */
    uint64_t run;
} provenance;

/* Adds the names that `sum` lacks, and the time. The run of `sum` stays as it is. */
void provenance_add(provenance *sum, const provenance *more);

/* This gives the user's word for each nq_count_method. */
extern const char *const count_method_names[];

typedef struct {
    unsigned n;
    bool is_part; /* The user asked for a part, even if that is the part 0/1. */
    nq_shard part;
    nq_count_method method;
    bool shows_method; /* The answer names the method. */
    uint64_t problem;  /* This fingerprints n, the queens and the blocked squares. */

    bool complete;
    bool has_turns; /* The tally's turns mean something, because the board is known to be empty. */
    nq_wide_tally tally;

    /* These two are used only if the count is not complete. */
    double progress;
    char cursor[NQ_CURSOR_SIZE];

    provenance made_by;
    bool stays_on_cpu; /* A GPU was asked for, but cannot do this count. */

    /* These two are used only for a line that was read from a file. */
    bool lacks_problem; /* The line does not say which queens and blocked squares it is for. */
    bool lacks_check;

    /* These are used only for a total that was added up from stored parts. */
    bool is_merged;
    size_t confirmed;     /* Two different runs have counted this many of the parts, and agree. */
    bool shows_unchecked; /* The user allowed lines without a check. */
    size_t unchecked;     /* There were this many such lines. */
} count_result;

/* Works out the number of classes under rotation and reflection. Returns false unless the result is
 * the total of an empty board, and is possible. */
bool count_has_classes(const count_result *result, nq_wide *classes);

/* Returns false if the total of an empty board breaks Burnside's lemma, which proves it wrong. */
bool count_is_possible(const count_result *result);
#define IMPOSSIBLE_COUNT "the total is wrong: with its turns, it must be a multiple of 8"

#endif
