/* When a GPU is caught miscounting, the work that it did earlier is "in doubt". A part's stored
 * result names only the model of its GPU, and not the single card. So all earlier work of any GPU
 * is in doubt. */
#ifndef TOOLS_COUNT_DOUBT_H
#define TOOLS_COUNT_DOUBT_H

#include "nqueens.h"

/* This lists the parts in which a GPU had a share: finished parts, and parts that resumed from
 * stored work. A part may be listed twice. Start with all members 0, and free `names` at the
 * end. */
typedef struct {
    nq_shard *names;
    size_t count;
    size_t doubted; /* The first `doubted` names were listed before a GPU was caught. */
} gpu_parts;

void gpu_parts_add(gpu_parts *list, nq_shard name);

/* Names the parts in doubt on standard error, and says how to verify them. The path is that of the
 * record, or NULL. */
void gpu_parts_report_doubt(gpu_parts *list, const char *record_path);

#endif
