/* A command of the shell, described by a table with a row for each flag. Its flags are parsed by
 * that table, and its help, its manual page and its completion are written from it. */
#ifndef TOOLS_CLI_COMMAND_H
#define TOOLS_CLI_COMMAND_H

#include "call/call.h"

enum { MAX_FLAGS = 20 };

typedef struct command command;
struct command {
    const char *name; /* This is all that is typed before the arguments, as in "nqueens solve". */
    const char *summary, *example;
    /* Two values are typed without a flag. One is n, if it is the first row: "nqueens solve 8".
     * The other is the name of a file that holds the text to validate or grade, if a row has the
     * type PARAM_PASTED. */
    param params[MAX_FLAGS];
    size_t count;
    const route *route;                           /* This is NULL if the command has no route. */
    int (*run)(const command *self, char **argv); /* The arguments start at argv[1]. */
};

/* Returns a command with a flag for each of the route's parameters, at the same indexes. */
command command_for(const char *name, const route *r);
void command_add(command *cmd, const param *rows, size_t count);

bool command_takes_n(const command *cmd);

/* These two return the index of a row, or cmd->count if there is none. `name` may be NULL. */
size_t command_row_of(const command *cmd, param_type type);
size_t command_row_named(const command *cmd, const char *name);
/* Returns the argument of the row with that name, or NULL if there is no such row. */
argument *command_argument(const command *cmd, argument *args, const char *name);

/* Prepares a call of the command's route, which may use all CPUs and any amount of memory. Exits if
 * an argument is wrong. */
void command_begin_call(const command *cmd, const argument *args, call *c);
/* Returns the time at which --timeout-ms will have passed, counted from now, or NEVER. */
nanos command_deadline(const command *cmd, const argument *args);

/* Returns a row's flag: "--timeout-ms" for timeout_ms. */
phrase flag_of(const param *p);

#endif
