/* A long count of boards can be split into "parts" that run separately. `nqueens count --merge`
 * checks that the parts which it is given make up the whole count, and adds them up.
 *
 * A count consists of numbered "tasks", each of which counts some of the boards. Part 3/8 is the
 * tasks 3, 11, 19 and so on. */
#ifndef TOOLS_COUNT_MERGE_H
#define TOOLS_COUNT_MERGE_H

#include "tools/count/part_set.h"

/* Returns the total. Exits, and says why, if a task is in no part, or if parts overlap. One part
 * may lie wholly within another, though, as 11/16 does in 3/8: its tasks are counted only once. */
count_result merge_parts(const part_set *set);

#endif
