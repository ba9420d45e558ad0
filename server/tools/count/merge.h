/* --merge proves that some parts make up one whole count, and adds them up. */
#ifndef TOOLS_COUNT_MERGE_H
#define TOOLS_COUNT_MERGE_H

#include "tools/count/part_set.h"

/* Returns the total. Exits, and says why, unless the parts cover each task exactly once. */
count_result merge_parts(const part_set *set);

#endif
