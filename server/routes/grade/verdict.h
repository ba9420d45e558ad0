/* Answers a call with a grading's verdict and examples. */
#ifndef ROUTES_GRADE_VERDICT_H
#define ROUTES_GRADE_VERDICT_H

#include "call/call.h"

extern const char *const expect_names[];

#define TOO_LARGE_TO_GRADE                                                                         \
    "n must be at most %u with expect=%s, not %u; expect=one takes larger boards"

typedef struct {
    const nq_grading *grading;
    nq_notation notation;
    nq_question asked;
} graded;

extern const writers verdict_writers;

#endif
