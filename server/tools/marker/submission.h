/* What is graded: a student's file, or a shell command. All of this runs in a keeper. */
#ifndef TOOLS_MARKER_SUBMISSION_H
#define TOOLS_MARKER_SUBMISSION_H

#include <limits.h>

#include "tools/marker/languages.h"
#include "tools/marker/mark.h"

enum { MAX_SOURCE_KIB = 1024 };

typedef struct {
    const char *name; /* The path, or the command. */
    bool is_a_file;
    const language *language;
    bool has_function, has_only_the_other;
    char folder[PATH_MAX];
    mark unbuilt; /* Stands for every size, if it has a summary. */
} entrant;

/* Builds a file in a folder of its own, which becomes the working one. */
void entrant_prepare(entrant *e, const marking_rules *rules);
mark entrant_try(const entrant *e, const marking_rules *rules, unsigned n);
void entrant_clear_away(const entrant *e);

#endif
