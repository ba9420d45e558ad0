#include "tools/cli/quit.h"

#include <errno.h>

static void print_message(sentence message)
{
    (void)fprintf(stderr, "%s: %s\n", program_invocation_short_name, message.text);
}

void complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message(sentence_of(format, arguments));
    va_end(arguments);
}

void quit(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message(sentence_of(format, arguments));
    va_end(arguments);
    exit(status);
}

void *allocated_or_quit(void *memory)
{
    if (!memory)
        quit(EXIT_FAILURE, "out of memory");
    return memory;
}

void *resize_or_quit(void *memory, size_t count, size_t size)
{
    return allocated_or_quit(reallocarray(memory, count + 1, size));
}

void *zeroed_or_quit(size_t count, size_t size)
{
    return allocated_or_quit(calloc(count + 1, size));
}
