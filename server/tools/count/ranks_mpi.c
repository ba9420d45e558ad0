#include "tools/count/ranks.h"

#include <mpi.h>
#include <string.h>
#include <unistd.h>

#include "tools/cli/quit.h"
#include "tools/count/launcher.h"

enum { ROOT = 0, SPAN_WORK = 50000000 }; /* Some 50 ms, which hides the trip to rank 0. */
enum { IDLE_MICROSECONDS = 2000 };

/* It goes out with a span, and comes back with the span's tally. */
typedef struct {
    enum { NO_SPAN, TO_RUN, HAS_RUN, HAS_FAILED, DISMISSED } state;
    uint64_t work; /* That the rank wants in a span. */
    nq_shard part;
    nq_span span;
    nq_wide_tally tally;
    maker by;
} message;

/* Starting MPI takes a good part of a second, so it is only done where it can help. */
ranks ranks_join(void)
{
    ranks world = {.has_mpi = true, .joined = launcher_offers_mpi(), .size = 1, .local_size = 1};
    if (world.joined) {
        int provided;
        MPI_Comm machine;
        MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
        MPI_Comm_rank(MPI_COMM_WORLD, &world.rank);
        MPI_Comm_size(MPI_COMM_WORLD, &world.size);
        MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
        MPI_Comm_rank(machine, &world.local_rank);
        MPI_Comm_size(machine, &world.local_size);
        MPI_Comm_free(&machine);
    }
    world.working = world.size - 1;
    return world;
}

int ranks_find_dissent(const ranks *world, const char name[NQ_CURSOR_SIZE])
{
    if (world->size == 1)
        return 0;
    char roots[NQ_CURSOR_SIZE];
    memcpy(roots, name, sizeof roots);
    MPI_Bcast(roots, sizeof roots, MPI_CHAR, ROOT, MPI_COMM_WORLD);
    int own = strcmp(roots, name) == 0 ? world->size : world->rank, first;
    MPI_Allreduce(&own, &first, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
    return first % world->size;
}

nq_count_method ranks_share_method(const ranks *world, nq_count_method own)
{
    int method = (int)own;
    if (world->size > 1)
        MPI_Bcast(&method, 1, MPI_INT, ROOT, MPI_COMM_WORLD);
    return (nq_count_method)method;
}

void ranks_serve(ranks *world, series *s, bool dismiss)
{
    for (int answered = 0; answered < world->working; answered++) {
        int asking;
        MPI_Status from;
        MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &asking, &from);
        if (!asking)
            return;
        message m;
        MPI_Recv(&m, sizeof m, MPI_BYTE, from.MPI_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        if (m.state != NO_SPAN)
            series_settle(s, m.part, m.span, m.state == HAS_RUN ? &m.tally : NULL, &m.by);
        bool is_needed = !dismiss && m.state != HAS_FAILED && s->ended < s->part_count &&
                         s->query.options.method != NQ_COUNT_SEARCH;
        const open_part *p = is_needed ? series_take(s, m.work, &m.span) : NULL;
        m.state = p ? TO_RUN : is_needed ? NO_SPAN : DISMISSED;
        m.part = p ? p->query.options.part : m.part;
        world->working -= !is_needed;
        MPI_Send(&m, sizeof m, MPI_BYTE, from.MPI_SOURCE, 0, MPI_COMM_WORLD);
    }
}

void ranks_work(count_query query, nq_workspace *workspace, maker worker)
{
    nq_count *count = NULL;
    query.options.cursor = NULL;
    const uint64_t work = SPAN_WORK + STEP_WORK * nq_workspace_pace(workspace);
    for (message m = {NO_SPAN, work, .by = maker_with(worker, workspace)};;) {
        MPI_Send(&m, sizeof m, MPI_BYTE, ROOT, 0, MPI_COMM_WORLD);
        MPI_Recv(&m, sizeof m, MPI_BYTE, ROOT, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        if (m.state == DISMISSED)
            break;
        if (m.state == NO_SPAN) {
            usleep(IDLE_MICROSECONDS);
            continue;
        }
        if (!count || memcmp(&m.part, &query.options.part, sizeof m.part) != 0) {
            nq_count_free(count);
            query.options.part = m.part;
            if (count_query_start(&query, &count))
                quit(EXIT_FAILURE, "out of memory");
        }
        nanos start = clock_now();
        m.state = nq_count_run_wide(count, workspace, m.span, &m.tally) ? HAS_RUN : HAS_FAILED;
        m.by.time = clock_now() - start;
    }
    nq_count_free(count);
}

void ranks_leave(const ranks *world)
{
    if (world->joined)
        MPI_Finalize();
}
