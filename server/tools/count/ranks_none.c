/* A program without MPI has one rank, which has no other rank to serve or to work for. */
#include "tools/count/ranks.h"

ranks ranks_join(size_t gpu_count)
{
    (void)gpu_count;
    return (ranks){.size = 1, .local_size = 1};
}

bool ranks_agree(const ranks *world, const char cursor[NQ_CURSOR_SIZE])
{
    (void)world;
    (void)cursor;
    return true;
}

nq_count_method ranks_share_method(const ranks *world, nq_count_method own)
{
    (void)world;
    return own;
}

void ranks_serve(ranks *world, count_job *counting)
{
    (void)world;
    (void)counting;
}

void ranks_work(const count_job *counting, nq_workspace *workspace)
{
    (void)counting;
    (void)workspace;
}

void ranks_leave(const ranks *world)
{
    (void)world;
}
