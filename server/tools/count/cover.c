/* Part i/k is the tasks that are i modulo k. So i/k and j/m meet just if i and j are equal modulo
 * the greatest common divisor of k and m, and i/k then lies within j/m if m divides k.
 *
 * Two parts may meet only so. They then form a tree, with the whole at its root, in which a part's
 * children are apart from each other. Those make it up exactly if their shares 1/k add up to its.
 */
#include "tools/count/cover.h"

#include <assert.h>
#include <errno.h>
#include <string.h>

#include "call/shard.h"
#include "tools/cli/quit.h"

/* By a part's place in the set, from 1. Place 0 is the whole, and also ends a list. */
typedef struct {
    uint32_t first_child, next_sibling;
} node;

static uint32_t common_divisor(uint32_t a, uint32_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

/* For each remainder, the place of some part of the layer whose index leaves it. To be freed. */
static uint32_t *by_remainder(const layer *l, uint32_t divisor)
{
    uint32_t *places = zeroed_or_quit(divisor, sizeof *places);
    for (uint32_t i = 0; i < l->k; i++)
        if (l->places[i])
            places[i % divisor] = l->places[i];
    return places;
}

static void refuse_overlap(const part_set *set, const layer *coarse, const layer *fine)
{
    uint32_t divisor = common_divisor(coarse->k, fine->k), *met = by_remainder(coarse, divisor);
    for (uint32_t i = 0; i < fine->k; i++)
        if (fine->places[i] && met[i % divisor])
            quit(EXIT_FAILURE, "%s overlaps %s so that some tasks would count twice; leave one out",
                 part_named(set, &set->parts[fine->places[i] - 1]).text,
                 part_named(set, &set->parts[met[i % divisor] - 1]).text);
    free(met);
}

/* Siblings come in the order of their layers. To be freed. */
static node *grow_tree(const part_set *set)
{
    node *nodes = zeroed_or_quit(set->count + 1, sizeof *nodes);
    for (const layer *fine = set->layers; fine < set->layers + set->layer_count; fine++) {
        assert(fine->k > 0);
        for (const layer *coarse = set->layers; coarse < fine; coarse++)
            if (fine->k % coarse->k)
                refuse_overlap(set, coarse, fine);
        for (uint32_t i = 0; i < fine->k; i++) {
            uint32_t place = fine->places[i], parent = 0;
            if (!place)
                continue;
            for (const layer *coarse = fine; !parent && coarse-- > set->layers;)
                parent = fine->k % coarse->k ? 0 : coarse->places[i % coarse->k];
            nodes[place].next_sibling = nodes[parent].first_child;
            nodes[parent].first_child = place;
        }
    }
    return nodes;
}

typedef struct {
    uint64_t over, under;
} fraction;

/* For a sum that is at most 1. A common denominator could have a thousand bits. So both sides of
 * "whole = the sum" are multiplied by each denominator in turn, and lose their whole numbers. */
static bool add_up_to_one(fraction *shares, size_t count)
{
    uint64_t whole = 1;
    for (size_t turn = 0; turn < count && whole <= count; turn++) {
        whole *= shares[turn].under;
        for (fraction *f = shares; f < shares + count; f++) {
            f->over *= shares[turn].under;
            whole -= f->over / f->under;
            f->over %= f->under;
        }
    }
    return whole == 0;
}

/* Sums the children of a part of k, and returns whether they make it up. */
static bool sum_children(const part_set *set, const node *nodes, uint32_t parent, uint32_t k,
                         nq_wide_tally *sum)
{
    fraction shares[MAX_LAYERS];
    size_t count = 0;
    *sum = (nq_wide_tally){0};
    for (uint32_t child = nodes[parent].first_child; child; child = nodes[child].next_sibling) {
        const part *p = &set->parts[child - 1];
        if (!count || shares[count - 1].under != p->name.parts / k)
            shares[count++] = (fraction){0, p->name.parts / k};
        shares[count - 1].over++;
        nq_wide_tally_add(sum, p->tally);
    }
    return add_up_to_one(shares, count);
}

static bool is_confirmed(const part_set *set, const node *nodes, uint32_t place)
{
    const part *p = &set->parts[place - 1];
    nq_wide_tally sum;
    if (!nodes[place].first_child)
        return p->is_confirmed;
    if (!sum_children(set, nodes, place, p->name.parts, &sum))
        quit(EXIT_FAILURE,
             "%s overlaps %s and too few finer parts are there to confirm that one; leave one out",
             part_named(set, &set->parts[nodes[place].first_child - 1]).text,
             part_named(set, p).text);
    if (!tallies_are_equal(sum, p->tally))
        quit(EXIT_FAILURE, "%s has %s, which disagrees with the %s of its finer parts",
             part_named(set, p).text, part_tally(set, p->tally).text, part_tally(set, sum).text);
    return true;
}

/* ---- What is missing ---- */

/* Gives the layer each part that meets none so far, and writes those as ranges. */
static void fill_layer(layer *layers, size_t count, const layer *l, FILE *ranges, size_t *missing)
{
    bool *is_met = zeroed_or_quit(l->k + 1, sizeof *is_met);
    for (const layer *other = layers; other < layers + count; other++) {
        uint32_t divisor = common_divisor(other->k, l->k), *met = by_remainder(other, divisor);
        for (uint32_t i = 0; i < l->k; i++)
            is_met[i] |= met[i % divisor] != 0;
        free(met);
    }
    is_met[l->k] = true;
    for (uint32_t i = 0, first = 0; i < l->k; i++) {
        if (is_met[i]) {
            first = i + 1;
            continue;
        }
        l->places[i] = 1, ++*missing;
        if (is_met[i + 1] && first < i)
            (void)fprintf(ranges, " %u-%u/%u", first, i, l->k);
        else if (is_met[i + 1])
            (void)fprintf(ranges, " %u/%u", i, l->k);
    }
    free(is_met);
}

/* The least k of which all the layers' parts are made; 0 if that is too large. */
static uint32_t finest_k(const part_set *set)
{
    uint64_t k = 1;
    for (size_t i = 0; i < set->layer_count && k <= NQ_MAX_SHARDS; i++)
        k *= set->layers[i].k / common_divisor((uint32_t)k, set->layers[i].k);
    return k <= NQ_MAX_SHARDS ? (uint32_t)k : 0;
}

/* Names parts that would complete the cover, the coarsest first. Spoils the set's layers. */
static void refuse_gaps(const part_set *set)
{
    layer layers[MAX_LAYERS + 1];
    size_t count = set->layer_count, missing = 0, length;
    memcpy(layers, set->layers, sizeof set->layers);
    uint32_t finest = finest_k(set);
    if (finest > layers[count - 1].k)
        layers[count++] = (layer){finest, zeroed_or_quit(finest, sizeof(uint32_t))};
    char *text;
    FILE *ranges = open_memstream(&text, &length);
    for (size_t i = 0; ranges && i < count; i++)
        fill_layer(layers, count, &layers[i], ranges, &missing);
    if (!ranges || !finish_stream(ranges, &text))
        quit(EXIT_FAILURE, "out of memory");
    const char *noun = division_names[set->first.divided];
    if (missing == 1)
        complain("%s%s is missing", noun, text);
    else if (missing) /* Too long for a complaint. */
        (void)fprintf(stderr, "%s: %zu %ss are missing:%s\n", program_invocation_short_name,
                      missing, noun, text);
    else
        complain("the parts leave a gap that no part of their k fits; use values of k that all "
                 "divide one k");
    free(text);
    exit(EXIT_FAILURE);
}

count_result cover_total(const part_set *set)
{
    node *nodes = grow_tree(set);
    count_result total = {set->first.n, .complete = true, .has_turns = set->first.has_turns,
                          .is_merged = true};
    for (uint32_t place = 1; place <= set->count; place++)
        total.confirmed += is_confirmed(set, nodes, place);
    if (!sum_children(set, nodes, 0, 1, &total.tally))
        refuse_gaps(set);
    free(nodes);
    return total;
}
