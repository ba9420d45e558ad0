/* The command that counts, merges and verifies. */
#ifndef TOOLS_COUNT_COUNT_COMMAND_H
#define TOOLS_COUNT_COUNT_COMMAND_H

#include "tools/cli/command.h"

/* Returns the command `nqueens-count` if `is_own_program`, and else `nqueens count`. Only `nqueens
 * count` answers in a sentence on a terminal. MPI's launchers give `nqueens-count` a terminal even
 * when a program reads its output. */
command count_command(bool is_own_program);

#endif
