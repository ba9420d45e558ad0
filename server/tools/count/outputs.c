#include "tools/count/outputs.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

#include "tools/cli/quit.h"
#include "tools/count/checkpoint.h"

enum { MAX_OUTPUT_BYTES = 4096 };

static void refuse_foreign(slice text, const char *path)
{
    checkpoint saved;
    if (checkpoint_parse(text, &saved))
        quit(EXIT_FAILURE, "%s is damaged, or is not the output of a part or a shard", path);
    quit(EXIT_FAILURE,
         "%s is a checkpoint, and no output. Its count prints that when it is run again, "
         "with the same flags, as in: nqueens-count %u --part %s --checkpoint %s",
         path, saved.n, shard_write(saved.shard).text, path);
}

static void add_output(slice text, const char *path, part_set *set)
{
    cJSON *root = json_parse(text, NULL);
    count_result result;
    line_standing standing = count_from_json(root, text.start, &result);
    cJSON_Delete(root);
    if (standing == LINE_FOREIGN)
        refuse_foreign(text, path);
    const char *noun = division_names[result.divided];
    if (standing == LINE_ALTERED)
        quit(EXIT_FAILURE, "%s %s, in %s, was changed after it was counted: its check does not fit",
             noun, shard_write(result.part).text, path);
    if (result.complete)
        part_set_add(set, &result, path);
    else
        complain("a line of %s %s, in %s, is unfinished, and is left out", noun,
                 shard_write(result.part).text, path);
}

/* An output may be laid out over many lines, so its braces mark it off. Only `made_by` has a pair
 * inside it. The NULs of UTF-16, or of a power cut, are passed over. */
outputs_found outputs_read(FILE *file, const char *path, part_set *set)
{
    outputs_found found = {.cut_at = -1};
    char text[MAX_OUTPUT_BYTES + 1];
    size_t length = 0;
    enum { OUTSIDE, BEFORE_MAKER, IN_MAKER, AFTER_MAKER } place = OUTSIDE;
    off_t at = 0;
    for (int c; (c = getc_unlocked(file)) != EOF; at++) {
        if (c == '{' && place == BEFORE_MAKER && memmem(text, length, "\"made_by\"", 9)) {
            place = IN_MAKER;
        } else if (c == '{') {
            if (place != OUTSIDE)
                complain("a line in %s is cut short, and is left out", path);
            place = BEFORE_MAKER, length = 0, found.cut_at = at;
        }
        if (place == OUTSIDE || !c) {
            found.has_other_text |= c && !isspace(c);
            continue;
        }
        text[length++] = (char)c;
        place = c != '}' ? place : place == IN_MAKER ? AFTER_MAKER : OUTSIDE;
        if (place == OUTSIDE || length == MAX_OUTPUT_BYTES) {
            text[length] = '\0';
            add_output((slice){text, length}, path, set);
            found.lines++, found.cut_at = -1;
        }
    }
    if (ferror(file))
        quit(EXIT_FAILURE, "cannot read %s: %s", path, strerror(errno));
    found.has_other_text |= place != OUTSIDE && memcmp(text, "{\"n\":", smaller(length, 5)) != 0;
    return found;
}

void outputs_read_all(char **paths, size_t count, part_set *set)
{
    for (char **path = paths; path < paths + count; path++) {
        FILE *file = fopen(strcmp(*path, "-") == 0 ? "/dev/stdin" : *path, "re");
        if (!file)
            quit(EXIT_FAILURE, "cannot read %s: %s", *path, strerror(errno));
        outputs_found found = outputs_read(file, *path, set);
        (void)fclose(file);
        if (found.cut_at >= 0)
            complain("the last line in %s is cut short, and is left out", *path);
        else if (!found.lines)
            complain("%s holds no output; its count may still be running", *path);
    }
    if (!set->count)
        quit(EXIT_FAILURE, "no finished part was found");
}
