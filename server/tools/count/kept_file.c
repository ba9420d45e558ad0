#include "tools/count/kept_file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/cli/quit.h"

void require_plain_file(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        quit(EXIT_FAILURE, "%s is not a plain file, and so cannot keep a count", path);
}

void sync_directory_of(const char *path)
{
    char copy[PATH_MAX] = "";
    append(copy, sizeof copy, "%s", path);
    int directory = open(dirname(copy), O_RDONLY | O_CLOEXEC);
    if (directory >= 0) {
        fsync(directory);
        close(directory);
    }
}

void lock_open_file(int file, const char *path)
{
    bool locked = flock(file, LOCK_EX | LOCK_NB) == 0;
    if (!locked && errno == EWOULDBLOCK)
        quit(EXIT_FAILURE, "%s is in use by another count; it is left as it is", path);
    if (!locked) /* Some cluster file systems have no locks. */
        complain("cannot lock %s: %s; let no other count use it", path, strerror(errno));
}

static bool is_still_linked(int file)
{
    struct stat status;
    return fstat(file, &status) != 0 || status.st_nlink > 0;
}

void side_lock_take(side_lock *l, const char *path)
{
    *l = (side_lock){.lock = -1};
    if (!realpath(path, l->path)) {
        *l->path = '\0';
        append(l->path, sizeof l->path, "%s", path);
    }
    append(l->lock_path, sizeof l->lock_path, "%s.lock", l->path);
    do { /* An owner that ends removes its file, perhaps just after we opened it. */
        close(l->lock);
        l->lock = open(l->lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (l->lock < 0)
            quit(EXIT_FAILURE, "cannot write %s: %s", l->lock_path, strerror(errno));
        lock_open_file(l->lock, path);
    } while (!is_still_linked(l->lock));
}

void side_lock_release(const side_lock *l)
{
    unlink(l->lock_path);
    close(l->lock);
}
