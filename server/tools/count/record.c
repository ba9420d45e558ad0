#include "tools/count/record.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "tools/cli/quit.h"
#include "tools/count/part_file.h"
#include "tools/count/safe_file.h"

/* A count goes on by the method of its record, unless the user has asked for a method. */
static void adopt_method(count_job *counting, const count_result *recorded, const char *path)
{
    count_result own = count_job_result(counting);
    if (counting->query.options.method == NQ_COUNT_AUTO && own.n == recorded->n) {
        counting->query.options.method = recorded->method;
        own.method = recorded->method;
    }
    const char *difference = parts_mismatch(recorded, &own);
    if (difference)
        quit(EXIT_FAILURE, "%s is the record of another %s; it is left as it is", path, difference);
}

static void skip_recorded_parts(count_job *counting, const part_set *recorded, const char *path)
{
    const size_t asked = counting->part_count;
    size_t left = 0;
    for (size_t i = 0; i < asked; i++)
        if (!part_set_find(recorded, counting->parts[i]))
            counting->parts[left++] = counting->parts[i];
    counting->part_count = left;
    if (left < asked)
        complain("%s has %zu of the %zu parts already", path, asked - left, asked);
}

/* Drops a last line that was cut short, and makes sure that the file ends with a newline. */
static bool repair_end(int file, const line_reader *reader)
{
    if (reader->is_cut && ftruncate(file, reader->start) != 0)
        return false;
    char last = '\n';
    off_t size = lseek(file, 0, SEEK_END);
    if (size != 0 && pread(file, &last, 1, size - 1) != 1)
        return false;
    return last == '\n' || write(file, "\n", 1) == 1;
}

FILE *record_open(const char *path, count_job *counting)
{
    require_plain_file(path);
    FILE *record = fopen(path, "a+e");
    if (!record)
        quit(EXIT_FAILURE, "cannot write %s: %s", path, strerror(errno));
    lock_open_file(fileno(record), path);
    rewind(record);
    part_set recorded = {0};
    line_reader reader = {.file = record};
    if (part_file_read(&reader, path, &recorded) == 0 && reader.has_other_text)
        quit(EXIT_FAILURE, "%s is no record; it is left as it is", path);
    if (recorded.count)
        adopt_method(counting, &recorded.first, path);
    skip_recorded_parts(counting, &recorded, path);
    part_set_free(&recorded);

    if (!repair_end(fileno(record), &reader))
        quit(EXIT_FAILURE, "cannot write %s: %s", path, strerror(errno));
    sync_directory_of(path);
    count_job_start(counting);
    return record;
}

bool record_append(FILE *record, const count_result *results, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!json_write(line_to_json(&results[i]), record))
            return false;
    return fflush(record) == 0 && fdatasync(fileno(record)) == 0;
}
