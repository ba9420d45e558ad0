/* nqueens-count is `nqueens count` as a program of its own, so that only it needs to link MPI. */
#include "tools/count/count_command.h"

int main(int argc, char **argv)
{
    (void)argc;
    const command cmd = count_command(/* is_own_program */ true);
    return cmd.run(&cmd, argv);
}
