/* The build runs this program to write the manual pages and the Bash completions from the commands'
 * own tables. Its usage is `describe nqueens|nqueens-count manual|completion`. */
#include <string.h>

#include "commands.h"
#include "tools/cli/help.h"
#include "tools/count/count_command.h"

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    const bool is_nqueens_count = strcmp(argv[1], "nqueens-count") == 0;
    const size_t command_total = is_nqueens_count ? 1 : COMMAND_COUNT;
    command commands[COMMAND_COUNT] = {count_command(/* is_own_program */ true)};
    if (!is_nqueens_count)
        commands_list(commands);
    if (strcmp(argv[2], "manual") == 0)
        help_print_manual(commands, command_total,
                          is_nqueens_count ? "count boards of N queens, on threads or MPI ranks"
                                           : "serve, list, count and check boards of N queens");
    else
        help_print_completion(commands, command_total);
    return fflush(stdout) != 0;
}
