#ifndef TOOLS_MARKER_GRADE_H
#define TOOLS_MARKER_GRADE_H

#include "tools/cli/command.h"

/* The route's command, which with --run or --submissions tests programs across sizes. */
command grade_command(void);

#endif
