/* The input is a file of parts' lines, as `nqueens-count --merge` reads it. The command exits at a
 * line that it refuses, so the linker sends quit() here. */
#include <setjmp.h>

#include "fuzz/fuzz.h"
#include "tools/count/part_file.h"

static jmp_buf refused;

_Noreturn void __wrap_quit(int status, const char *format, ...) // NOLINT
{
    assert(status != 0 && *format);
    longjmp(refused, 1);
}

void __wrap_complain(const char *format, ...) // NOLINT
{
    assert(*format);
}

/* A part that was read is written again as a line that reads back as the same part. */
static void check_round_trip(const count_result *read)
{
    char *line;
    size_t length;
    FILE *out = open_memstream(&line, &length);
    assert(json_write(line_to_json(read), out) && fclose(out) == 0);
    count_result again;
    assert(line_parse((slice){line, length}, &again) == LINE_VALID);
    assert(!parts_mismatch(read, &again) &&
           tallies_agree(&(part_set){0}, read->tally, again.tally));
    free(line);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static part_set set;
    if (!size)
        return 0;
    FILE *file = fmemopen((void *)data, size, "r");
    set = (part_set){.allows_unchecked = true};
    if (!setjmp(refused)) {
        line_reader reader = {.file = file};
        const size_t lines = part_file_read(&reader, "input", &set);
        assert(set.count <= lines && (!reader.is_cut || reader.start < (off_t)size));
    }
    for (size_t i = 0; i < set.count; i++)
        assert(set.parts[i].name.index < set.parts[i].name.parts &&
               part_set_find(&set, set.parts[i].name) == &set.parts[i]);
    set.first.shows_method = true;
    if (set.first.complete)
        check_round_trip(&set.first);
    part_set_free(&set);
    (void)fclose(file);
    return 0;
}
