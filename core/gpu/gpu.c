/* This file makes a workspace that counts on an OpenCL device. The device must first get a small
 * trial count right, so that a faulty driver is refused at once. */
#include "gpu/gpu.h"

#include <stdio.h>
#include <stdlib.h>

enum { TRIAL_N = 9 };

/* Sizes the work for the kind of device. A GPU's compute unit runs many threads, each at a few
 * million steps a second. A CPU's unit runs one thread, at a hundred million. Either way a launch
 * should take some tens of milliseconds, and so should a span. */
static void choose_sizes(gpu *g)
{
    bool is_gpu = g->base.device.is_gpu;
    g->groups = is_gpu ? 32 : 1;
    g->threads = is_gpu ? 1024 : 1;
    g->steps = is_gpu ? 1 << 17 : 1 << 22;
    g->saved_words = (size_t)(is_gpu ? 8 : 1) * (PROGRESS_WORDS + MAX_SETS);
    g->base.pace = g->session.units * (is_gpu ? 256 : 4);
}

static bool make_buffers(gpu *g)
{
    const size_t units = g->session.units;
    const size_t bytes[] = {[PAIRS] = sizeof g->pairs,
                            [JOBS] = sizeof g->jobs,
                            [SET_INDEXES] = sizeof g->set_indexes,
                            [QUEUE] = sizeof(gpu_queue),
                            [SAVED] = units * g->saved_words * sizeof(uint32_t),
                            [SUMS] = units * g->threads * sizeof *g->sums};
    g->sums = malloc(bytes[SUMS]);
    bool has_room = g->sums;
    for (unsigned i = PAIRS; has_room && i <= SUMS; i++)
        has_room = nqi_cl_add_buffer(&g->session, i, bytes[i]);
    return has_room;
}

/* Returns the number of boards of size TRIAL_N, or 0 if the count could not be finished. */
static uint64_t trial_count(nq_count_method method, nq_workspace *workspace)
{
    const nq_count_options options = {sizeof options, .method = method};
    nq_count *count;
    if (nq_count_start(&(nq_problem){.n = TRIAL_N}, &options, &count))
        return 0;
    /* A device that fails makes the next step return NQ_MISUSED, which ends this loop too. */
    while (nq_count_step(count, workspace, UINT32_MAX) == NQ_PAUSED)
        continue;
    nq_count_result result = nq_count_read(count);
    nq_count_free(count);
    return result.complete ? result.boards : 0;
}

/* Compares the device's count with one by halves, a method that always runs on the CPU. */
static bool passes_trial(gpu *g, nq_workspace *workspace)
{
    unsigned long long expected = trial_count(NQ_COUNT_HALVES, workspace);
    unsigned long long counted = trial_count(NQ_COUNT_COLOURS, workspace);
    if (expected && counted != expected && !*g->base.fault)
        (void)snprintf(g->base.fault, NQ_MESSAGE_SIZE,
                       "it counts %llu boards for n = %d, where the CPU counts %llu", counted,
                       TRIAL_N, expected);
    return expected && counted == expected;
}

static void free_gpu(accelerator *a)
{
    nqi_cl_close(&((gpu *)a)->session);
    free(((gpu *)a)->sums);
    free(a);
}

/* The workspace owns `g` from here on, even if this fails. */
static bool open_gpu(gpu *g, size_t device, nq_workspace *workspace)
{
    workspace->accelerator = &g->base;
    workspace->free_accelerator = free_gpu;
    g->base.run = nqi_gpu_run;
    g->session.fault = g->base.fault;
    if (!nqi_cl_open(&g->session, device, "count_half_boards", &g->base.device))
        return false;
    choose_sizes(g);
    return make_buffers(g) && passes_trial(g, workspace);
}

nq_workspace *nq_workspace_new_on(size_t device, char why[NQ_MESSAGE_SIZE])
{
    if (!why)
        return NULL;
    nq_workspace *workspace = nq_workspace_new(nq_kernel_at(0));
    gpu *g = workspace ? calloc(1, sizeof *g) : NULL;
    if (g && open_gpu(g, device, workspace))
        return workspace;
    (void)snprintf(why, NQ_MESSAGE_SIZE, "%s",
                   g && *g->base.fault ? g->base.fault : "the host is out of memory");
    nq_workspace_free(workspace);
    return NULL;
}
