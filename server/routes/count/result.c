#include "routes/count/result.h"

const char *const count_method_names[] = {
    [NQ_COUNT_AUTO] = "auto", "colours", "halves", "search", NULL};
const char *const division_names[] = {[BY_PARTS] = "part", [BY_SHARDS] = "shard"};

static bool is_total_of_empty_board(const count_result *result)
{
    return result->complete && result->has_turns && result->divided == UNDIVIDED;
}

bool count_has_classes(const count_result *result, nq_wide *classes)
{
    return is_total_of_empty_board(result) && nq_wide_classes(result->n, result->tally, classes);
}

bool count_is_possible(const count_result *result)
{
    return !is_total_of_empty_board(result) || count_has_classes(result, &(nq_wide){0});
}
