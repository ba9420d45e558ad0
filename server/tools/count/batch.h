/* A long count from a shell, on threads or MPI ranks, that can stop and go on. */
#ifndef TOOLS_COUNT_BATCH_H
#define TOOLS_COUNT_BATCH_H

#include "tools/count/crew.h"
#include "tools/count/part_set.h"

typedef struct {
    count_query query;
    nq_shard *parts; /* Those that a record has already are taken out. */
    size_t part_count;
    bool is_list; /* Of parts, however short: only finished ones are printed, and as they come. */
    crew crew;
    nanos deadline, checkpoint_interval;
    const char *checkpoint, *record; /* Or NULL. */
    const part_set *expected;        /* What the parts must come to, or NULL. */
    uint64_t seed;                   /* That drew them from those. */
    bool for_people;
} batch_order;

/* Returns the exit status. */
int batch_run(batch_order order);

/* Exits if the total is impossible, or cannot be printed. */
void batch_print(const count_result *result, bool for_people);

#endif
