/* Spreads a count over the processes of an MPI job, which MPI calls "ranks".
 *
 * How it works: rank 0 owns the count_job and all files. Each other rank asks rank 0 for a span of
 * tasks, runs the span, and returns the tally with its next request. A fast machine thus asks more
 * often than a slow one, and both stay busy.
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
     * the rank's turn among them, from 0. */
    int gpu_turn;
    int local_gpu_ranks; /* This many ranks of this machine get a GPU. */
    int working;         /* Rank 0 has yet to dismiss this many other ranks. */
} ranks;

/* Starts MPI if a launcher offers it. This rank has chosen `gpu_count` of the GPUs that it sees. */
ranks ranks_join(size_t gpu_count);

/* Every rank calls this with the first cursor of its count, whose checksum covers all that decides
 * which boards a task stands for. If the cursors differ, rank 0 says so, and all get false. */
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
