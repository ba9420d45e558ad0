#include "tools/count/part_file.h"

#include <errno.h>
#include <string.h>

#include "tools/cli/quit.h"
#include "tools/count/checkpoint.h"

/* Exits with a message for a text that is not the line of a part. */
_Noreturn static void refuse_foreign(const line_reader *reader, const char *path)
{
    checkpoint saved;
    const bool is_checkpoint = !checkpoint_parse((slice){reader->text, reader->length}, &saved);
    if (!is_checkpoint)
        quit(EXIT_FAILURE, "line %zu of %s is damaged, or is not the output of a part",
             reader->number, path);
    quit(EXIT_FAILURE,
         "%s is a checkpoint, and no output. Its count prints that when it is run again, "
         "with the same flags, as in: nqueens-count %u --part %s --checkpoint %s",
         path, saved.n, part_name_write(saved.part).text, path);
}

static description describe_line(const line_reader *reader, const char *path, nq_shard part)
{
    description words = {""};
    append(words.text, sizeof words, "part %s, in line %zu of %s,", part_name_write(part).text,
           reader->number, path);
    return words;
}

static void add_line(const line_reader *reader, const char *path, part_set *set)
{
    count_result result;
    line_verdict verdict = line_parse((slice){reader->text, reader->length}, &result);
    if (verdict == LINE_FOREIGN)
        refuse_foreign(reader, path);
    if (verdict == LINE_ALTERED)
        quit(EXIT_FAILURE, "%s was changed after it was counted: its check does not fit",
             describe_line(reader, path, result.part).text);
    if (result.complete && result.lacks_check && !set->allows_unchecked)
        quit(EXIT_FAILURE,
             "%s has no check, so it may have been changed, or be of another position; "
             "--unchecked takes it on trust",
             describe_line(reader, path, result.part).text);
    /* A stopped part is kept only if its line has a cursor and names its problem, as the lines of a
     * record do. */
    if (result.complete || (*result.cursor && !result.lacks_problem))
        part_set_add(set, &result, path);
    else
        complain("%s is unfinished, and is left out",
                 describe_line(reader, path, result.part).text);
}

static void warn_of_cut(const line_reader *reader, const char *path)
{
    complain("line %zu of %s is cut short, and is left out", reader->number, path);
}

size_t part_file_read(line_reader *reader, const char *path, part_set *set)
{
    size_t lines = 0;
    while (line_find_next(reader)) {
        if (reader->is_cut) {
            warn_of_cut(reader, path);
        } else {
            add_line(reader, path, set);
            lines++;
        }
    }
    if (ferror(reader->file))
        quit(EXIT_FAILURE, "cannot read %s: %s", path, strerror(errno));
    return lines;
}

void part_file_read_all(char **paths, size_t count, part_set *set)
{
    for (char **path = paths; path < paths + count; path++) {
        line_reader reader = {.file = fopen(strcmp(*path, "-") == 0 ? "/dev/stdin" : *path, "re")};
        if (!reader.file)
            quit(EXIT_FAILURE, "cannot read %s: %s", *path, strerror(errno));
        size_t lines = part_file_read(&reader, *path, set);
        (void)fclose(reader.file);
        if (reader.is_cut)
            warn_of_cut(&reader, *path);
        else if (!lines)
            complain("%s holds no output; its count may still be running", *path);
    }
    if (!set->count)
        quit(EXIT_FAILURE, "no finished part was found");
}
