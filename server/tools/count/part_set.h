/* The finished parts of one count, each once. Parts of one k are a layer. */
#ifndef TOOLS_COUNT_PART_SET_H
#define TOOLS_COUNT_PART_SET_H

#include "routes/count/result.h"

enum { MAX_LAYERS = 64 };

typedef struct {
    nq_shard name;
    nq_wide_tally tally;
    const char *path;
    bool is_confirmed;
} part;

typedef struct {
    uint32_t k;
    uint32_t *places; /* For each index, the part's place in the set, from 1; or 0. */
} layer;

typedef struct {
    count_result first; /* All have its problem and its method. */
    part *parts;
    size_t count, room;
    layer layers[MAX_LAYERS]; /* By ascending k. */
    size_t layer_count;
    nq_wide_tally of_all; /* No sum of parts is larger. */
} part_set;

/* Exits if the part is of another count than the rest, or is there already with another tally. */
void part_set_add(part_set *set, const count_result *result, const char *path);
const part *part_set_find(const part_set *set, nq_shard name); /* Or NULL. */
void part_set_free(part_set *set);

/* What differs between the counts that two parts are of, or NULL. */
const char *parts_differ_in(const count_result *a, const count_result *b);
bool tallies_are_equal(nq_wide_tally a, nq_wide_tally b);

typedef struct {
    char text[400];
} part_words;

/* "part 1/3, in FILE," and "92 boards and 4 turns" */
part_words part_named(const part_set *set, const part *p);
part_words part_tally(const part_set *set, nq_wide_tally tally);

#endif
