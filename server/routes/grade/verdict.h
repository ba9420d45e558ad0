/* Writes the verdict of a grading, with examples of the faults that it found. */
#ifndef ROUTES_GRADE_VERDICT_H
#define ROUTES_GRADE_VERDICT_H

#include "call/call.h"

/* These are the values of `expect`, in the order of nq_expect. The list ends with NULL. */
extern const char *const expect_names[];

/* This message takes the largest n, the value of `expect`, and the n that was asked for. */
#define TOO_LARGE_TO_GRADE                                                                         \
    "n must be at most %u with expect=%s, not %u; expect=one takes larger boards"

/* This is an output, the question that it should answer, and the core's grading of it. */
typedef struct {
    nq_input input;
    nq_question asked;
    nq_grading *grading;
} graded;

/* This pair of functions writes a `graded` as JSON or as text. */
extern const printers verdict_printers;

/* Draws examples of the invalid, repeated and missing boards, as the text does. */
void verdict_draw_faults(FILE *out, const graded *g);

#endif
