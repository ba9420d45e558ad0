#include "tools/count/part_set.h"

#include <inttypes.h>
#include <string.h>

#include "call/json.h"
#include "call/part_name.h"
#include "tools/cli/quit.h"

description describe_part(const stored_part *part)
{
    description words = {""};
    append(words.text, sizeof words, "part %s, in %s,", part_name_write(part->name).text,
           part->path);
    return words;
}

description describe_first(const part_set *set)
{
    return describe_part(&(stored_part){set->first.part, .path = set->first_path});
}

description describe_tally(const part_set *set, nq_wide_tally tally)
{
    description words = {""};
    append(words.text, sizeof words, "%s boards", digits_of(tally.boards).text);
    if (!set->lacks_turns)
        append(words.text, sizeof words, " and %" PRIu64 " turns", tally.turns);
    return words;
}

bool tallies_agree(const part_set *set, nq_wide_tally a, nq_wide_tally b)
{
    const bool boards_agree = a.boards.low == b.boards.low && a.boards.high == b.boards.high;
    return boards_agree && (set->lacks_turns || a.turns == b.turns);
}

bool part_names_are_equal(nq_shard a, nq_shard b)
{
    return a.index == b.index && a.parts == b.parts;
}

const char *parts_mismatch(const count_result *a, const count_result *b)
{
    const bool both_name_problem = !a->lacks_problem && !b->lacks_problem;
    const bool problems_differ = a->problem != b->problem || a->has_turns != b->has_turns;
    if (a->n != b->n || (both_name_problem && problems_differ))
        return "problem";
    /* The method by search makes more tasks for a larger k, so each k has a numbering of its
     * own. */
    bool k_clashes = a->method == NQ_COUNT_SEARCH && a->part.parts != b->part.parts;
    return a->method != b->method || k_clashes ? "numbering" : NULL;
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
             describe_part(part).text, MAX_GROUPS);
    memmove(group + 1, group, (set->group_count - i) * sizeof *group);
    set->group_count++;
    *group = (part_group){k, zeroed_or_quit(k, sizeof *group->ids)};
    return group;
}

static void add_stopped(part_set *set, const count_result *result)
{
    size_t i = 0;
    while (i < set->stopped_count && !part_names_are_equal(set->stopped[i].part, result->part))
        i++;
    if (i == set->stopped_count) {
        set->stopped_count++;
        set->stopped = resize_or_quit(set->stopped, set->stopped_count, sizeof *result);
    }
    set->stopped[i] = *result;
}

/* Compares a further line of a part with the part that the set has, and notes whether the line
 * comes from a second run. Exits if their tallies differ. */
static void add_repeat(const part_set *set, stored_part *earlier, const stored_part *repeat)
{
    if (!tallies_agree(set, earlier->tally, repeat->tally))
        quit(EXIT_FAILURE, "%s has %s, which disagrees with the %s in %s",
             describe_part(repeat).text, describe_tally(set, repeat->tally).text,
             describe_tally(set, earlier->tally).text, earlier->path);
    if (!earlier->run)
        earlier->run = repeat->run;
    if (repeat->run && repeat->run != earlier->run)
        earlier->has_second_run = true;
}

void part_set_add(part_set *set, const count_result *result, const char *path)
{
    const stored_part part = {result->part, result->tally, path, result->made_by.run,
                              .used_gpu = *result->made_by.names[BY_GPU] != '\0'};
    const char *difference = set->first.n ? parts_mismatch(&set->first, result) : NULL;
    if (difference)
        quit(EXIT_FAILURE, "%s is of another %s than %s and they cannot be added",
             describe_part(&part).text, difference, describe_first(set).text);
    if (!set->first.n || (set->first.lacks_problem && !result->lacks_problem)) {
        set->first = *result;
        set->first_path = path;
    }
    if (!result->complete) {
        add_stopped(set, result);
        return;
    }
    set->lacks_turns |= !result->has_turns;
    if (result->lacks_check)
        set->unchecked++;

    uint32_t *id = &group_for(set, &part)->ids[part.name.index];
    if (*id) {
        add_repeat(set, part_with_id(set, *id), &part);
        return;
    }
    /* While the top bits stay clear, the next addition cannot overflow unnoticed. */
    nq_wide_tally_add(&set->sum, part.tally);
    if ((part.tally.boards.high | set->sum.boards.high | set->sum.turns) > INT64_MAX)
        quit(EXIT_FAILURE, "%s makes the sum larger than any count", describe_part(&part).text);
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
    free(set->stopped);
}
