#include "tools/count/verify.h"

#include <string.h>

#include "text/digest.h"
#include "tools/cli/quit.h"

void verify_same_problem(const verification *verifying, const count_query *query)
{
    nq_count *trial;
    if (count_query_start(query, &trial))
        quit(EXIT_FAILURE, "out of memory");
    const count_result own = count_query_result(query, trial);
    nq_count_free(trial);
    if (parts_mismatch(&verifying->stored.first, &own))
        quit(EXIT_USAGE,
             "%s is of another problem; give the --queens and --blocked that it was counted with",
             describe_first(&verifying->stored).text);
}

/* This is selection sampling. It visits the parts by ascending k and index. If 3 more parts are
 * wanted and 10 are still unseen, it draws the next part with a chance of 3 in 10. */
nq_shard *verify_draw_sample(const verification *verifying, size_t size)
{
    /* erand48 needs 48 well-mixed bits of state, so that nearby seeds give unrelated samples.
     * Hashing a 0 after the seed adds a second round of mixing. */
    const uint64_t mixed_seed =
        digest(1, (uint64_t[]){verifying->seed, 0}, 2 * sizeof verifying->seed);
    unsigned short state[3];
    memcpy(state, &mixed_seed, sizeof state);
    const part_set *set = &verifying->stored;
    nq_shard *sample = zeroed_or_quit(size, sizeof *sample);
    size_t drawn = 0, unseen = set->count;
    for (const part_group *group = set->groups; group < set->groups + set->group_count; group++)
        for (uint32_t i = 0; i < group->k; i++) {
            if (!group->ids[i]) /* The set lacks part i/k. */
                continue;
            if (erand48(state) * (double)unseen < (double)(size - drawn))
                sample[drawn++] = (nq_shard){i, group->k};
            unseen--;
        }
    return sample;
}

void verify_compare(verification *verifying, const count_result *result)
{
    const part_set *set = &verifying->stored;
    const stored_part *part = part_set_find(set, result->part);
    if (tallies_agree(set, part->tally, result->tally))
        return;
    complain("%s has %s, but counted again it has %s", describe_part(part).text,
             describe_tally(set, part->tally).text, describe_tally(set, result->tally).text);
    verifying->differences++;
}

void verify_report(const verification *verifying, size_t sample_size)
{
    const size_t agreeing = sample_size - verifying->differences;
    if (sample_size == 1)
        complain("the part that was counted again %s", agreeing ? "agrees" : "differs");
    else
        complain("%zu of the %zu parts that were counted again %s", agreeing, sample_size,
                 agreeing == 1 ? "agrees" : "agree");
}
