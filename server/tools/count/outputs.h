/* Finds the lines of parts in a file: a record, or whatever counts have printed. */
#ifndef TOOLS_COUNT_OUTPUTS_H
#define TOOLS_COUNT_OUTPUTS_H

#include <sys/types.h>

#include "tools/count/part_set.h"

typedef struct {
    size_t lines;
    bool has_other_text;
    off_t cut_at; /* Where a last line starts that is cut short; else -1. */
} outputs_found;

/* Exits at a line that is altered, or is none of a part. Warns of one that is unfinished. */
outputs_found outputs_read(FILE *file, const char *path, part_set *set);

/* The same, for files by name, of which "-" is standard input. Exits if they hold no part. */
void outputs_read_all(char **paths, size_t count, part_set *set);

#endif
