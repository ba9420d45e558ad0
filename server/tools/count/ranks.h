/* Spreads a count over the processes of an MPI job, which MPI calls "ranks".
 *
 * How it works: rank 0 owns the count_job and all files. Each other rank asks rank 0 for a "span",
 * which is a range of tasks, counts the span, and returns the tally with its next request. A fast
 * machine thus asks more often than a slow one, and both stay busy. Rank 0 "dismisses" a rank by
 * telling it that no more spans will come.
 *
 * ranks_mpi.c implements this. ranks_none.c stands in where a program has no MPI. */
#ifndef TOOLS_COUNT_RANKS_H
#define TOOLS_COUNT_RANKS_H

#include "tools/count/count_job.h"

typedef struct {
    bool has_mpi; /* The program was built with MPI. */
    bool joined;  /* MPI has been started. */
    int rank, size;
    int local_rank, local_size; /* These count only the ranks on this machine. */
    /* The ranks of a machine that see the same GPUs take one GPU each, while there are any. This is
     * the rank's place in that queue, from 0, and so the index of its GPU if there are enough. */
    int gpu_slot;
    int local_gpu_ranks; /* This many ranks of this machine get a GPU. */
    int undismissed;     /* Rank 0 has yet to dismiss this many other ranks. */
} ranks;

/* Starts MPI if a launcher offers it. This rank has chosen `gpu_count` of the GPUs that it sees. */
ranks ranks_join(size_t gpu_count);

/* Returns whether all ranks were given the same count. If they were not, rank 0 says so. Every rank
 * calls this with the cursor at which its count starts. The checksum in a cursor covers all that
 * decides which boards a task stands for, so equal cursors mean the same count. */
bool ranks_agree(const ranks *world, const char cursor[NQ_CURSOR_SIZE]);

/* Every rank calls this, and gets the method of rank 0, whose files may have decided the method. */
nq_count_method ranks_share_method(const ranks *world, nq_count_method own);

/* Rank 0 calls this, under the job's lock, to answer the ranks that are asking. It dismisses them
 * once the job is finished, cancelled or past its deadline. */
void ranks_serve(ranks *world, count_job *counting);

/* Each other rank calls this, to run spans until it is dismissed. */
void ranks_work(const count_job *counting, nq_workspace *workspace);

void ranks_leave(const ranks *world);

#endif
