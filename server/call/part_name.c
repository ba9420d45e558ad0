#include "call/part_name.h"

#include <string.h>

bool part_name_read(slice text, nq_shard *part)
{
    const char *slash = memchr(text.start, '/', text.length);
    if (!slash)
        return false;
    slice before = {text.start, (size_t)(slash - text.start)};
    slice after = {slash + 1, text.length - before.length - 1};
    uint64_t index, parts;
    if (!slice_to_whole(before, NQ_MAX_SHARDS, &index) ||
        !slice_to_whole(after, NQ_MAX_SHARDS, &parts))
        return false;
    *part = (nq_shard){(uint32_t)index, (uint32_t)parts};
    return index < parts;
}

bool part_name_read_range(slice text, nq_shard *first, uint64_t *last)
{
    /* The text after any dash, such as the "5/8" of "2-5/8", names the last part. */
    const char *dash = memchr(text.start, '-', text.length);
    size_t skipped = dash ? (size_t)(dash - text.start) + 1 : 0;
    if (!part_name_read((slice){text.start + skipped, text.length - skipped}, first))
        return false;
    uint64_t index = first->index;
    *last = index;
    bool is_valid = !dash || slice_to_whole((slice){text.start, skipped - 1}, *last, &index);
    first->index = (uint32_t)index;
    return is_valid;
}

phrase part_name_write(nq_shard part)
{
    phrase name = {""};
    append(name.text, sizeof name.text, "%u/%u", part.index, part.parts);
    return name;
}
