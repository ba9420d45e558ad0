/* Reads a command line, and the environment, by a table of parameters. */
#ifndef TOOLS_CLI_FLAGS_H
#define TOOLS_CLI_FLAGS_H

#include "tools/cli/command.h"

/* Fills in one argument for each of the command's parameters: from its flag, or else from its
 * environment variable, or else with its default. Exits after --help or --version, and on a
 * mistake.
 *
 * In `nqueens grade 8 out.txt`, the file stands in for the parameter that holds the text to grade,
 * whose type is PARAM_PASTED. That argument is then not `given`, and has the file's name in
 * `string` for the caller to read. */
void flags_read(const command *cmd, char **argv, argument *args);

/* Exits with a message such as: unknown command "slove"; did you mean solve? `what` is the kind of
 * word, and `dashes` is printed before the suggestion. The list of known words ends with NULL. */
_Noreturn void flags_reject(const char *what, const char *dashes, slice typed,
                            const char *const *known);

/* This is the row of --kernel in a table of parameters. */
#define KERNEL_PARAM                                                                               \
    "kernel", PARAM_TEXT, .default_text = "auto",                                                  \
                          .help = "auto, scalar, avx2, avx512 or avx512vbmi2"

/* Returns the kernel that --kernel names. Exits unless this CPU can run it. */
const nq_kernel *flags_kernel(const char *name);

#endif
