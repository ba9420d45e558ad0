#include "tools/count/crew.h"

#include "runtime/host.h"
#include "tools/cli/quit.h"

enum { MEGABYTE = 1000000, QUIET_MEGABYTES = 64, PROGRAM_MEGABYTES = 64 };

bool crew_choose(crew *c, bool suits_gpus, const ranks *world)
{
    bool is_as_asked = suits_gpus || !c->gpus.count;
    size_t own = (size_t)world->local_rank;
    if (!suits_gpus)
        c->gpus.count = 0;
    if (world->size > 1) {
        c->ranks_on_gpus = c->gpus.count;
        c->gpus =
            own < c->gpus.count ? (device_choice){{c->gpus.indexes[own]}, 1} : (device_choice){0};
        c->threads = !c->gpus.count;
    } else if (!c->threads && !c->gpus.count) {
        c->threads = host_cpus("");
    }
    return is_as_asked;
}

maker crew_maker(const crew *c)
{
    maker m = {.names[BY_VERSION] = NQ_VERSION};
    append(m.names[BY_KERNEL], MAKER_NAME_SIZE, "%s", nq_kernel_name(c->kernel));
    host_processor(m.names[BY_PROCESSOR], MAKER_NAME_SIZE);
    return m;
}

/* The size that workspaces need room for. */
static unsigned colours_n(const count_query *query)
{
    return query->options.method == NQ_COUNT_COLOURS ? query->problem.n : 0;
}

/* Pages are only taken when they are touched, so the kernel would refuse nothing now, and kill the
 * count some time later. */
static void check_memory(const crew *c, const count_query *query, const ranks *world)
{
    /* The GPUs go to the first ranks, so the last one speaks for the rest. */
    size_t each = nq_workspace_memory(colours_n(query)) / MEGABYTE + 1,
           threads = c->threads * ((size_t)world->local_size - c->ranks_on_gpus);
    if (each <= QUIET_MEGABYTES || !threads || world->local_rank + 1 < world->local_size)
        return;
    size_t room = smaller(host_memory_available("") / MEGABYTE,
                          host_address_space() / MEGABYTE * (size_t)world->local_size);
    size_t fitting = (room - smaller(room, PROGRAM_MEGABYTES)) / each;
    const char *noun = world->size > 1 ? "rank" : "thread";
    if (fitting < threads)
        quit(EXIT_FAILURE,
             "this count takes up to %zu MB a %s, and so %zu MB here, but %zu MB of memory are to "
             "be had; "
             "%zu %s%s would fit",
             each, noun, each * threads, room, fitting, noun, fitting == 1 ? "" : "s");
    if (world->rank + 1 == world->size)
        complain("this count takes up to %zu MB a %s, and so %zu MB here", each, noun,
                 each * threads);
}

pool *crew_start(const crew *c, const count_query *query, const ranks *world)
{
    check_memory(c, query, world);
    pool *workers = devices_start_pool(
        &c->gpus, (pool_settings){c->threads, 1, c->kernel, .colours_n = colours_n(query)});
    if (!workers)
        quit(EXIT_FAILURE, "out of memory or threads; lower --threads");
    return workers;
}

nq_workspace *crew_workspace(const crew *c, const count_query *query, const ranks *world)
{
    check_memory(c, query, world);
    nq_workspace *workspace = c->gpus.count ? devices_open(c->gpus.indexes[0])
                                            : nq_workspace_new_for(c->kernel, colours_n(query));
    if (!workspace)
        quit(EXIT_FAILURE, "out of memory");
    return workspace;
}
