#include "tools/marker/processes.h"

#include <dirent.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "text/message.h"
#include "tools/marker/folder.h"

static phrase proc_path(pid_t pid, const char *name)
{
    phrase path = {""};
    append(path.text, sizeof path, "/proc/%d/%s", pid, name);
    return path;
}

bool processes_can_be_listed(void)
{
    return access("/proc/thread-self/children", R_OK) == 0;
}

/* A process whose parent ends during the walk moves to another parent, and may be met twice. */
static void add_once(process_list *list, pid_t pid)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->ids[i] == pid)
            return;
    if (list->count < COUNT_OF(list->ids))
        list->ids[list->count++] = pid;
}

/* /proc lists children by the thread that forked them. Returns the parent's number of threads. */
static size_t add_children(process_list *list, pid_t parent)
{
    glob_t files = {0};
    glob(proc_path(parent, "task/*/children").text, GLOB_NOSORT, NULL, &files);
    const size_t thread_count = files.gl_pathc;
    for (size_t i = 0; i < thread_count; i++) {
        FILE *children = fopen(files.gl_pathv[i], "re");
        if (!children)
            continue;
        char digits[16];
        while (list->count < COUNT_OF(list->ids) && fscanf(children, "%15s", digits) == 1)
            add_once(list, (pid_t)strtol(digits, NULL, 10));
        (void)fclose(children);
    }
    globfree(&files);
    return thread_count;
}

process_list processes_list(void)
{
    process_list list = {0};
    add_children(&list, getpid());
    for (size_t i = 0; i < list.count; i++)
        list.thread_count += add_children(&list, list.ids[i]);
    return list;
}

/* Adds up, in bytes, a line such as "VmRSS: 1024 kB" from the named file of each process. */
static uint64_t total_of(const process_list *list, const char *name, const char *label)
{
    uint64_t kib = 0;
    for (size_t i = 0; i < list->count; i++) {
        FILE *file = fopen(proc_path(list->ids[i], name).text, "re");
        if (!file)
            continue;
        for (char line[128]; fgets(line, sizeof line, file);)
            if (strncmp(line, label, strlen(label)) == 0)
                kib += strtoull(line + strlen(label), NULL, 10);
        (void)fclose(file);
    }
    return kib << 10;
}

/* VmRSS is quick to read, but counts a page once for each process that shares it. Pss divides such
 * a page among the processes, and is slow to read. */
bool processes_exceed_memory(const process_list *list, uint64_t limit)
{
    return total_of(list, "status", "VmRSS:") > limit &&
           total_of(list, "smaps_rollup", "Pss:") > limit;
}

uint64_t processes_deleted_bytes(const process_list *list)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < list->count; i++) {
        DIR *descriptors = opendir(proc_path(list->ids[i], "fd").text);
        if (!descriptors)
            continue;
        for (struct dirent *entry = readdir(descriptors); entry; entry = readdir(descriptors)) {
            struct stat info;
            if (fstatat(dirfd(descriptors), entry->d_name, &info, 0) == 0 && info.st_nlink == 0)
                bytes += (uint64_t)info.st_blocks * STAT_BLOCK_BYTES;
        }
        closedir(descriptors);
    }
    return bytes;
}
