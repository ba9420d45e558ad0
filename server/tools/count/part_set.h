/* A set of the parts of one count, as they were read from files. Part i/k is part i of k, and its
 * "line" is the JSON object that holds its result. routes/count/result.h defines "part", and the
 * "run" of a provenance. */
#ifndef TOOLS_COUNT_PART_SET_H
#define TOOLS_COUNT_PART_SET_H

#include "routes/count/result.h"

enum { MAX_GROUPS = 64 }; /* The parts of a set may have this many different k. */

typedef struct {
    nq_shard name;
    nq_wide_tally tally;
    const char *path;    /* The part was first found in this file. */
    uint64_t run;        /* This is the first run that a line of the part has named, or 0. */
    bool has_second_run; /* A line with the same tally has named another run. */
    bool used_gpu;
} stored_part;

/* A "group" indexes the set's parts that have one k, such as 3/16 and 11/16. A part's "id" is its
 * position in the set, counted from 1. */
typedef struct {
    uint32_t k;
    uint32_t *ids; /* ids[i] is the id of part i/k, or 0 if the set lacks that part. */
} part_group;

/* Start with all members 0. */
typedef struct {
    /* Every part has the problem and the method of this line, which came from `first_path`. It is
     * the first line that says which queens and blocked squares it is for, or else the very first
     * line. In an empty set, its n is 0. */
    count_result first;
    const char *first_path;
    bool allows_unchecked; /* The caller sets this to accept finished lines without a checksum. */
    size_t unchecked;      /* This many such lines were added. */
    /* Some finished line lacks the `turns` of its tally, so only boards can be added up. */
    bool lacks_turns;

    count_result *stopped; /* These are the latest lines of the parts that were stopped. */
    size_t stopped_count;

    /* The other members describe the finished parts. */
    stored_part *parts;
    size_t count, capacity;
    part_group groups[MAX_GROUPS]; /* These are sorted by ascending k. */
    size_t group_count;
    nq_wide_tally sum; /* This adds up all the parts. If it does not overflow, no other sum can. */
} part_set;

/* Adds a finished or stopped part. Exits if the part belongs to another count, or if the set has
 * the part with another tally. */
void part_set_add(part_set *set, const count_result *result, const char *path);

/* Returns NULL if the set lacks the finished part. */
const stored_part *part_set_find(const part_set *set, nq_shard name);

static inline stored_part *part_with_id(const part_set *set, uint32_t id)
{
    return &set->parts[id - 1];
}

void part_set_free(part_set *set);

/* Returns NULL if two parts belong to the same count. Otherwise it returns what differs, as a word
 * for a message: "problem", or "numbering" if the same task number stands for different boards. */
const char *parts_mismatch(const count_result *a, const count_result *b);

/* Compares the boards, and also the turns if the set's lines have turns. */
bool tallies_agree(const part_set *set, nq_wide_tally a, nq_wide_tally b);

bool part_names_are_equal(nq_shard a, nq_shard b);

typedef struct {
    char text[400];
} description;

/* These return words for messages, such as "part 1/3, in FILE," and "92 boards and 4 turns". */
description describe_part(const stored_part *part);
description describe_first(const part_set *set);
description describe_tally(const part_set *set, nq_wide_tally tally);

#endif
