/* A workspace may have an accelerator, such as a GPU, which runs the tasks of an empty board by
 * colours in place of the CPU. core/gpu implements this interface. */
#ifndef NQ_ACCELERATOR_H
#define NQ_ACCELERATOR_H

#include "count/colours/plan.h"

struct accelerator {
    nq_device device;
    char fault[NQ_MESSAGE_SIZE]; /* This is empty until the device fails, and then says why. */
    uint64_t pace;               /* Its spans should be this many times as long as a CPU's. */
    /* This does the same as count_method's `run`. */
    bool (*run)(const colours_plan *plan, nq_workspace *workspace, task_range range,
                nq_wide_tally *tally);
};

#endif
