/* All that `nqueens` does. */
#ifndef COMMANDS_H
#define COMMANDS_H

#include "tools/cli/command.h"

enum { COMMAND_COUNT = 9 };

/* The first serves, and needs no name. */
void commands_list(command commands[COMMAND_COUNT]);

#endif
