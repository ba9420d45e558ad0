/* Limits the files that a process may open, with the kernel's Landlock. */
#ifndef TOOLS_MARKER_LANDLOCK_H
#define TOOLS_MARKER_LANDLOCK_H

#include <stdbool.h>

#include "tools/marker/string_list.h"

/* From this version on, which came with Linux 6.12, Landlock also keeps signals inside the
 * sandbox. */
enum { LANDLOCK_VERSION_WITH_SIGNALS = 6 };

/* A process may always read the system's programs and libraries. This says what else it may do. */
typedef struct {
    string_list toolchain; /* It may read these paths. */
    /* It may not read these folders, even where they lie inside the system or the toolchain. Their
     * paths are absolute, and have no links in them. */
    string_list hidden;
    const char *readable, *writable; /* These are its own folders. Either may be NULL. */
} file_access;

/* Returns the version of the kernel's Landlock, or -1 with errno set if there is none. */
int landlock_version(void);

/* Restricts the calling process. Returns false, with errno set, on failure. */
bool landlock_restrict(const file_access *access, int version);

#endif
