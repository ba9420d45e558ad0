/* A build without MPI has one rank, which has nobody to serve or to work for. */
#include "tools/count/ranks.h"

ranks ranks_join(void)
{
    return (ranks){.size = 1, .local_size = 1};
}

int ranks_find_dissent(const ranks *world, const char name[NQ_CURSOR_SIZE])
{
    (void)world, (void)name;
    return 0;
}

nq_count_method ranks_share_method(const ranks *world, nq_count_method own)
{
    (void)world;
    return own;
}

void ranks_serve(ranks *world, series *s, bool dismiss)
{
    (void)world, (void)s, (void)dismiss;
}

void ranks_work(count_query query, nq_workspace *workspace, maker worker)
{
    (void)query, (void)workspace, (void)worker;
}

void ranks_leave(const ranks *world)
{
    (void)world;
}
