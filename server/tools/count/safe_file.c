#include "tools/count/safe_file.h"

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

/* open() returns the lowest free descriptor, so standard input must be filled first. */
void occupy_closed_outputs(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            (void)open("/dev/null", O_RDONLY);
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

static bool write_new_file(const char *path, const char *text)
{
    unlink(path); /* A run that was killed may have left such a file. */
    FILE *file = fopen(path, "wxe");
    if (!file)
        return false;
    bool is_written = fputs(text, file) >= 0 && fflush(file) == 0 && fsync(fileno(file)) == 0;
    return fclose(file) == 0 && is_written;
}

bool replace_file(const char *path, const char *text)
{
    char draft[PATH_MAX + sizeof ".tmp"] = "";
    append(draft, sizeof draft, "%s.tmp", path);
    if (write_new_file(draft, text) && rename(draft, path) == 0) {
        sync_directory_of(path);
        return true;
    }
    int cause = errno;
    unlink(draft);
    errno = cause;
    return false;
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

void lock_file_take(lock_file *lock, const char *path)
{
    *lock = (lock_file){.descriptor = -1};
    if (!realpath(path, lock->path)) { /* FILE need not exist yet. */
        *lock->path = '\0';
        append(lock->path, sizeof lock->path, "%s", path);
    }
    append(lock->lock_path, sizeof lock->lock_path, "%s.lock", lock->path);
    /* The process that holds the lock removes FILE.lock as it ends. If that was just after we
     * opened the file, our lock keeps nobody out, and we try again. */
    do {
        close(lock->descriptor);
        lock->descriptor = open(lock->lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (lock->descriptor < 0)
            quit(EXIT_FAILURE, "cannot write %s: %s", lock->lock_path, strerror(errno));
        lock_open_file(lock->descriptor, path);
    } while (!is_still_linked(lock->descriptor));
}

void lock_file_release(const lock_file *lock)
{
    unlink(lock->lock_path);
    close(lock->descriptor);
}
