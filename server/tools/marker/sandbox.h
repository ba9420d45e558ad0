/* The sandbox keeps a submission's build or run away from the rest of the machine. sandbox.c opens
 * with how it works. */
#ifndef TOOLS_MARKER_SANDBOX_H
#define TOOLS_MARKER_SANDBOX_H

#include <stdbool.h>
#include <stdint.h>

#include "tools/marker/landlock.h"

enum { ANSWER_FILENO = 3 }; /* A driver answers here. No higher descriptor stays open. */
enum { MAX_MEMORY_GIB = 2 };
#define MAX_MEMORY_BYTES ((uint64_t)MAX_MEMORY_GIB << 30)

typedef struct {
    bool is_confined; /* With --unconfined this is false, and only the limits on resources apply. */
    int landlock_version;
    uint64_t max_folder_bytes; /* A submission's temporary folder may hold this much. */
    file_access files;
} sandbox;

/* Sets the Landlock version, and tries the sandbox in a process that runs nothing. Exits with a
 * message that names --unconfined if the kernel cannot confine a submission. */
void sandbox_require(sandbox *box);

/* Keeps a folder unreadable, even if it lies inside the system or a toolchain. */
void sandbox_hide(sandbox *box, const char *folder);

/* Confines the calling process and all that it starts, for good. Call it just before exec.
 * `supervisor` is a socket to the supervisor, over which signal_guard_install may send a
 * descriptor. Returns false, with errno set, if any part fails, and the caller must then run
 * nothing. */
bool sandbox_enter(const sandbox *box, int supervisor);

#endif
