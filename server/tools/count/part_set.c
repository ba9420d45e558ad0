#include "tools/count/part_set.h"

#include <inttypes.h>
#include <string.h>

#include "call/shard.h"
#include "tools/cli/quit.h"

part_words part_named(const part_set *set, const part *p)
{
    part_words words = {""};
    append(words.text, sizeof words, "%s %s, in %s,", division_names[set->first.divided],
           shard_write(p->name).text, p->path);
    return words;
}

part_words part_tally(const part_set *set, nq_wide_tally tally)
{
    part_words words = {""};
    append(words.text, sizeof words, "%s boards", digits_of(tally.boards).text);
    if (set->first.has_turns)
        append(words.text, sizeof words, " and %" PRIu64 " turns", tally.turns);
    return words;
}

bool tallies_are_equal(nq_wide_tally a, nq_wide_tally b)
{
    return a.boards.low == b.boards.low && a.boards.high == b.boards.high && a.turns == b.turns;
}

/* A search makes more tasks for a larger k, so its parts of two k are no classes of one row. */
const char *parts_differ_in(const count_result *a, const count_result *b)
{
    bool is_alike = a->divided == b->divided,
         ids_differ = a->divided == BY_PARTS && a->problem != b->problem;
    if (a->n != b->n || (is_alike && (ids_differ || a->has_turns != b->has_turns)))
        return "problem";
    bool k_matters = a->method == NQ_COUNT_SEARCH && a->part.parts != b->part.parts;
    return !is_alike || a->method != b->method || k_matters ? "numbering" : NULL;
}

static size_t layers_below(const part_set *set, uint32_t k)
{
    size_t i = 0;
    while (i < set->layer_count && set->layers[i].k < k)
        i++;
    return i;
}

const part *part_set_find(const part_set *set, nq_shard name)
{
    size_t i = layers_below(set, name.parts);
    uint32_t place = i < set->layer_count && set->layers[i].k == name.parts
                         ? set->layers[i].places[name.index]
                         : 0;
    return place ? &set->parts[place - 1] : NULL;
}

static layer *layer_for(part_set *set, const part *p)
{
    size_t i = layers_below(set, p->name.parts);
    layer *l = &set->layers[i];
    if (i < set->layer_count && l->k == p->name.parts)
        return l;
    if (set->layer_count == MAX_LAYERS)
        quit(EXIT_FAILURE, "%s has one k too many: there may be %d different ones",
             part_named(set, p).text, MAX_LAYERS);
    memmove(l + 1, l, (set->layer_count++ - i) * sizeof *l);
    *l = (layer){p->name.parts, zeroed_or_quit(p->name.parts, sizeof *l->places)};
    return l;
}

void part_set_add(part_set *set, const count_result *result, const char *path)
{
    const part p = {result->part, result->tally, .path = path};
    if (!set->count)
        set->first = *result;
    const char *difference = parts_differ_in(&set->first, result);
    if (difference)
        quit(EXIT_FAILURE, "%s %s, in %s, is of another %s than %s and they cannot be added",
             division_names[result->divided], shard_write(p.name).text, path, difference,
             part_named(set, set->parts).text);

    uint32_t *place = &layer_for(set, &p)->places[p.name.index];
    if (*place) {
        part *earlier = &set->parts[*place - 1];
        if (!tallies_are_equal(earlier->tally, p.tally))
            quit(EXIT_FAILURE, "%s has %s, which disagrees with the %s in %s",
                 part_named(set, &p).text, part_tally(set, p.tally).text,
                 part_tally(set, earlier->tally).text, earlier->path);
        earlier->is_confirmed = true;
        return;
    }
    nq_wide_tally_add(&set->of_all, p.tally);
    if ((p.tally.boards.high | set->of_all.boards.high | set->of_all.turns) > INT64_MAX)
        quit(EXIT_FAILURE, "%s makes the sum larger than any count", part_named(set, &p).text);
    if (set->count == set->room)
        set->parts = resize_or_quit(set->parts, set->room += set->room + 1, sizeof p);
    set->parts[set->count++] = p;
    *place = (uint32_t)set->count;
}

void part_set_free(part_set *set)
{
    for (size_t i = 0; i < set->layer_count; i++)
        free(set->layers[i].places);
    free(set->parts);
}
