/* Reads the whole of a file, or of standard input, into memory. */
#ifndef TOOLS_CLI_INPUT_H
#define TOOLS_CLI_INPUT_H

#include "text/slice.h"

enum { MAX_INPUT_MIB = 64, MAX_INPUT_BYTES = MAX_INPUT_MIB << 20 };

/* Returns a buffer of MAX_INPUT_BYTES + 1 bytes, which lasts until the program ends. An input that
 * reaches the extra byte is too large. */
char *input_new_buffer(void);

/* Returns the file's text. The path "-" means standard input. Exits if the file cannot be read, or
 * is too large. */
slice input_read(const char *path);

#endif
