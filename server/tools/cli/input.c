#include "tools/cli/input.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "tools/cli/quit.h"

/* The buffer is large, but only the pages that are written to take memory. */
char *input_new_buffer(void)
{
    char *buffer =
        mmap(NULL, MAX_INPUT_BYTES + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (buffer == MAP_FAILED)
        quit(EXIT_USAGE, "out of memory");
    return buffer;
}

slice input_read(const char *path)
{
    bool is_stdin = strcmp(path, "-") == 0;
    if (is_stdin && isatty(STDIN_FILENO))
        complain("reading from the terminal; end with Ctrl-D");
    FILE *file = is_stdin ? stdin : fopen(path, "re");
    const char *name = is_stdin ? "standard input" : path;
    char *text = input_new_buffer();
    size_t length = file ? fread(text, 1, MAX_INPUT_BYTES + 1, file) : 0;
    if (!file || ferror(file))
        quit(EXIT_USAGE, "cannot read %s: %s", name, strerror(errno));
    if (length > MAX_INPUT_BYTES)
        quit(EXIT_USAGE, "%s is larger than %d MiB", name, MAX_INPUT_MIB);
    if (!is_stdin)
        (void)fclose(file);
    return (slice){text, length};
}
