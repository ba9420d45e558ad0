/* --device: which GPUs count. */
#ifndef TOOLS_CLI_DEVICES_H
#define TOOLS_CLI_DEVICES_H

#include "runtime/pool.h"

#define DEVICE_PARAM                                                                               \
    "device", PARAM_TEXT, .fallback_text = "cpu",                                                  \
                          .help = "cpu, gpu for all of them, or gpu:0,2; list names them"

typedef struct {
    size_t indexes[NQ_MAX_DEVICES], count;
} device_choice;

/* For "list", prints them and exits. */
void devices_list_if_asked(const char *text);

/* Both load the drivers, unless no GPU is asked for; so block signals first, for the sake of the
 * drivers' threads. Both exit if a device cannot be had. */
device_choice devices_choose(const char *text);
nq_workspace *devices_open(size_t index);

/* Gives the pool the chosen ones. */
pool *devices_start_pool(const device_choice *choice, pool_settings settings);

void devices_report_fault(const nq_workspace *gpu);

#endif
