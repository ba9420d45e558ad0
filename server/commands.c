#include "commands.h"

#include <string.h>

#include "routes/routes.h"
#include "serve/serve.h"
#include "tools/cli/route_command.h"
#include "tools/count/count_command.h"
#include "tools/marker/grade.h"

void commands_list(command commands[COMMAND_COUNT])
{
    const command all[] = {
        serve_command(),
        route_command("nqueens solve", &solve_route),
        count_command(/* is_own_program */ false),
        route_command("nqueens random", &random_route),
        route_command("nqueens heatmap", &heatmap_route),
        route_command("nqueens puzzle", &puzzle_route),
        route_command("nqueens validate", &validate_route),
        grade_command(),
        route_command("nqueens trace", &trace_route),
    };
    _Static_assert(COUNT_OF(all) == COMMAND_COUNT, "COMMAND_COUNT must match this list");
    memcpy(commands, all, sizeof all);
}
