/* Makes a command of a route, such as `nqueens heatmap` of /heatmap. */
#ifndef TOOLS_CLI_ROUTE_COMMAND_H
#define TOOLS_CLI_ROUTE_COMMAND_H

#include "tools/cli/command.h"

command route_command(const char *name, const route *r);

/* Prints the route's answer on standard output, and returns the exit status. */
int route_command_run(const command *cmd, argument *args);

#endif
