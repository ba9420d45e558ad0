/* Reads the parts in a file. The file may be a record, or whatever counts have printed. Each part
 * is one JSON object, called its "line", and the line's "check" is a checksum of its values: see
 * routes/count/line.h. */
#ifndef TOOLS_COUNT_PART_FILE_H
#define TOOLS_COUNT_PART_FILE_H

#include "routes/count/line.h"
#include "tools/count/part_set.h"

/* Adds the parts in the reader's file to the set, and returns the number of whole lines, that is,
 * those that are not cut short. Exits at a line that was altered, is not the line of a part, or
 * lacks a check that the set needs. Warns of a line that it leaves out. */
size_t part_file_read(line_reader *reader, const char *path, part_set *set);

/* Does the same for files by name, where "-" is standard input. Exits if they hold no part. */
void part_file_read_all(char **paths, size_t count, part_set *set);

#endif
