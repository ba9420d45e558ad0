/* What a checkpoint and a record both need of their files. */
#ifndef TOOLS_COUNT_KEPT_FILE_H
#define TOOLS_COUNT_KEPT_FILE_H

#include <limits.h>

/* Exits if the path names something other than a plain file, which could block or be replaced. */
void require_plain_file(const char *path);

/* Makes a new name survive a power cut. */
void sync_directory_of(const char *path);

/* Exits if another process has the lock. The kernel lifts it however this one ends. */
void lock_open_file(int file, const char *path);

/* A lock on FILE.lock, for a file that cannot hold one since each save replaces it. */
typedef struct {
    char path[PATH_MAX]; /* Of the file, past any symbolic link. */
    char lock_path[PATH_MAX + sizeof ".lock"];
    int lock;
} side_lock;

void side_lock_take(side_lock *l, const char *path);
void side_lock_release(const side_lock *l);

#endif
