/* Reports errors on standard error, and ends a command that cannot go on. */
#ifndef TOOLS_CLI_QUIT_H
#define TOOLS_CLI_QUIT_H

#include <stdlib.h>

#include "text/message.h"

/* EXIT_USAGE is for a bad argument or unreadable input. EXIT_UNFINISHED is for a command that
 * stopped before the end, or could not write. */
enum { EXIT_USAGE = 2, EXIT_UNFINISHED = 3 };

/* Prints one line, after the program's name, on standard error. */
PRINTF_LIKE(1, 2) void complain(const char *format, ...);

/* Prints a line as complain does, and exits with the status. */
PRINTF_LIKE(2, 3) _Noreturn void quit(int status, const char *format, ...);

/* Returns the result of an allocation, or exits if that result is NULL. */
void *allocated_or_quit(void *memory);

/* These work as reallocarray and calloc do, but exit when out of memory. They allocate one spare
 * item, so that a count of 0 does not look like a failure. */
void *resize_or_quit(void *memory, size_t count, size_t size);
void *zeroed_or_quit(size_t count, size_t size);

#endif
