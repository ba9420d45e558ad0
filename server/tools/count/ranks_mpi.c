/* The ranks of a program that is built with MPI. ranks.h says how they share a count. */
#include "tools/count/ranks.h"

#include <limits.h>
#include <mpi.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "tools/cli/quit.h"
#include "tools/count/launcher.h"
#include "tools/count/part_set.h"

enum {
    ROOT = 0,
    TAG = 0,                  /* There is only one kind of message. */
    SPAN_WORK = 50000000,     /* This takes some 50 ms, which hides the round trip to rank 0. */
    IDLE_MICROSECONDS = 2000, /* A rank that got no span waits this long before it asks again. */
};

/* A rank and rank 0 pass one message back and forth. Rank 0 sets NO_SPAN, TO_RUN or DISMISSED, and
 * the other rank turns TO_RUN into HAS_RUN, HAS_FAILED or HAS_MISCOUNTED. */
typedef struct {
    enum { NO_SPAN, TO_RUN, HAS_RUN, HAS_FAILED, HAS_MISCOUNTED, DISMISSED } state;
    uint64_t work; /* The rank wants this much work in a span. */
    nq_shard part;
    nq_span span;
    nq_wide_tally tally;
    provenance made_by;
} message;

/* With srun --gpus-per-task, each rank sees only its own GPU, and so each has the slot 0. */
static void share_out_gpus(ranks *world, MPI_Comm machine, size_t gpu_count)
{
    MPI_Comm same_view;
    MPI_Comm_split(machine, (int)(launcher_gpu_view() % INT_MAX), 0, &same_view);
    MPI_Comm_rank(same_view, &world->gpu_slot);
    MPI_Comm_free(&same_view);
    int own_gpus = (size_t)world->gpu_slot < gpu_count ? 1 : 0;
    MPI_Allreduce(&own_gpus, &world->local_gpu_ranks, 1, MPI_INT, MPI_SUM, machine);
}

/* Starting MPI takes a good part of a second, so it is only done where it can help. */
ranks ranks_join(size_t gpu_count)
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
        share_out_gpus(&world, machine, gpu_count);
        MPI_Comm_free(&machine);
    }
    world.undismissed = world.size - 1;
    return world;
}

