/* Runs the grader and the reader to their end in small steps. */
#ifndef GRADING_H
#define GRADING_H

#include "support/oracle.h"

/* A result stays valid until the next call. */
typedef struct {
    nq_error error;
    nq_input input;
    nq_verdict verdict; /* This is zeroed after an error. */
    const nq_grading *grading;
    const char *says; /* This is the summary, or the error's message. */
} graded;

const graded *grade_with(nq_grade_options options, unsigned n, nq_notation notation,
                         const char *text);
const graded *grade_for(nq_expect expect, unsigned n, const char *text);

typedef struct {
    nq_error error;
    nq_input input;
    nq_queen *queens; /* The queens are sorted and distinct. */
    size_t count;
    uint64_t clashes;
} read_board;

const read_board *read_one(unsigned n, nq_notation notation, const char *text);

#endif
