/* Reads the service's settings from its flags and from the environment. */
#ifndef SERVE_CONFIG_H
#define SERVE_CONFIG_H

#include "http/service.h"
#include "runtime/sizing.h"
#include "tools/cli/command.h"

/* This table has a row for each of the service's flags. */
extern const param config_params[];
extern const size_t config_param_count;

/* Returns the settings, and fills in the sizing that goes with them. If a setting is wrong, it
 * exits with a message that names it. */
config config_read(const command *cmd, char **argv, sizing *sizes);

#endif
