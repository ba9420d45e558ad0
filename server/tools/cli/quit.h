#ifndef TOOLS_CLI_QUIT_H
#define TOOLS_CLI_QUIT_H

#include <stdlib.h>

#include "text/message.h"

enum { EXIT_USAGE = 2, EXIT_UNFINISHED = 3 };

/* Prints one line, after the program's name, on standard error. */
PRINTF_LIKE(1, 2) void complain(const char *format, ...);

/* The same, and then exits with that status. */
PRINTF_LIKE(2, 3) _Noreturn void quit(int status, const char *format, ...);

/* As realloc, for an array. Exits when out of memory. */
void *resize_or_quit(void *memory, size_t count, size_t size);
void *zeroed_or_quit(size_t count, size_t size);

#endif
