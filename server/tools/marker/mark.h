/* What became of one file, or of the command to test, at one size. */
#ifndef TOOLS_MARKER_MARK_H
#define TOOLS_MARKER_MARK_H

#include "nqueens.h"
#include "text/message.h"
#include "tools/marker/child.h"

typedef enum { NOT_RUN, PASS, FAIL, UNCLEAR, TIMEOUT, CRASH, BUILD_ERROR } result;

typedef struct {
    result result;
    nanos time; /* 0 if it did not run. */
    sentence summary;
} mark;

/* Whether a program has shown that it can solve the puzzle. Where there is no board, a program that
 * does nothing looks right, so its clean exit counts as an answer only once it is proven. */
typedef enum {
    UNTESTED, /* No size with boards was asked. Its output is judged as pasted text is. */
    PROVEN,   /* It was right at a size that has boards. */
    UNPROVEN, /* It was right at no such size, so its silence earns nothing. */
} standing;

enum { SMALLEST_UNSOLVABLE_N = 2, LARGEST_UNSOLVABLE_N = 3 };

static inline bool is_unsolvable(unsigned n)
{
    return n >= SMALLEST_UNSOLVABLE_N && n <= LARGEST_UNSOLVABLE_N;
}

typedef struct {
    nq_grade_options options;
    nq_notation notation;
    nanos patience;
    bool ignores_status;
    standing standing;
} marking_rules;

/* In a keeper: runs the task, and grades its output. A shell reports its child's signal in its own
 * status, so `is_a_script` takes such a status for one. */
mark mark_run(const marking_rules *rules, child_task task, unsigned n, bool is_a_script);

PRINTF_LIKE(2, 3) mark mark_of(result r, const char *format, ...);

#endif
