/* A file that gains a line for each part that is finished. */
#ifndef TOOLS_COUNT_RECORD_H
#define TOOLS_COUNT_RECORD_H

#include "tools/count/outputs.h"

typedef struct {
    const char *path;
    FILE *file;
    part_set parts; /* That it had when it was opened. */
    off_t cut_at;
} record;

/* Makes, locks and reads the file, but changes nothing in it. Exits if it is no record. */
void record_open(record *r, const char *path);

/* Drops a last line that was cut short. Call it before appending. */
bool record_mend(const record *r);

/* Returns once the lines are on the disk. On failure, both return false with errno set. */
bool record_append(const record *r, const count_result *results, size_t count);

void record_close(record *r);

#endif
