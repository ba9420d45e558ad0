#ifndef TOOLS_COUNT_COUNT_COMMAND_H
#define TOOLS_COUNT_COUNT_COMMAND_H

#include "tools/cli/command.h"

/* Both `nqueens count` and `nqueens-count`. Only the first writes for people on a terminal, since
 * MPI launchers give one to the second whoever reads it. */
command count_command(bool is_own_program);

#endif
