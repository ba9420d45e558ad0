/* Makes, measures and removes the temporary folder of a "submission", which is a student's program
 * that `nqueens grade` runs. The program may leave anything there, so no function here follows a
 * link, or is stopped by a folder's mode or depth. */
#ifndef TOOLS_MARKER_FOLDER_H
#define TOOLS_MARKER_FOLDER_H

#include <limits.h>
#include <sys/types.h>

#include "text/slice.h"

/* A submission's run is ended if its folder exceeds one of these limits. */
enum { MAX_FOLDER_MIB = 64, MAX_FOLDER_ENTRIES = 5000, MAX_FOLDER_DEPTH = 50 };
enum { STAT_BLOCK_BYTES = 512 }; /* This is the unit of st_blocks. */

/* A path wraps an array so that a function can return it. */
typedef struct {
    char text[PATH_MAX];
} file_path;

/* Returns "folder/name". */
file_path path_in(const char *folder, const char *name);

/* Returns the last part of a path: "ann" for "homework/ann/". */
file_path path_last_part(const char *path);

/* Returns the folder in which temporary folders are made: $TMPDIR, or else /tmp. */
const char *folder_for_temporaries(void);

/* Makes a temporary folder, and returns its absolute path; or "", with errno set, on failure. */
file_path folder_make(void);

/* Writes a new file, and makes the folders on the way to it. Returns false, with errno set, on
 * failure. */
bool folder_write_file(file_path path, slice text, mode_t mode);

/* Returns whether the folder takes more than `max_bytes`, or has too many entries or levels. */
bool folder_is_too_large(const char *path, uint64_t max_bytes);

/* Returns the bytes that are free on the folder's disk, or UINT64_MAX if the disk does not say. */
uint64_t folder_free_bytes(const char *path);

/* Removes all that the folder holds. Returns false, with errno set, on failure. */
bool folder_clear(const char *path);

void folder_remove(const char *path);

#endif
