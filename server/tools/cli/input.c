#include "tools/cli/input.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "tools/cli/quit.h"

/* Only the pages that are written to take memory. */
char *input_new_buffer(void)
{
    char *room =
        mmap(NULL, MAX_INPUT_BYTES + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (room == MAP_FAILED)
        quit(EXIT_USAGE, "out of memory");
    return room;
}

slice input_read(const char *path)
{
    bool is_standard = strcmp(path, "-") == 0;
    if (is_standard && isatty(STDIN_FILENO))
        complain("reading from the terminal; end with Ctrl-D");
    FILE *file = is_standard ? stdin : fopen(path, "re");
    path = is_standard ? "standard input" : path;
    char *text = input_new_buffer();
    size_t length = file ? fread(text, 1, MAX_INPUT_BYTES + 1, file) : 0;
    if (!file || ferror(file))
        quit(EXIT_USAGE, "cannot read %s: %s", path, strerror(errno));
    if (length > MAX_INPUT_BYTES)
        quit(EXIT_USAGE, "%s is larger than %d MiB", path, MAX_INPUT_MIB);
    if (!is_standard)
        (void)fclose(file);
    return (slice){text, length};
}
