/* The precautions with which a checkpoint and a record keep days of work safe in a file. */
#ifndef TOOLS_COUNT_SAFE_FILE_H
#define TOOLS_COUNT_SAFE_FILE_H

#include <limits.h>
#include <stdbool.h>

/* Exits if the path names something other than a plain file. Opening a pipe could block, and saving
 * could replace a device. */
void require_plain_file(const char *path);

/* If the command was started with standard output or standard error closed, the next file to be
 * opened would get that descriptor, and messages would be printed into the record. This gives each
 * closed descriptor a file that refuses every write. */
void occupy_closed_outputs(void);

/* Makes the file's name survive a power cut, as far as the file system allows. */
void sync_directory_of(const char *path);

/* Gives a file new text, wholly or not at all. On failure it returns false, with errno set. */
bool replace_file(const char *path, const char *text);

/* Locks a file, or exits if another process has the lock. Linux releases the lock however this
 * process ends. The path is only for messages. */
void lock_open_file(int file, const char *path);

/* A lock on FILE itself would be lost when replace_file puts a new file in its place. So we lock a
 * second file, FILE.lock. */
typedef struct {
    char path[PATH_MAX]; /* This is the path of FILE, with symbolic links resolved. */
    char lock_path[PATH_MAX + sizeof ".lock"];
    int descriptor;
} lock_file;

/* Exits if another process has the lock, or if FILE.lock cannot be made. */
void lock_file_take(lock_file *lock, const char *path);
void lock_file_release(const lock_file *lock);

#endif
