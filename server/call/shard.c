#include "call/shard.h"

#include <string.h>

#include "text/message.h"

bool shard_read(slice text, nq_shard *shard)
{
    const char *slash = memchr(text.start, '/', text.length);
    size_t before = slash ? (size_t)(slash - text.start) : 0;
    uint64_t index, parts;
    if (!slash || !slice_to_whole((slice){text.start, before}, NQ_MAX_SHARDS, &index) ||
        !slice_to_whole((slice){slash + 1, text.length - before - 1}, NQ_MAX_SHARDS, &parts))
        return false;
    *shard = (nq_shard){(uint32_t)index, (uint32_t)parts};
    return index < parts;
}

bool shard_read_range(slice text, nq_shard *first, uint64_t *last)
{
    const char *dash = memchr(text.start, '-', text.length);
    size_t skipped = dash ? (size_t)(dash - text.start) + 1 : 0;
    if (!shard_read((slice){text.start + skipped, text.length - skipped}, first))
        return false;
    uint64_t index = *last = first->index;
    bool is_sound = !dash || slice_to_whole((slice){text.start, skipped - 1}, *last, &index);
    first->index = (uint32_t)index;
    return is_sound;
}

shard_name shard_write(nq_shard shard)
{
    shard_name name = {""};
    append(name.text, sizeof name.text, "%u/%u", shard.index, shard.parts);
    return name;
}
