/* A route as a command. */
#ifndef TOOLS_CLI_ROUTE_COMMAND_H
#define TOOLS_CLI_ROUTE_COMMAND_H

#include "tools/cli/command.h"

command route_command(const char *name, const route *r);

/* Answers on standard output, and returns the exit status. */
int route_command_run(const command *cmd, argument *args);

#endif
