/* Reads the finished parts in a file. The file may be a record, or whatever counts have printed. */
#ifndef TOOLS_COUNT_PART_FILE_H
#define TOOLS_COUNT_PART_FILE_H

#include <stdio.h>
#include <sys/types.h>

#include "tools/count/part_set.h"

typedef struct {
    size_t lines;        /* The file has this many lines that are not cut short. */
    bool has_other_text; /* The file has text that belongs to no line. */
    off_t cut_at;        /* If the last line is cut short, it starts here. Otherwise this is -1. */
} part_file_summary;

/* Adds the file's parts to the set. Exits at a line that was altered, or is not the line of a part.
 * Warns of a line that is unfinished, and leaves that line out. */
part_file_summary part_file_read(FILE *file, const char *path, part_set *set);

/* Does the same for files by name, where "-" is standard input. Exits if they hold no part. */
void part_file_read_all(char **paths, size_t count, part_set *set);

#endif
