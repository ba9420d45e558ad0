/* The command that serves HTTP, from its start to its orderly end. */
#ifndef SERVE_SERVE_H
#define SERVE_SERVE_H

#include "tools/cli/command.h"

command serve_command(void);

#endif
