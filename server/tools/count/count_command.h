/* The command that counts, merges and verifies. */
#ifndef TOOLS_COUNT_COUNT_COMMAND_H
#define TOOLS_COUNT_COUNT_COMMAND_H

#include "tools/cli/command.h"

/* Returns the command `nqueens-count` if `is_own_program`, and else `nqueens count`. On a terminal,
 * `nqueens count` answers in a sentence. `nqueens-count` always answers in JSON, because MPI's
 * launchers give it a terminal even when a program reads its output. */
command count_command(bool is_own_program);

#endif
