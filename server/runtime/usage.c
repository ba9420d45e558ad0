#include "runtime/usage.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

usage usage_read(void)
{
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    usage u = {(double)clock() / CLOCKS_PER_SEC, .max_files = (double)files.rlim_cur};

    char line[256], *rest;
    FILE *pages = fopen("/proc/self/statm", "re");
    if (pages && fgets(line, sizeof line, pages)) {
        u.virtual_bytes = strtod(line, &rest) * getpagesize();
        u.resident_bytes = strtod(rest, NULL) * getpagesize();
    }
    if (pages)
        (void)fclose(pages);

    DIR *open = opendir("/proc/self/fd");
    for (const struct dirent *entry; open && (entry = readdir(open));)
        if (*entry->d_name != '.')
            u.open_files++;
    if (open)
        closedir(open);
    return u;
}
