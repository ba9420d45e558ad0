/* Reads a command line, and the environment, by a table of parameters. */
#ifndef TOOLS_CLI_FLAGS_H
#define TOOLS_CLI_FLAGS_H

#include "tools/cli/command.h"

/* Fills in an argument for each row. Exits for --help, --version and mistakes. A pasted row that is
 * not given has in `string` the file that was named for it, if any. */
void flags_read(const command *cmd, char **argv, argument *args);

/* Exits, and names the nearest of the known words. */
_Noreturn void flags_reject(const char *what, const char *dashes, slice typed,
                            const char *const *known);

#define KERNEL_PARAM                                                                               \
    "kernel", PARAM_TEXT, .fallback_text = "auto",                                                 \
                          .help = "auto, scalar, avx2, avx512 or avx512vbmi2"

/* Exits unless this CPU can run the kernel. */
const nq_kernel *flags_kernel(const char *name);

#endif
