#include "tools/count/workers.h"

#include <sys/random.h>

#include "runtime/host.h"
#include "tools/cli/quit.h"

enum {
    MEGABYTE = 1000000,
    QUIET_MEGABYTES = 64,   /* A workspace up to this size is neither checked nor announced. */
    PROGRAM_MEGABYTES = 64, /* This much is left for all that is not a workspace. */
};

void workers_prepare(worker_plan *plan, count_job *counting, const ranks *world)
{
    count_query *query = &counting->query;
    /* The "" means the real /proc and /sys, and not a test's copy. */
    size_t threads = plan->threads ? plan->threads : host_cpus("");
    /* `takers` is the library's name for the workers that may share a count. This sum may be more
     * than there will be, which does no harm. */
    query->options.takers = threads + plan->gpus.count + (size_t)world->size;
    /* A GPU can count only by the method NQ_COUNT_COLOURS. A part must get the same method on every
     * machine, with a GPU or without, so only a whole count may switch to that method. */
    bool may_choose = !query->is_part && query->options.method == NQ_COUNT_AUTO;
    if (plan->gpus.count && may_choose && count_query_is_of_empty_board(query))
        query->options.method = NQ_COUNT_COLOURS;
    provenance *on_cpu = &counting->on_cpu;
    *on_cpu = (provenance){.names[BY_VERSION] = NQ_VERSION};
    append(on_cpu->names[BY_KERNEL], PROVENANCE_NAME_SIZE, "%s", nq_kernel_name(plan->kernel));
    host_processor(on_cpu->names[BY_PROCESSOR], PROVENANCE_NAME_SIZE);
    if (getrandom(&on_cpu->run, sizeof on_cpu->run, 0) < 0)
        quit(EXIT_FAILURE, "the system gave no random name for this run");
}

void workers_choose(worker_plan *plan, count_job *counting, const ranks *world)
{
    device_choice *gpus = &plan->gpus;
    plan->stays_on_cpu =
        gpus->count && !nq_devices_would_count(&counting->query.problem, counting->method);
    if (plan->stays_on_cpu)
        gpus->count = 0;
    if (plan->stays_on_cpu && world->rank == 0)
        complain(
            "this count stays on the CPU: a GPU counts only an empty board from n = 2, by colours");
    if (world->size > 1) {
        size_t slot = (size_t)world->gpu_slot;
        plan->ranks_on_gpus = plan->stays_on_cpu ? 0 : (size_t)world->local_gpu_ranks;
        *gpus = slot < gpus->count ? (device_choice){{gpus->indexes[slot]}, 1} : (device_choice){0};
        plan->threads = gpus->count ? 0 : 1;
    } else if (!plan->threads && !gpus->count) {
        plan->threads = host_cpus("");
    }
    if (gpus->count)
        counting->job.place = plan->threads ? ON_ANY : ON_GPUS;
}

/* Returns the n for which a workspace needs room to count by colours, or 0 if it needs none. */
static unsigned colours_n(const count_job *counting)
{
    return counting->method == NQ_COUNT_COLOURS ? counting->query.problem.n : 0;
}

/* Exits if the workspaces of this machine's CPU threads would not fit in memory, and otherwise
 * announces a large need. Linux takes a page only when the page is first touched, so without this
 * check it would grant every workspace now, and kill the count some time later. All sizes here are
 * in megabytes. */
static void check_memory(const worker_plan *plan, const count_job *counting, const ranks *world)
{
    size_t each = nq_workspace_memory(colours_n(counting)) / MEGABYTE + 1;
    size_t threads =
        world->size > 1 ? (size_t)world->local_size - plan->ranks_on_gpus : plan->threads;
    /* A machine's last rank checks for all the machine's threads. */
    if (each <= QUIET_MEGABYTES || !threads || world->local_rank + 1 < world->local_size)
        return;
    size_t available = smaller(host_memory_available("") / MEGABYTE,
                               host_address_space() / MEGABYTE * (size_t)world->local_size);
    size_t fitting = (available - smaller(available, PROGRAM_MEGABYTES)) / each;
    const char *noun = world->size > 1 ? "rank" : "thread";
    if (fitting < threads)
        quit(EXIT_FAILURE,
             "this count takes up to %zu MB a %s, and so %zu MB here, but %zu MB of memory are to "
             "be had; %zu %s%s would fit",
             each, noun, each * threads, available, fitting, noun, fitting == 1 ? "" : "s");
    if (world->rank + 1 == world->size)
        complain("this count takes up to %zu MB a %s, and so %zu MB here", each, noun,
                 each * threads);
}

/* Returns a workspace on the rank's GPU, or NULL if the rank has no usable GPU. The rank then
 * counts on a thread, since its exit would end all the other ranks too. */
static nq_workspace *open_gpu_of_rank(const worker_plan *plan)
{
    return plan->gpus.count ? devices_try_open(plan->gpus.indexes[0]) : NULL;
}

/* Starts rank 0's pool, which has one worker: the rank's GPU, or else a thread. */
static pool *start_pool_of_rank(const worker_plan *plan, count_job *counting,
                                pool_settings settings)
{
    nq_workspace *gpu = open_gpu_of_rank(plan);
    counting->job.place = gpu ? ON_GPUS : ON_CPUS;
    settings.workers = gpu ? 0 : 1;
    settings.gpus = &gpu;
    settings.gpu_count = gpu ? 1 : 0;
    settings.report_fault = devices_report_fault;
    return pool_new(settings);
}

pool *workers_start(const worker_plan *plan, count_job *counting, const ranks *world)
{
    check_memory(plan, counting, world);
    /* The pool gets only our one job, so it needs room for only one heavy job. */
    pool_settings settings = {.workers = plan->threads,
                              .max_heavy = 1,
                              .kernel = plan->kernel,
                              .colours_n = colours_n(counting)};
    pool *workers = world->size > 1 ? start_pool_of_rank(plan, counting, settings)
                                    : devices_start_pool(&plan->gpus, settings);
    if (!workers)
        quit(EXIT_FAILURE, "out of memory or threads; lower --threads");
    pool_submit(workers, &counting->job);
    return workers;
}

void workers_run_rank(const worker_plan *plan, const count_job *counting, const ranks *world)
{
    check_memory(plan, counting, world);
    nq_workspace *workspace = open_gpu_of_rank(plan);
    if (!workspace)
        workspace = allocated_or_quit(nq_workspace_new_for(plan->kernel, colours_n(counting)));
    ranks_work(counting, workspace);
    if (nq_workspace_fault(workspace))
        devices_report_fault(workspace);
    nq_workspace_free(workspace);
}
