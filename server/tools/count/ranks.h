/* Spreads a series over MPI ranks. Rank 0 keeps the ledgers; the others ask it for spans, so that
 * slow and fast machines can share a count. ranks_none.c stands in where the build has no MPI. */
#ifndef TOOLS_COUNT_RANKS_H
#define TOOLS_COUNT_RANKS_H

#include "tools/count/series.h"

typedef struct {
    bool has_mpi, joined;
    int rank, size;
    int local_rank, local_size; /* On this machine. */
    int working;                /* On rank 0: the other ranks that have not been dismissed. */
} ranks;

ranks ranks_join(void);

/* Every rank calls this with a text that names its count, such as its first cursor. Returns the
 * first rank whose text is not that of rank 0, or 0 if all agree. */
int ranks_find_dissent(const ranks *world, const char name[NQ_CURSOR_SIZE]);

/* Every rank calls this, and gets the method of rank 0, whose files may have decided it. */
nq_count_method ranks_share_method(const ranks *world, nq_count_method own);

/* On rank 0, under the job's lock: answers the ranks that are asking. `dismiss` sends them home. */
void ranks_serve(ranks *world, series *s, bool dismiss);

/* On the others: runs spans until dismissed. */
void ranks_work(count_query query, nq_workspace *workspace, maker worker);

void ranks_leave(const ranks *world);

#endif
