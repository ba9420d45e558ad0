#include "tools/count/record.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/cli/quit.h"
#include "tools/count/part_file.h"
#include "tools/count/safe_file.h"

/* Gives the job the method of the record, unless the user has asked for a method. Exits if the
 * record is of another count. */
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
    if (asked == 1 && !left)
        complain("%s has this part already", path);
    else if (left < asked)
        complain("%s has %zu of the %zu parts already", path, asked - left, asked);
}

/* Tells the job where the stopped parts go on, and which recorded parts came from a GPU. */
static void pass_on_earlier_work(count_job *counting, part_set *recorded)
{
    size_t unfinished = 0;
    for (size_t i = 0; i < recorded->stopped_count; i++) {
        const count_result line = recorded->stopped[i];
        if (part_set_find(recorded, line.part))
            continue;
        recorded->stopped[unfinished++] = line;
        if (*line.made_by.names[BY_GPU])
            gpu_parts_add(&counting->on_gpus, line.part);
        if (part_names_are_equal(line.part, counting->query.options.part))
            counting->query.options.cursor = NULL; /* The record overrules --cursor. */
    }
    recorded->stopped_count = unfinished;
    counting->stopped = recorded->stopped;
    counting->stopped_count = unfinished;
    for (size_t i = 0; i < recorded->count; i++)
        if (recorded->parts[i].used_gpu)
            gpu_parts_add(&counting->on_gpus, recorded->parts[i].name);
}

/* Returns whether the byte at this offset is the first of a line of text. */
static bool is_at_line_start(int file, off_t offset)
{
    char before = '\n';
    return offset == 0 || (pread(file, &before, 1, offset - 1) == 1 && before == '\n');
}

/* Returns whether the file ends in the unfinished line of a count that was killed while writing.
 * That text starts a line, begins as our lines for this n do, and has no newline. Any other text
 * may be the user's own, and must stay. */
static bool ends_in_our_cut_line(int file, const line_reader *reader, unsigned n)
{
    phrase opening = {""};
    append(opening.text, sizeof opening, "{\"n\":%u,\"part\":\"", n);
    const size_t compared = smaller(reader->length, strlen(opening.text));
    return reader->is_cut && is_at_line_start(file, reader->start) &&
           memcmp(reader->text, opening.text, compared) == 0 &&
           !memchr(reader->text, '\n', reader->length);
}

/* Drops our own last line if it was cut short, and makes sure that the file ends with a newline. */
static bool repair_end(int file, const line_reader *reader, unsigned n)
{
    if (ends_in_our_cut_line(file, reader, n) && ftruncate(file, reader->start) != 0)
        return false;
    return is_at_line_start(file, lseek(file, 0, SEEK_END)) || write(file, "\n", 1) == 1;
}

void record_open(record_file *record, const char *path, count_job *counting)
{
    require_plain_file(path);
    *record = (record_file){path, fopen(path, "a+e"), .recorded.allows_unchecked = true};
    if (!record->file)
        quit(EXIT_FAILURE, "cannot write %s: %s", path, strerror(errno));
    const int file = fileno(record->file);
    lock_open_file(file, path);
    rewind(record->file);
    line_reader reader = {.file = record->file};
    /* A file with text but no line of a part is some other file, which we must not append to. */
    if (part_file_read(&reader, path, &record->recorded) == 0 && reader.has_other_text)
        quit(EXIT_FAILURE, "%s is no record; it is left as it is", path);
    if (record->recorded.first.n)
        adopt_method(counting, &record->recorded.first, path);
    skip_recorded_parts(counting, &record->recorded, path);
    pass_on_earlier_work(counting, &record->recorded);

    if (!repair_end(file, &reader, counting->query.problem.n))
        quit(EXIT_FAILURE, "cannot write %s: %s", path, strerror(errno));
    record->size = lseek(file, 0, SEEK_END);
    sync_directory_of(path);
    count_job_start(counting);
}

void record_require_method(const record_file *record, const count_job *counting)
{
    const count_result *recorded = &record->recorded.first;
    if (recorded->n && counting->part_count && counting->method != recorded->method)
        quit(EXIT_FAILURE,
             "%s is a record by %s, but the checkpoint or cursor is by %s; it is left as it is",
             record->path, count_method_names[recorded->method],
             count_method_names[counting->method]);
}

static bool write_lines(FILE *file, const count_result *results, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!json_write(line_to_json(&results[i]), file))
            return false;
    return fflush(file) == 0 && fdatasync(fileno(file)) == 0;
}

/* Returns whether the path still names our file, with all that we wrote. `sed -i` and many editors
 * put a new file in its place, and our lines would go on into a file that has no name. */
static bool is_intact(const record_file *record)
{
    struct stat ours, named;
    return fstat(fileno(record->file), &ours) == 0 && stat(record->path, &named) == 0 &&
           ours.st_dev == named.st_dev && ours.st_ino == named.st_ino &&
           ours.st_size >= record->size;
}

void record_append(record_file *record, const count_result *results, size_t count)
{
    if (!record->file || record->has_failed)
        return;
    /* We check before writing as well as after, because our new lines could bring a shortened file
     * back to its old size. */
    const bool was_intact = is_intact(record);
    if (was_intact && count && !write_lines(record->file, results, count)) {
        complain("cannot write %s: %s", record->path, strerror(errno));
        record->has_failed = true;
    } else if (!was_intact || !is_intact(record)) {
        complain("%s was replaced, removed or shortened during the count, and may lack parts; "
                 "run the same command again",
                 record->path);
        record->has_failed = true;
    }
    record->size = lseek(fileno(record->file), 0, SEEK_END);
}

void record_close(record_file *record)
{
    if (record->file)
        (void)fclose(record->file);
    part_set_free(&record->recorded);
}
