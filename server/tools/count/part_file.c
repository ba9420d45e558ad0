#include "tools/count/part_file.h"

#include <errno.h>
#include <string.h>

#include "tools/cli/quit.h"
#include "tools/count/checkpoint.h"

/* Exits with a message for a text that is not the line of a part. */
_Noreturn static void refuse_foreign(slice text, const char *path)
{
    checkpoint saved;
    if (checkpoint_parse(text, &saved))
        quit(EXIT_FAILURE, "%s is damaged, or is not the output of a part or a shard", path);
    quit(EXIT_FAILURE,
         "%s is a checkpoint, and no output. Its count prints that when it is run again, "
         "with the same flags, as in: nqueens-count %u --part %s --checkpoint %s",
         path, saved.n, shard_write(saved.shard).text, path);
}

static void add_line(slice text, const char *path, part_set *set)
{
    count_result result;
    line_verdict verdict = line_parse(text, &result);
    if (verdict == LINE_FOREIGN)
        refuse_foreign(text, path);
    const char *noun = division_names[result.divided];
    if (verdict == LINE_ALTERED)
        quit(EXIT_FAILURE, "%s %s, in %s, was changed after it was counted: its check does not fit",
             noun, shard_write(result.part).text, path);
    if (result.complete)
        part_set_add(set, &result, path);
    else
        complain("a line of %s %s, in %s, is unfinished, and is left out", noun,
                 shard_write(result.part).text, path);
}

size_t part_file_read(line_reader *reader, const char *path, part_set *set)
{
    size_t lines = 0;
    while (line_find_next(reader)) {
        if (reader->is_cut) {
            complain("a line in %s is cut short, and is left out", path);
        } else {
            add_line((slice){reader->text, reader->length}, path, set);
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
            complain("the last line in %s is cut short, and is left out", *path);
        else if (!lines)
            complain("%s holds no output; its count may still be running", *path);
    }
    if (!set->count)
        quit(EXIT_FAILURE, "no finished part was found");
}
