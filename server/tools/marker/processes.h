/* Finds the descendants of the calling process in /proc, and measures what they use. */
#ifndef TOOLS_MARKER_PROCESSES_H
#define TOOLS_MARKER_PROCESSES_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

enum { MAX_PROCESSES = 200, MAX_THREADS = 2000 }; /* These are the limits of one run. */

typedef struct {
    /* The list has room to show that the limit is exceeded, but must end even if processes keep
     * forking. */
    pid_t ids[4 * MAX_PROCESSES];
    size_t count, thread_count;
} process_list;

/* Returns whether /proc is there, and lists the children of a process. */
bool processes_can_be_listed(void);

process_list processes_list(void);

/* Returns whether the processes together have more than `limit` bytes in memory. */
bool processes_exceed_memory(const process_list *list, uint64_t limit);

/* Returns the disk space of files that the processes have deleted, but still hold open. */
uint64_t processes_deleted_bytes(const process_list *list);

#endif
