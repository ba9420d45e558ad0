/* Run by the build: `describe PROGRAM manual` and `describe PROGRAM completion`. */
#include <stdio.h>
#include <string.h>

#include "commands.h"
#include "tools/cli/help.h"
#include "tools/count/count_command.h"

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    command commands[COMMAND_COUNT] = {count_command(true)};
    size_t count = strcmp(argv[1], "nqueens-count") == 0 ? 1 : COMMAND_COUNT;
    if (count > 1)
        commands_list(commands);
    if (strcmp(argv[2], "manual") == 0)
        help_print_manual(commands, count,
                          count > 1 ? "serve, list, count and check boards of N queens"
                                    : "count boards of N queens, on threads or MPI ranks");
    else
        help_print_completion(commands, count);
    return fflush(stdout) != 0;
}
