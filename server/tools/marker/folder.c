#include "tools/marker/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "text/message.h"

file_path path_in(const char *folder, const char *name)
{
    file_path path = {""};
    append(path.text, sizeof path, "%s/%s", folder, name);
    return path;
}

file_path path_last_part(const char *path)
{
    size_t end = strlen(path);
    while (end > 1 && path[end - 1] == '/')
        end--;
    size_t start = end;
    while (start > 0 && path[start - 1] != '/')
        start--;
    file_path part = {""};
    append(part.text, sizeof part, "%.*s", (int)(end - start), path + start);
    return part;
}

const char *folder_for_temporaries(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : P_tmpdir;
}

file_path folder_make(void)
{
    file_path name = path_in(folder_for_temporaries(), "nqueens-XXXXXX");
    file_path absolute;
    return mkdtemp(name.text) && realpath(name.text, absolute.text) ? absolute : (file_path){""};
}

bool folder_write_file(file_path path, slice text, mode_t mode)
{
    for (char *slash = strchr(path.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path.text, S_IRWXU); /* If the folder is still missing, open says so. */
        *slash = '/';
    }
    const int fd = open(path.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (fd < 0)
        return false;
    errno = ENOSPC; /* A short write sets no error of its own. */
    const bool is_written = write(fd, text.start, text.length) == (ssize_t)text.length;
    return close(fd) == 0 && is_written;
}

/* Opens a folder, or returns NULL. A submission may have taken away our permissions on the folder,
 * so this first restores them. The caller must know that `name` is not a symbolic link, because
 * fchmodat would follow the link. */
static DIR *open_folder(int parent, const char *name)
{
    if (faccessat(parent, name, R_OK | W_OK | X_OK, 0) != 0)
        fchmodat(parent, name, S_IRWXU, 0);
    const int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    return fd < 0 ? NULL : fdopendir(fd);
}

/* Returns the name of the next entry other than "." and "..", or NULL at the end. */
static const char *next_name(DIR *folder)
{
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            return entry->d_name;
    return NULL;
}

typedef struct {
    uint64_t bytes, entries;
} folder_size;

/* Adds all that lies beneath a folder to `size`. Returns false as soon as there are too many
 * entries or levels. */
static bool measure(int parent, const char *name, size_t depth, folder_size *size)
{
    DIR *folder = open_folder(parent, name);
    if (!folder)
        return true; /* The submission is still running, and has just removed the folder. */
    bool fits = depth <= MAX_FOLDER_DEPTH;
    for (const char *inner = next_name(folder); inner && fits; inner = next_name(folder)) {
        struct stat info = {0};
        fstatat(dirfd(folder), inner, &info, AT_SYMLINK_NOFOLLOW);
        size->bytes += (uint64_t)info.st_blocks * STAT_BLOCK_BYTES;
        size->entries++;
        fits = size->entries <= MAX_FOLDER_ENTRIES &&
               (!S_ISDIR(info.st_mode) || measure(dirfd(folder), inner, depth + 1, size));
    }
    closedir(folder);
    return fits;
}

bool folder_is_too_large(const char *path, uint64_t max_bytes)
{
    folder_size size = {0};
    return !measure(AT_FDCWD, path, 0, &size) || size.bytes > max_bytes;
}

uint64_t folder_free_bytes(const char *path)
{
    struct statvfs disk;
    if (statvfs(path, &disk) != 0 || disk.f_blocks == 0)
        return UINT64_MAX;
    return (uint64_t)disk.f_bavail * disk.f_frsize;
}

/* Removes the files and the empty folders that lie directly in `folder`. It stops at the first
 * entry that cannot be removed, and returns that entry's name, with errno set. Returns NULL if it
 * has removed them all. */
static const char *remove_entries(DIR *folder)
{
    for (const char *name = next_name(folder); name; name = next_name(folder))
        if (unlinkat(dirfd(folder), name, 0) != 0 &&
            unlinkat(dirfd(folder), name, AT_REMOVEDIR) != 0)
            return name;
    return NULL;
}

/* Empties the folder without recursion. The loop goes down into each inner folder that is not
 * empty, empties it, and comes back up through "..". It holds one folder open and builds no path,
 * so any depth will do. No process may still be writing in the folder. */
bool folder_clear(const char *path)
{
    size_t depth = 0;
    for (DIR *folder = open_folder(AT_FDCWD, path); folder;) {
        const char *remaining = remove_entries(folder);
        const bool is_done = !remaining && depth == 0;
        if (is_done || (remaining && errno != ENOTEMPTY)) {
            closedir(folder);
            return is_done;
        }
        DIR *next = open_folder(dirfd(folder), remaining ? remaining : "..");
        depth = remaining ? depth + 1 : depth - 1;
        closedir(folder);
        folder = next;
    }
    return false;
}

void folder_remove(const char *path)
{
    if (folder_clear(path))
        rmdir(path);
}
