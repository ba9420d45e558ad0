/* `nqueens grade`. grade.c opens with the marker's theory of operation. */
#ifndef TOOLS_MARKER_GRADE_H
#define TOOLS_MARKER_GRADE_H

#include "tools/cli/command.h"

/* Returns the command. It grades one output as the /grade route does, or with --run or
 * --submissions it runs programs at several sizes and grades what they print. */
command grade_command(void);

#endif
