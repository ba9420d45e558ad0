#include "tools/count/part_set.h"

#include <inttypes.h>
#include <string.h>

#include "call/json.h"
#include "call/shard.h"
#include "tools/cli/quit.h"

description describe_part(const part_set *set, const stored_part *part)
{
    description words = {""};
    append(words.text, sizeof words, "%s %s, in %s,", division_names[set->first.divided],
           shard_write(part->name).text, part->path);
    return words;
}

description describe_tally(const part_set *set, nq_wide_tally tally)
{
    description words = {""};
    append(words.text, sizeof words, "%s boards", digits_of(tally.boards).text);
    if (set->first.has_turns)
        append(words.text, sizeof words, " and %" PRIu64 " turns", tally.turns);
    return words;
}

bool tallies_are_equal(nq_wide_tally a, nq_wide_tally b)
{
    return a.boards.low == b.boards.low && a.boards.high == b.boards.high && a.turns == b.turns;
}

const char *parts_mismatch(const count_result *a, const count_result *b)
{
    /* A shard's line does not name its problem, so only two parts can be compared in full. */
    bool are_parts = a->divided == BY_PARTS && b->divided == BY_PARTS;
    if (a->n != b->n || (are_parts && (a->problem != b->problem || a->has_turns != b->has_turns)))
        return "problem";
    /* A search makes more tasks for a larger k, so each k has a numbering of its own. */
    bool k_clashes = a->method == NQ_COUNT_SEARCH && a->part.parts != b->part.parts;
    return a->divided != b->divided || a->method != b->method || k_clashes ? "numbering" : NULL;
}

/* Returns the position at which the set has the group of this k, or would have it. */
static size_t group_position(const part_set *set, uint32_t k)
{
    size_t i = 0;
    while (i < set->group_count && set->groups[i].k < k)
        i++;
    return i;
}

const stored_part *part_set_find(const part_set *set, nq_shard name)
{
    size_t i = group_position(set, name.parts);
    if (i == set->group_count || set->groups[i].k != name.parts)
        return NULL;
    uint32_t id = set->groups[i].ids[name.index];
    return id ? part_with_id(set, id) : NULL;
}

/* Returns the group that a part belongs in, and adds that group if the set lacks it. */
static part_group *group_for(part_set *set, const stored_part *part)
{
    const uint32_t k = part->name.parts;
    size_t i = group_position(set, k);
    part_group *group = &set->groups[i];
    if (i < set->group_count && group->k == k)
        return group;
    if (set->group_count == MAX_GROUPS)
        quit(EXIT_FAILURE, "%s has one k too many: there may be %d different ones",
             describe_part(set, part).text, MAX_GROUPS);
    memmove(group + 1, group, (set->group_count - i) * sizeof *group);
    set->group_count++;
    *group = (part_group){k, zeroed_or_quit(k, sizeof *group->ids)};
    return group;
}

void part_set_add(part_set *set, const count_result *result, const char *path)
{
    const stored_part part = {result->part, result->tally, .path = path};
    if (!set->count)
        set->first = *result;
    const char *difference = parts_mismatch(&set->first, result);
    if (difference)
        quit(EXIT_FAILURE, "%s %s, in %s, is of another %s than %s and they cannot be added",
             division_names[result->divided], shard_write(part.name).text, path, difference,
             describe_part(set, set->parts).text);

    uint32_t *id = &group_for(set, &part)->ids[part.name.index];
    if (*id) {
        stored_part *earlier = part_with_id(set, *id);
        if (!tallies_are_equal(earlier->tally, part.tally))
            quit(EXIT_FAILURE, "%s has %s, which disagrees with the %s in %s",
                 describe_part(set, &part).text, describe_tally(set, part.tally).text,
                 describe_tally(set, earlier->tally).text, earlier->path);
        earlier->is_confirmed = true;
        return;
    }
    /* While the top bits stay clear, the next addition cannot overflow unnoticed. */
    nq_wide_tally_add(&set->sum, part.tally);
    if ((part.tally.boards.high | set->sum.boards.high | set->sum.turns) > INT64_MAX)
        quit(EXIT_FAILURE, "%s makes the sum larger than any count",
             describe_part(set, &part).text);
    if (set->count == set->capacity) {
        set->capacity = 2 * set->capacity + 1;
        set->parts = resize_or_quit(set->parts, set->capacity, sizeof part);
    }
    set->parts[set->count++] = part;
    *id = (uint32_t)set->count;
}

void part_set_free(part_set *set)
{
    for (size_t i = 0; i < set->group_count; i++)
        free(set->groups[i].ids);
    free(set->parts);
}
