/* The service's flags. */
#ifndef SERVE_CONFIG_H
#define SERVE_CONFIG_H

#include "http/settings.h"
#include "tools/cli/command.h"

/* Exits with one line if a setting is wrong. */
config config_read(const command *cmd, char **argv);
command config_command(void);

#endif
