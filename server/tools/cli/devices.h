/* Reads --device, which says which GPUs a count may use, and opens those GPUs.
 *
 * Choosing or opening a GPU loads its driver, which starts threads. So block signals first. */
#ifndef TOOLS_CLI_DEVICES_H
#define TOOLS_CLI_DEVICES_H

#include "runtime/pool.h"

/* This is the flag's row in a table of parameters. */
#define DEVICE_PARAM                                                                               \
    "device", PARAM_TEXT, .default_text = "cpu",                                                   \
                          .help = "cpu, gpu for all of them, or gpu:0,2; list names them"

/* The indexes are those that `--device list` prints. For "cpu", the count is 0. */
typedef struct {
    size_t indexes[NQ_MAX_DEVICES], count;
} device_choice;

/* If the flag's text is "list", prints the machine's devices and exits. */
void devices_list_if_asked(const char *text);

/* Returns the GPUs that the flag's text names. Exits if it is wrong, or a GPU is not there. */
device_choice devices_choose(const char *text);

/* Returns a workspace on a GPU. If that GPU cannot be used, says why and returns NULL. */
nq_workspace *devices_try_open(size_t index);

/* Opens the chosen GPUs, and returns a new pool that has them, or NULL if it cannot start. It
 * skips a GPU that cannot be used, with a message, and exits if that leaves none. */
pool *devices_start_pool(const device_choice *choice, pool_settings settings);

/* Says on standard error that a GPU has failed, and why. */
void devices_report_fault(const nq_workspace *gpu);

#endif
