/* A "record" is a file that gains a line for each finished part. A later run skips those parts. */
#ifndef TOOLS_COUNT_RECORD_H
#define TOOLS_COUNT_RECORD_H

#include <stdio.h>

#include "tools/count/count_job.h"

/* Opens or creates a record, locks it, and restarts the job without the parts that the record has.
 * Exits, and leaves the file as it is, if the file is not a record of the job's count. */
FILE *record_open(const char *path, count_job *counting);

/* Returns once the lines are on the disk. On failure it returns false, with errno set. */
bool record_append(FILE *record, const count_result *results, size_t count);

#endif
