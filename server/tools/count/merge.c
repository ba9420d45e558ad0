/* How it works: part 3/8 is the tasks 3, 11, 19, 27 and so on. Part 11/16 is the tasks 11, 27 and
 * so on, and so lies within 3/8. In general, i/k and j/m share tasks exactly if i and j are equal
 * modulo the greatest common divisor of k and m. If m also divides k, then i/k lies within j/m. We
 * call the part with the larger k the "finer", and the other the "coarser".
 *
 * A merge allows two parts to share tasks only if one lies within the other. The parts then form a
 * tree, with the whole count at its root, in which the children of a part share no task. Children
 * therefore make up their parent exactly if their shares of its tasks add up to 1: 3/16 and 11/16
 * are each half of 3/8. The root's children give the total, and the children of any other part must
 * add up to the tally of that part. */
#include "tools/count/merge.h"

#include <assert.h>
#include <errno.h>
#include <string.h>

#include "tools/cli/quit.h"

/* The tree is an array of nodes, indexed by the parts' ids. An id of 0 also ends a list. */
enum { ROOT = 0 };
typedef struct {
    uint32_t first_child, next_sibling;
} node;

static uint32_t greatest_common_divisor(uint32_t a, uint32_t b)
{
    return b ? greatest_common_divisor(b, a % b) : a;
}

/* Returns, for each remainder modulo the divisor, the id of some part of the group whose index
 * leaves that remainder, or else 0. The caller frees the array. */
static uint32_t *ids_by_remainder(const part_group *group, uint32_t divisor)
{
    uint32_t *ids = zeroed_or_quit(divisor, sizeof *ids);
    for (uint32_t i = 0; i < group->k; i++)
        if (group->ids[i])
            ids[i % divisor] = group->ids[i];
    return ids;
}

/* Exits if a part of one group shares a task with a part of the other. */
static void refuse_overlap(const part_set *set, const part_group *coarse, const part_group *fine)
{
    uint32_t divisor = greatest_common_divisor(coarse->k, fine->k);
    uint32_t *coarse_ids = ids_by_remainder(coarse, divisor);
    for (uint32_t i = 0; i < fine->k; i++)
        if (fine->ids[i] && coarse_ids[i % divisor])
            quit(EXIT_FAILURE, "%s overlaps %s so that some tasks would count twice; leave one out",
                 describe_part(part_with_id(set, fine->ids[i])).text,
                 describe_part(part_with_id(set, coarse_ids[i % divisor])).text);
    free(coarse_ids);
}

/* Returns the id of the finest other part that contains the part index/k of this group, or ROOT if
 * no part contains it. */
static uint32_t parent_of(const part_set *set, const part_group *group, uint32_t index)
{
    uint32_t parent = ROOT;
    for (const part_group *coarse = set->groups; coarse < group; coarse++)
        if (group->k % coarse->k == 0 && coarse->ids[index % coarse->k])
            parent = coarse->ids[index % coarse->k];
    return parent;
}

/* Returns the tree, to be freed. Siblings that have the same k are next to each other in it. */
static node *build_tree(const part_set *set)
{
    node *nodes = zeroed_or_quit(set->count + 1, sizeof *nodes);
    for (const part_group *fine = set->groups; fine < set->groups + set->group_count; fine++) {
        assert(fine->k > 0);
        for (const part_group *coarse = set->groups; coarse < fine; coarse++)
            /* Unless one k divides the other, neither part can lie within the other. */
            if (fine->k % coarse->k != 0)
                refuse_overlap(set, coarse, fine);
        for (uint32_t i = 0; i < fine->k; i++) {
            if (!fine->ids[i])
                continue;
            node *parent = &nodes[parent_of(set, fine, i)];
            nodes[fine->ids[i]].next_sibling = parent->first_child;
            parent->first_child = fine->ids[i];
        }
    }
    return nodes;
}

typedef struct {
    uint64_t numerator, denominator;
} fraction;

/* Returns whether fractions, whose sum is at most 1, add up to exactly 1. It overwrites them.
 *
 * Their common denominator could have a thousand bits. So we multiply the equation by one
 * denominator at a time, and move the whole numbers to its left side. 1 = 1/2 + 1/3 + 1/6, times 2,
 * becomes 1 = 2/3 + 2/6, and that, times 3, becomes 0 = 0. Each fraction stays below 1, so the
 * equation is false as soon as its left side exceeds the number of fractions. */
static bool add_up_to_one(fraction *shares, size_t count)
{
    uint64_t left_side = 1;
    for (size_t i = 0; i < count && left_side <= count; i++) {
        left_side *= shares[i].denominator;
        for (fraction *share = shares; share < shares + count; share++) {
            share->numerator *= shares[i].denominator;
            left_side -= share->numerator / share->denominator;
            share->numerator %= share->denominator;
        }
    }
    return left_side == 0;
}

/* Sets `sum` to the tally of a part's children. `k` is that of the parent, and is 1 for the root.
 * Returns whether the children cover all the parent's tasks. */
static bool sum_children(const part_set *set, const node *nodes, uint32_t parent, uint32_t k,
                         nq_wide_tally *sum)
{
    fraction shares[MAX_GROUPS]; /* All children with the same k go into one fraction. */
    size_t count = 0;
    *sum = (nq_wide_tally){0};
    for (uint32_t id = nodes[parent].first_child; id; id = nodes[id].next_sibling) {
        const stored_part *child = part_with_id(set, id);
        if (!count || shares[count - 1].denominator != child->name.parts / k)
            shares[count++] = (fraction){0, child->name.parts / k};
        shares[count - 1].numerator++;
        nq_wide_tally_add(sum, child->tally);
    }
    return add_up_to_one(shares, count);
}

