/* Decides which of a submission's C or C++ files to compile, and which of them to start. The other
 * languages' drivers decide that themselves, because they can ask their own parsers. */
#ifndef TOOLS_MARKER_C_PLAN_H
#define TOOLS_MARKER_C_PLAN_H

#include "tools/marker/sources.h"

typedef struct {
    const source_file *entry; /* This file defines LeetCode's function, or else main. */
    sentence macros;          /* These are for the driver, and are empty for a program. */
    string_list others;       /* These files are compiled too, and linked with the entry. */
} c_plan;

/* Fills in a zeroed plan. Returns a blank mark, unless it is unclear which file to run. */
mark c_plan_make(const source_set *set, const char *function, c_plan *plan);

#endif
