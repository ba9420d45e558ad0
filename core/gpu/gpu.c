/* This file makes a workspace that counts on an OpenCL device. */
#include "gpu/gpu.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>

/* Sizes the work for the kind of device. A GPU's compute unit runs many threads, each at a few
 * million steps a second. A CPU's unit runs one thread, at a hundred million. Either way a span
 * should take some tens of milliseconds. Launches start small, and jobs.c sizes them by their time.
 */
static void choose_sizes(gpu *g)
{
    bool is_gpu = g->base.device.is_gpu;
    g->groups = is_gpu ? 32 : 1;
    g->threads = is_gpu ? 1024 : 1;
    g->steps = FEWEST_STEPS;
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
                            [RESULTS] = sizeof g->results};
    bool has_room = true;
    for (unsigned i = PAIRS; has_room && i <= RESULTS; i++)
        has_room = nqi_cl_add_buffer(&g->session, i, bytes[i]);
    return has_room;
}

static void free_gpu(accelerator *a)
{
    nqi_cl_close(&((gpu *)a)->session);
    free(a);
}

/* The workspace owns `g` from here on, even if this fails. */
static bool open_gpu(gpu *g, size_t device, nq_workspace *workspace)
{
    g->base.run = nqi_gpu_run;
    g->base.destroy = free_gpu;
    g->session.fault = g->base.fault;
    nqi_accelerator_attach(&g->base, workspace);
    if (getentropy(&g->random_state, sizeof g->random_state) != 0) {
        (void)snprintf(g->base.fault, NQ_MESSAGE_SIZE, "the host gives no random seed for checks");
        return false;
    }
    if (!nqi_cl_open(&g->session, device, "count_half_boards", &g->base.device))
        return false;
    choose_sizes(g);
    return make_buffers(g);
}

/* Says why the workspace cannot be used, frees it, and returns NULL. */
static nq_workspace *refuse(nq_workspace *workspace, char *why)
{
    const char *fault = nq_workspace_fault(workspace);
    (void)snprintf(why, NQ_MESSAGE_SIZE, "%s", fault ? fault : "the host is out of memory");
    nq_workspace_free(workspace);
    return NULL;
}

nq_workspace *nqi_gpu_open(size_t device, char why[NQ_MESSAGE_SIZE])
{
    nq_workspace *workspace = nq_workspace_new(nq_kernel_at(0));
    gpu *g = workspace ? calloc(1, sizeof *g) : NULL;
    return g && open_gpu(g, device, workspace) ? workspace : refuse(workspace, why);
}

nq_workspace *nq_workspace_new_on(size_t device, char why[NQ_MESSAGE_SIZE])
{
    nq_workspace *workspace = why ? nqi_gpu_open(device, why) : NULL;
    if (workspace && !nqi_gpu_passes_trial((gpu *)workspace->accelerator, workspace))
        return refuse(workspace, why);
    return workspace;
}
