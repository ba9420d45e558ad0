/* Reads the service's settings from its flags and from the environment. */
#ifndef SERVE_CONFIG_H
#define SERVE_CONFIG_H

#include "http/settings.h"
#include "tools/cli/command.h"

/* Returns the service's command with all its flags, but with no function to run. */
command config_command(void);

/* Returns the settings. If one is wrong, it exits with a message that names it. */
config config_read(const command *cmd, char **argv);

#endif
