/* What a command reads whole: a file, or standard input. */
#ifndef TOOLS_CLI_INPUT_H
#define TOOLS_CLI_INPUT_H

#include "text/slice.h"

enum { MAX_INPUT_MIB = 64, MAX_INPUT_BYTES = MAX_INPUT_MIB << 20 };

/* Room for one input, and a byte more. It lasts until the program ends. */
char *input_new_buffer(void);

/* "-" is standard input. Exits if it cannot be read, or is too large. */
slice input_read(const char *path);

#endif
