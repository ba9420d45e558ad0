/* Describes commands from their tables, on standard output. */
#ifndef TOOLS_CLI_HELP_H
#define TOOLS_CLI_HELP_H

#include "tools/cli/command.h"

/* Prints the text of --help. */
void help_print(const command *cmd);

/* Prints a manual page in roff. The first command names the program, and `about` sums it up. */
void help_print_manual(const command *commands, size_t count, const char *about);

/* Prints a script for Bash that completes commands, flags and keywords. */
void help_print_completion(const command *commands, size_t count);

#endif
