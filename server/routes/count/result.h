/* What a count comes to, and its line of JSON. docs/formats.md describes the line of a part. */
#ifndef ROUTES_COUNT_RESULT_H
#define ROUTES_COUNT_RESULT_H

#include "routes/count/provenance.h"

typedef enum { UNDIVIDED, BY_PARTS, BY_SHARDS } division;

extern const char *const count_method_names[], *const division_names[];

typedef struct {
    unsigned n;
    division divided;
    nq_shard part;
    nq_count_method method;
    bool names_method;
    uint64_t problem; /* Only a part names it. */

    bool complete;
    bool has_turns; /* The board is known to be empty. */
    nq_wide_tally tally;

    double progress; /* These two only if it is not complete. */
    const char *cursor;

    maker made_by;
    bool stays_on_cpu; /* Though a GPU was asked for. */
    bool is_merged;
    size_t confirmed;
} count_result;

/* Whether it is the total of an empty board, and so has classes. */
bool count_has_classes(const count_result *r, nq_wide *classes);

/* Such a total must fit Burnside's lemma. */
bool count_is_possible(const count_result *r);
#define IMPOSSIBLE_COUNT "the total is wrong: with its turns, it must be a multiple of 8"

json_builder count_to_json(const count_result *r);
void count_print(FILE *out, const count_result *r); /* For people. */

typedef enum { LINE_SOUND, LINE_ALTERED, LINE_FOREIGN } line_standing;

/* Reads the line of a part or a shard, complete or not. The text is that of the root. */
line_standing count_from_json(const cJSON *root, const char *text, count_result *r);

#endif
