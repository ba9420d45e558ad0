/* Tries each entrant at each size, in keepers, and hands the marks over in order. */
#ifndef TOOLS_MARKER_EXAM_H
#define TOOLS_MARKER_EXAM_H

#include "tools/marker/mark.h"

enum { MAX_JOBS = 256 };

typedef struct exam exam;
struct exam {
    char *const *names;
    size_t count;
    bool are_files;
    const unsigned *sizes;
    size_t size_count;
    marking_rules rules;
    size_t jobs;
    mark *marks;                               /* Room for count * size_count, as zero. */
    void (*show)(const exam *x, size_t index); /* Of the next mark. */
    int format;
};

/* Returns the index of the first mark that a signal left undone, or else how many there are. */
size_t exam_hold(exam *x);

#endif
