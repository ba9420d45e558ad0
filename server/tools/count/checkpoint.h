/* A "checkpoint" is a file with the cursor of one count or part, from which a later run goes on.
 * docs/formats.md describes the file. */
#ifndef TOOLS_COUNT_CHECKPOINT_H
#define TOOLS_COUNT_CHECKPOINT_H

#include "tools/count/count_job.h"
#include "tools/count/safe_file.h"

typedef struct {
    unsigned n;
    nq_shard part;
    char cursor[NQ_CURSOR_SIZE];
    provenance made_by; /* This describes the work so far. */
} checkpoint;

/* Fills in `saved` and returns NULL, or else returns what is wrong, in words that follow the file's
 * name in a message. The text must be followed by a NUL. */
const char *checkpoint_parse(slice text, checkpoint *saved);

/* Start with all members 0. Saving and closing do nothing unless the file has been locked. */
typedef struct {
    lock_file lock;
    bool is_locked;
    bool is_failing; /* The last save failed, and the user has been told. */
} checkpoint_file;

/* Resumes a job of one part from the file, if the file exists. Unless the count is finished, it
 * also locks the file and saves once. Exits, and leaves the file as it is, if any of that fails. */
void checkpoint_open(checkpoint_file *file, const char *path, count_job *counting);

/* Saves the job's progress. Call it without the job's lock. A full disk is no reason to throw away
 * the work, so a failure is only a warning, and the next call tries again. */
void checkpoint_save(checkpoint_file *file, count_job *counting);

void checkpoint_close(const checkpoint_file *file);

#endif
