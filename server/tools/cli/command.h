/* A command's table, from which its flags, its help, its manual and its completion all come. */
#ifndef TOOLS_CLI_COMMAND_H
#define TOOLS_CLI_COMMAND_H

#include "call/call.h"

enum { MAX_FLAGS = 20 };

typedef struct command command;
struct command {
    const char *name; /* All that is typed before its arguments. */
    const char *summary, *example;
    /* A first row named n needs no flag, nor does a file that stands for a pasted one. */
    param params[MAX_FLAGS];
    size_t count;
    const route *route;
    int (*run)(const command *self, char **argv); /* The arguments start at argv[1]. */
};

/* What a route may do for a command: all that it can. */
extern const call_limits shell_limits;

/* Has the route's rows, at the same indexes. */
command command_for(const char *name, const route *r);
void command_add(command *cmd, const param *rows, size_t count);

bool command_takes_n(const command *cmd);
/* The row of a type, or `count` if there is none. */
size_t command_row_of(const command *cmd, param_type type);
size_t command_row_named(const command *cmd, const char *name); /* The same. `name` may be NULL. */
argument *command_argument(const command *cmd, argument *args, const char *name); /* Or NULL. */

/* A call of the command's route, with its arguments and no bound on memory. Exits on a mistake. */
void command_begin_call(const command *cmd, const argument *args, call *c);
nanos command_deadline(const command *cmd, const argument *args); /* From now. */

phrase flag_of(const param *p);

#endif
