/* A "record" is a file that gains a line for each part that finishes or is stopped. A later run
 * skips the finished parts, and goes on with each stopped part from its latest line. */
#ifndef TOOLS_COUNT_RECORD_H
#define TOOLS_COUNT_RECORD_H

#include <stdio.h>
#include <sys/types.h>

#include "tools/count/count_job.h"
#include "tools/count/part_set.h"

/* Start with all members 0. Until record_open is called, the other functions do nothing. */
typedef struct {
    const char *path;
    FILE *file;
    off_t size;        /* The file had this size after our last write. */
    part_set recorded; /* The file had these parts when it was opened. */
    bool has_failed;   /* The file takes no more lines, and the user has been told. */
} record_file;

/* Opens or creates a record, locks it, and restarts the job without the work that the record has.
 * Exits, and leaves the file as it is, if the file is not a record of the job's count. */
void record_open(record_file *record, const char *path, count_job *counting);

/* Exits unless the job counts by the record's method. A cursor or a checkpoint can overrule the
 * method that record_open chose. */
void record_require_method(const record_file *record, const count_job *counting);

/* Appends a line for each result, and returns once the lines are on the disk. If they cannot be
 * written, or if another program has replaced or shortened the file, this says so and sets
 * `has_failed`. With a `count` of 0, it only checks the file. */
void record_append(record_file *record, const count_result *results, size_t count);

void record_close(record_file *record);

#endif
