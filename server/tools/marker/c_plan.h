/* Decides which of a submission's C or C++ files to compile, and which of them to start. The
 * scripts of the other languages (drivers/) decide that themselves, because they can ask their own
 * parsers. */
#ifndef TOOLS_MARKER_C_PLAN_H
#define TOOLS_MARKER_C_PLAN_H

#include "tools/marker/sources.h"

typedef struct {
    const source_file *entry; /* This file defines LeetCode's function, or else main. */
    /* These flags tell the driver how to call the function (signature.h). They are "" if the entry
     * is run through its main. */
    sentence macros;
} c_plan;

/* Fills in a zeroed plan, and adds to `linked` the names of the files to link with the entry.
 * `function` is the name of LeetCode's function. Returns a blank mark (mark.h), or an UNCLEAR mark
 * if several files could be the entry. */
mark c_plan_make(const source_set *set, const char *function, c_plan *plan, string_list *linked);

#endif
