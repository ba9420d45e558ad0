/* Describes commands from their tables, on standard output. */
#ifndef TOOLS_CLI_HELP_H
#define TOOLS_CLI_HELP_H

#include "tools/cli/command.h"

void help_print(const command *cmd);

/* A manual page, in roff, and completion for Bash. The first command names the program. */
void help_print_manual(const command *commands, size_t count, const char *about);
void help_print_completion(const command *commands, size_t count);

#endif