/* Exits if a part has finer parts that are too few, or that disagree with it. */
static void compare_with_children(const part_set *set, const node *nodes, uint32_t id)
{
    const stored_part *part = part_with_id(set, id);
    if (!nodes[id].first_child)
        return;
    nq_wide_tally sum;
    if (!sum_children(set, nodes, id, part->name.parts, &sum))
        quit(EXIT_FAILURE,
             "%s overlaps %s and too few finer parts are there to confirm that one; leave one out",
             describe_part(part_with_id(set, nodes[id].first_child)).text,
             describe_part(part).text);
    if (!tallies_agree(set, sum, part->tally))
        quit(EXIT_FAILURE, "%s has %s, which disagrees with the %s of its finer parts",
             describe_part(part).text, describe_tally(set, part->tally).text,
             describe_tally(set, sum).text);
}

/* Returns whether two different runs of the command have counted the tasks of a part. That is so if
 * two runs gave the part itself. It is also so if one run gave the part, and each of its children
 * comes from another run. A `run` of 0 is unknown, and confirms nothing. */
static bool is_confirmed(const part_set *set, const node *nodes, uint32_t id)
{
    const stored_part *part = part_with_id(set, id);
    if (part->has_second_run)
        return true;
    for (uint32_t i = nodes[id].first_child; i; i = nodes[i].next_sibling) {
        const stored_part *child = part_with_id(set, i);
        const bool has_other_run = child->has_second_run || (child->run && child->run != part->run);
        if (!has_other_run)
            return false;
    }
    return part->run && nodes[id].first_child;
}

/* ---- Naming the parts that are missing ---- */

/* Finds the "gaps" of a group: the parts with its k that share no task with any part of any group.
 * Prints those parts as ranges, and returns their number. It also enters them in the group, so that
 * a finer group does not name the same tasks again. */
static size_t print_gaps_of_group(const part_group *groups, size_t count, const part_group *group,
                                  FILE *ranges)
{
    const uint32_t k = group->k;
    bool *overlaps = zeroed_or_quit(k + 1, sizeof *overlaps);
    for (const part_group *other = groups; other < groups + count; other++) {
        uint32_t divisor = greatest_common_divisor(other->k, k);
        uint32_t *other_ids = ids_by_remainder(other, divisor);
        for (uint32_t i = 0; i < k; i++)
            overlaps[i] = overlaps[i] || other_ids[i % divisor];
        free(other_ids);
    }
    overlaps[k] = true; /* This ends the last range. */
    size_t missing = 0;
    for (uint32_t i = 0, first = 0; i < k; i++) {
        if (overlaps[i]) {
            first = i + 1;
            continue;
        }
        group->ids[i] = 1; /* Any id will do, since only its presence is read from here on. */
        missing++;
        if (overlaps[i + 1] && first < i)
            (void)fprintf(ranges, " %u-%u/%u", first, i, k);
        else if (overlaps[i + 1])
            (void)fprintf(ranges, " %u/%u", i, k);
    }
    free(overlaps);
    return missing;
}

/* Returns the least common multiple of the groups' k, or 0 if no part can have so large a k. Parts
 * with that k can fill any gap. */
static uint32_t finest_k(const part_set *set)
{
    uint64_t k = 1;
    for (size_t i = 0; i < set->group_count && k <= NQ_MAX_SHARDS; i++) {
        assert(set->groups[i].k > 0);
        k *= set->groups[i].k / greatest_common_divisor((uint32_t)k, set->groups[i].k);
    }
    return k <= NQ_MAX_SHARDS ? (uint32_t)k : 0;
}

typedef struct {
    part_group *groups;
    size_t count;
    size_t *missing; /* This receives the number of parts that were printed. */
} gap_search;

static void print_gaps(FILE *out, const void *subject)
{
    const gap_search *search = subject;
    for (size_t i = 0; i < search->count; i++)
        *search->missing +=
            print_gaps_of_group(search->groups, search->count, &search->groups[i], out);
}

/* Exits with a list of parts that would fill the gaps, the coarsest first. */
_Noreturn static void refuse_gaps(const part_set *set)
{
    part_group groups[MAX_GROUPS + 1];
    memcpy(groups, set->groups, sizeof set->groups);
    size_t count = set->group_count;
    uint32_t finest = finest_k(set);
    if (finest > groups[count - 1].k)
        groups[count++] = (part_group){finest, zeroed_or_quit(finest, sizeof(uint32_t))};
    size_t missing = 0;
    char *text =
        allocated_or_quit(print_to_string(print_gaps, &(gap_search){groups, count, &missing}));
    if (missing == 1)
        complain("part%s is missing", text);
    else if (missing) /* complain() would cut a long list short. */
        (void)fprintf(stderr, "%s: %zu parts are missing:%s\n", program_invocation_short_name,
                      missing, text);
    else
        complain("the parts leave a gap that no part of their k fits; use values of k that all "
                 "divide one k");
    free(text);
    exit(EXIT_FAILURE);
}

count_result merge_parts(const part_set *set)
{
    node *nodes = build_tree(set);
    count_result total = {set->first.n,
                          .complete = true,
                          .has_turns = !set->lacks_turns,
                          .is_merged = true,
                          .shows_unchecked = set->allows_unchecked,
                          .unchecked = set->unchecked};
    for (uint32_t id = 1; id <= set->count; id++) {
        compare_with_children(set, nodes, id);
        if (is_confirmed(set, nodes, id))
            total.confirmed++;
    }
    if (!sum_children(set, nodes, ROOT, 1, &total.tally))
        refuse_gaps(set);
    free(nodes);
    return total;
}
