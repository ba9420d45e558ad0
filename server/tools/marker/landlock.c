/* How it works. Landlock refuses all that no rule allows, and a rule covers a folder with
 * everything beneath it. No rule can take a right away. So if the homework lies in
 * /usr/share/course, there is no rule for /usr/share, but one for each of its other entries.
 *
 * Only the rights of Landlock's first version are used, so files are treated alike on every kernel.
 * Later versions can also restrict truncation, ioctl and the network, but here seccomp.c refuses
 * those calls instead. In every version, a confined process can neither trace a process outside the
 * sandbox, nor read the memory or environment of that process. */
#include "tools/marker/landlock.h"

#include <dirent.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <linux/landlock.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "text/message.h"

/* Headers before Linux 6.12 lack the last member of landlock_ruleset_attr, and its flag. An older
 * kernel accepts the longer struct, as long as the members that it does not know are 0. */
typedef struct {
    uint64_t handled_access_fs, handled_access_net, scoped;
} ruleset_attributes;
enum { SCOPE_SIGNAL = 1 << 1 };

/* ALL_RIGHTS has every right of the first version, of which MAKE_SYM is the highest bit.
 * FILE_RIGHTS are those that Landlock accepts in a rule for a single file.
 *
 * WRITE makes only plain files and folders. So the supervisor, which measures and empties the
 * folder with the user's rights, never meets a link, a named pipe or a device there. */
enum {
    ALL_RIGHTS = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1,
    READ = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR | LANDLOCK_ACCESS_FS_EXECUTE,
    WRITE = LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_MAKE_REG |
            LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE |
            LANDLOCK_ACCESS_FS_REMOVE_DIR,
    FILE_RIGHTS =
        LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_EXECUTE,
};

/* Most of /etc and /proc is left out. Root could read passwords and keys in /etc, and anyone could
 * read the command lines of other processes in /proc. */
/* clang-format off */
static const char *const system_patterns[] = {
    "/bin", "/lib", "/lib64", "/nix/store",
    "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/include", "/usr/share",
    "/usr/local/bin", "/usr/local/lib", "/usr/local/lib64", "/usr/local/libexec",
    "/usr/local/include", "/usr/local/share",
    "/etc/ld.so.cache", "/etc/ld-musl-*", "/etc/localtime", "/etc/timezone", "/etc/os-release",
    "/etc/java*", "/etc/python*", "/etc/matplotlibrc", "/etc/fonts",
    "/etc/ssl/openssl.cnf", "/etc/crypto-policies",
    "/dev/zero", "/dev/random", "/dev/urandom",
    "/proc/self", "/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu",
};
/* clang-format on */

int landlock_version(void)
{
    return (int)syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

/* Adds a rule for a file or a folder. Returns false on failure, and for a symbolic link, since a
 * rule must name the target of the link. */
static bool add_rule(int ruleset, const char *path, uint64_t rights)
{
    const int fd = open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC);
    if (fd < 0)
        return false;
    struct stat info;
    bool is_added = fstat(fd, &info) == 0 && !S_ISLNK(info.st_mode);
    if (is_added) {
        const struct landlock_path_beneath_attr rule = {
            S_ISDIR(info.st_mode) ? rights : rights & FILE_RIGHTS, fd};
        is_added =
            syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
    }
    close(fd);
    return is_added;
}

/* Returns whether any of the paths lies beneath the folder. */
static bool holds_any(const char *folder, const string_list *paths)
{
    const size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    for (size_t i = 0; i < paths->count; i++)
        if (strncmp(paths->items[i], folder, length) == 0 && paths->items[i][length] == '/')
            return true;
    return false;
}

/* Lets a path be read, except for the hidden folders in it. A rule that fails only allows less. */
static void allow_except_hidden(int ruleset, const char *path, const string_list *hidden)
{
    if (string_list_has(hidden, path))
        return;
    if (!holds_any(path, hidden)) {
        add_rule(ruleset, path, READ);
        return;
    }
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        char inner[PATH_MAX] = "";
        append(inner, sizeof inner, "%s/%s", strcmp(path, "/") == 0 ? "" : path, entry->d_name);
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            allow_except_hidden(ruleset, inner, hidden);
    }
    closedir(folder);
}

static void allow_reading(int ruleset, char *const *paths, size_t count, const string_list *hidden)
{
    for (size_t i = 0; i < count; i++) {
        char resolved[PATH_MAX];
        if (realpath(paths[i], resolved))
            allow_except_hidden(ruleset, resolved, hidden);
    }
}

bool landlock_restrict(const file_access *access, int version)
{
    const ruleset_attributes attributes = {
        ALL_RIGHTS, .scoped = version >= LANDLOCK_VERSION_WITH_SIGNALS ? SCOPE_SIGNAL : 0};
    const int ruleset =
        (int)syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0);
    if (ruleset < 0)
        return false;
    for (size_t i = 0; i < COUNT_OF(system_patterns); i++) {
        glob_t matches = {0};
        glob(system_patterns[i], GLOB_NOSORT, NULL, &matches);
        allow_reading(ruleset, matches.gl_pathv, matches.gl_pathc, &access->hidden);
        globfree(&matches);
    }
    allow_reading(ruleset, access->toolchain.items, access->toolchain.count, &access->hidden);
    /* The ruleset's descriptor closes itself at exec. */
    return add_rule(ruleset, "/dev/null", READ | WRITE) &&
           (!access->readable || add_rule(ruleset, access->readable, READ)) &&
           (!access->writable || add_rule(ruleset, access->writable, READ | WRITE)) &&
           syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
}
