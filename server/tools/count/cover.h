/* Proves that parts make one whole, and adds them up. */
#ifndef TOOLS_COUNT_COVER_H
#define TOOLS_COUNT_COVER_H

#include "tools/count/part_set.h"

/* Exits, and says why, unless the parts cover each task just once. */
count_result cover_total(const part_set *set);

#endif
