#include "runtime/host.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/utsname.h>

#include "text/message.h"

/* Reads one or two numbers from a cgroup's file. Returns false if the file sets no limit: it is
 * missing, or holds "max" or -1. */
static bool read_numbers(const char *directory, const char *name, uint64_t numbers[2])
{
    char path[PATH_MAX] = "", line[64] = "";
    append(path, sizeof path, "%s/%s", directory, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    bool limited = fgets(line, sizeof line, file) && line[0] >= '1' && line[0] <= '9';
    (void)fclose(file);
    char *rest;
    numbers[0] = strtoull(line, &rest, 10);
    numbers[1] = strtoull(rest, NULL, 10);
    return limited;
}

/* Here and in memory_limit, the first file is that of cgroups version 2, and the rest of version 1.
 */
static uint64_t cpu_quota(const char *directory)
{
    uint64_t quota[2], period[2];
    if (read_numbers(directory, "cpu.max", quota) && quota[1])
        return (quota[0] + quota[1] - 1) / quota[1];
    if (read_numbers(directory, "cpu.cfs_quota_us", quota) &&
        read_numbers(directory, "cpu.cfs_period_us", period))
        return (quota[0] + period[0] - 1) / period[0];
    return UINT64_MAX;
}

static uint64_t memory_limit(const char *directory)
{
    uint64_t bytes[2];
    bool limited = read_numbers(directory, "memory.max", bytes) ||
                   read_numbers(directory, "memory.limit_in_bytes", bytes);
    return limited ? bytes[0] : UINT64_MAX;
}

/* A limit may sit on any of the process's cgroups or their ancestors. Each line of the list is
 * "id:controllers:path", and the controllers, empty in version 2, name the mount. */
static uint64_t tightest_limit(const char *root, uint64_t (*limit_in)(const char *directory))
{
    uint64_t tightest = UINT64_MAX;
    char line[PATH_MAX] = "";
    append(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *list = fopen(line, "re");
    if (!list)
        return tightest;
    while (fgets(line, sizeof line, list)) {
        char *rest = line, directory[PATH_MAX] = "";
        (void)strsep(&rest, ":");
        const char *controllers = strsep(&rest, ":");
        if (!rest)
            continue;
        append(directory, sizeof directory, "%s/sys/fs/cgroup/%s", root, controllers);
        char *mount_end = directory + strlen(directory);
        append(directory, sizeof directory, "%s/", strsep(&rest, "\n"));
        for (char *slash = strrchr(mount_end, '/'); slash; slash = strrchr(mount_end, '/')) {
            *slash = '\0';
            tightest = smaller(tightest, limit_in(directory));
        }
    }
    (void)fclose(list);
    return tightest;
}

unsigned host_cpus(const char *root)
{
    cpu_set_t allowed;
    unsigned cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                        ? (unsigned)CPU_COUNT(&allowed)
                        : CPU_SETSIZE;
    return (unsigned)smaller(cpus, tightest_limit(root, cpu_quota));
}

uint64_t host_memory_limit(const char *root)
{
    return tightest_limit(root, memory_limit);
}

/* Reads a field from a file of /proc whose lines are "field: value". `value` must be empty, and
 * stays so if there is no such field. */
static void read_field(const char *root, const char *name, const char *field, char *value,
                       size_t size)
{
    char line[PATH_MAX] = "";
    append(line, sizeof line, "%s/proc/%s", root, name);
    FILE *file = fopen(line, "re");
    while (file && !*value && fgets(line, sizeof line, file)) {
        const char *colon = strstr(line, ": ");
        if (colon && strncmp(line, field, strlen(field)) == 0)
            append(value, size, "%.*s", (int)strcspn(colon + 2, "\n"), colon + 2);
    }
    if (file)
        (void)fclose(file);
}

uint64_t host_memory_available(const char *root)
{
    char kibibytes[32] = "";
    read_field(root, "meminfo", "MemAvailable", kibibytes, sizeof kibibytes);
    return smaller(host_memory_limit(root),
                   *kibibytes ? strtoull(kibibytes, NULL, 10) << 10 : UINT64_MAX);
}

uint64_t host_address_space(void)
{
    struct rlimit all = {RLIM_INFINITY, RLIM_INFINITY}, data = all;
    getrlimit(RLIMIT_AS, &all);
    getrlimit(RLIMIT_DATA, &data);
    return smaller(all.rlim_cur, data.rlim_cur);
}

/* Linux names the model only on some architectures. */
void host_processor(char *name, size_t size)
{
    *name = '\0';
    read_field("", "cpuinfo", "model name", name, size);
    struct utsname system;
    if (!*name && uname(&system) == 0)
        append(name, size, "%s", system.machine);
}

uint64_t host_raise_file_limit(void)
{
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    struct rlimit raised = {files.rlim_max, files.rlim_max};
    return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : files.rlim_cur;
}
