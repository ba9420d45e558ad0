/* Lists the commands of the program `nqueens`. */
#ifndef COMMANDS_H
#define COMMANDS_H

#include "tools/cli/command.h"

enum { COMMAND_COUNT = 9 };

/* Fills in the array. The first command is the service, which runs when no command is named. */
void commands_list(command commands[COMMAND_COUNT]);

#endif
