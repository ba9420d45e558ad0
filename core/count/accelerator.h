/* A workspace may have an accelerator, such as a GPU, which takes the CPU's place when an empty
 * board is counted by the method `colours`. method.h defines tasks and tallies, and count.c spans.
 * core/gpu implements this interface. */
#ifndef NQ_ACCELERATOR_H
#define NQ_ACCELERATOR_H

#include <stdatomic.h>

#include "count/colours/plan.h"

struct accelerator {
    nq_device device;
    char fault[NQ_MESSAGE_SIZE]; /* This is empty until the device fails, and then says why. */
    uint64_t pace; /* Spans for this device should be this many times as long as a CPU's. */
    /* The device has given a wrong result, so its earlier results are in doubt too. Counts read
     * this from any thread. */
    atomic_bool has_miscounted;
    /* The accelerator is held by its workspace, and by each count that it has added to. `holders`
     * is their number, and the last holder to let go calls `destroy`. */
    atomic_size_t holders;
    void (*destroy)(accelerator *a);
    /* This does the same as count_method's `run`. */
    bool (*run)(const colours_plan *plan, nq_workspace *workspace, task_range range,
                nq_wide_tally *tally);
};

/* These are the accelerators that have added to one count. If one of them is caught miscounting in
 * some other count, this count learns of that through the list. */
typedef struct {
    accelerator *members[NQ_MAX_DEVICES];
    size_t count;
} contributors;

/* Gives an accelerator to a workspace, which lets go of it when the workspace is freed. */
void nqi_accelerator_attach(accelerator *a, nq_workspace *workspace);

/* Adds the accelerator to the list, unless it is there already. Returns false if the list is full.
 */
bool nqi_contributors_add(contributors *list, accelerator *a);
/* Returns whether any accelerator in the list has miscounted. */
bool nqi_contributors_have_miscounted(const contributors *list);
void nqi_contributors_clear(contributors *list);

#endif
