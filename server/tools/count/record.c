#include "tools/count/record.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "tools/cli/quit.h"
#include "tools/count/kept_file.h"

void record_open(record *r, const char *path)
{
    require_plain_file(path);
    *r = (record){path, .file = fopen(path, "a+e")};
    if (!r->file)
        quit(EXIT_FAILURE, "cannot write %s: %s", path, strerror(errno));
    lock_open_file(fileno(r->file), path);
    rewind(r->file);
    outputs_found found = outputs_read(r->file, path, &r->parts);
    if (found.has_other_text && !found.lines)
        quit(EXIT_FAILURE, "%s is no record; it is left as it is", path);
    r->cut_at = found.cut_at;
}

bool record_mend(const record *r)
{
    int file = fileno(r->file);
    if (r->cut_at >= 0 && ftruncate(file, r->cut_at) != 0)
        return false;
    sync_directory_of(r->path);
    char last = '\n';
    off_t size = lseek(file, 0, SEEK_END);
    return (!size || pread(file, &last, 1, size - 1) == 1) &&
           (last == '\n' || write(file, "\n", 1) == 1);
}

bool record_append(const record *r, const count_result *results, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!json_write(count_to_json(&results[i]), r->file))
            return false;
    return fflush(r->file) == 0 && fdatasync(fileno(r->file)) == 0;
}

void record_close(record *r)
{
    if (r->file)
        (void)fclose(r->file);
    part_set_free(&r->parts);
}
