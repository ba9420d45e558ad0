/* --verify counts a random sample of stored parts again, and compares the results. */
#ifndef TOOLS_COUNT_VERIFY_H
#define TOOLS_COUNT_VERIFY_H

#include "routes/count/query.h"
#include "tools/count/part_set.h"

typedef struct {
    part_set stored;
    uint64_t seed;      /* The sample is drawn by this seed. */
    size_t differences; /* This many parts have come to another tally than the stored one. */
} verification;

/* Exits unless the query has the queens and the blocked squares of the stored parts. */
void verify_same_problem(const verification *verifying, const count_query *query);

/* Returns the names of `size` stored parts, to be freed. Every sample is as likely as any other,
 * and the sample does not depend on the order of the lines in the files. */
nq_shard *verify_draw_sample(const verification *verifying, size_t size);

/* Compares a part of the sample with the stored part, and reports any difference. */
void verify_compare(verification *verifying, const count_result *result);

/* Says on standard error how many parts of the finished sample agree with the stored parts. */
void verify_report(const verification *verifying, size_t sample_size);

#endif