bool ranks_agree(const ranks *world, const char cursor[NQ_CURSOR_SIZE])
{
    if (world->size == 1)
        return true;
    char root_cursor[NQ_CURSOR_SIZE];
    memcpy(root_cursor, cursor, sizeof root_cursor);
    MPI_Bcast(root_cursor, sizeof root_cursor, MPI_CHAR, ROOT, MPI_COMM_WORLD);
    /* A rank that agrees offers a number above all ranks, so the least offer is the first rank that
     * differs. */
    int offer = strcmp(root_cursor, cursor) == 0 ? world->size : world->rank;
    int least;
    MPI_Allreduce(&offer, &least, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
    if (least < world->size && world->rank == ROOT)
        complain("rank %d was given another count than rank 0; give every rank the same arguments",
                 least);
    return least == world->size;
}

nq_count_method ranks_share_method(const ranks *world, nq_count_method own)
{
    int method = (int)own;
    if (world->size > 1)
        MPI_Bcast(&method, 1, MPI_INT, ROOT, MPI_COMM_WORLD);
    return (nq_count_method)method;
}

/* Settles the span that a rank brings back, and turns its request into our answer. */
static void answer(ranks *world, count_job *counting, message *msg)
{
    const bool has_failed = msg->state == HAS_FAILED || msg->state == HAS_MISCOUNTED;
    if (msg->state != NO_SPAN)
        count_job_settle(counting, msg->part, msg->span, has_failed ? NULL : &msg->tally,
                         &msg->made_by);
    if (msg->state == HAS_MISCOUNTED)
        count_job_rewind(counting);
    bool is_over = counting->finished == counting->part_count || counting->job.cancelled ||
                   clock_now() >= counting->job.deadline;
    /* A count by search has no spans to lend, so rank 0 does it alone. */
    if (is_over || has_failed || counting->method == NQ_COUNT_SEARCH) {
        msg->state = DISMISSED;
        world->undismissed--;
    } else {
        bool is_lent = count_job_lend(counting, msg->work, &msg->part, &msg->span);
        msg->state = is_lent ? TO_RUN : NO_SPAN;
    }
}

void ranks_serve(ranks *world, count_job *counting)
{
    /* The bound gives the main thread back to its other duties, however fast the ranks ask. */
    for (int answered = 0; answered < world->undismissed; answered++) {
        int is_asked;
        MPI_Status from;
        MPI_Iprobe(MPI_ANY_SOURCE, TAG, MPI_COMM_WORLD, &is_asked, &from);
        if (!is_asked)
            return;
        message msg;
        MPI_Recv(&msg, sizeof msg, MPI_BYTE, from.MPI_SOURCE, TAG, MPI_COMM_WORLD, &from);
        answer(world, counting, &msg);
        MPI_Send(&msg, sizeof msg, MPI_BYTE, from.MPI_SOURCE, TAG, MPI_COMM_WORLD);
    }
}

void ranks_work(const count_job *counting, nq_workspace *workspace)
{
    nq_count *count = NULL; /* This is our own count for the part of the latest span. */
    count_query query = counting->query;
    query.options.method = counting->method;
    query.options.cursor = NULL;
    /* A GPU has a high pace, and so asks for the longer spans that keep it busy. */
    message msg = {NO_SPAN, .work = SPAN_WORK + STEP_WORK * nq_workspace_pace(workspace),
                   .made_by = provenance_in(counting->on_cpu, workspace)};
    while (msg.state != DISMISSED) {
        MPI_Send(&msg, sizeof msg, MPI_BYTE, ROOT, TAG, MPI_COMM_WORLD);
        MPI_Recv(&msg, sizeof msg, MPI_BYTE, ROOT, TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        if (msg.state == NO_SPAN)
            usleep(IDLE_MICROSECONDS);
        if (msg.state != TO_RUN)
            continue;
        if (!count || !part_names_are_equal(msg.part, query.options.part)) {
            nq_count_free(count);
            query.options.part = msg.part;
            if (count_query_start(&query, &count))
                quit(EXIT_FAILURE, "out of memory");
        }
        const nanos start = clock_now();
        bool has_run = nq_count_run_wide(count, workspace, msg.span, &msg.tally);
        msg.state = has_run ? HAS_RUN : HAS_FAILED;
        if (nq_workspace_has_miscounted(workspace))
            msg.state = HAS_MISCOUNTED;
        msg.made_by.time = clock_now() - start;
    }
    nq_count_free(count);
}

void ranks_leave(const ranks *world)
{
    if (world->joined)
        MPI_Finalize();
}

/* nohup starts a program with SIGHUP ignored. Open MPI 5 links the network library UCX, which
 * installs its own handler for SIGHUP while it is loaded, so a hang-up would stop the count after
 * all. The loader runs the functions of .preinit_array before it initialises any library, and this
 * program's constructors afterwards. The first function below therefore sees the setting that the
 * program inherited, and the second function restores that setting before main begins. */
static bool hang_up_was_ignored;

static void note_whether_hang_up_is_ignored(void)
{
    struct sigaction inherited;
    sigaction(SIGHUP, NULL, &inherited);
    hang_up_was_ignored = inherited.sa_handler == SIG_IGN;
}

__attribute__((section(".preinit_array"),
               used)) static void (*const before_libraries)(void) = note_whether_hang_up_is_ignored;

__attribute__((constructor)) static void ignore_hang_up_again(void)
{
    if (hang_up_was_ignored)
        (void)signal(SIGHUP, SIG_IGN);
}
