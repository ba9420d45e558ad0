#include "routes/count/result.h"

#include <string.h>

#include "text/message.h"

const char *const count_method_names[] = {
    [NQ_COUNT_AUTO] = "auto", "colours", "halves", "search", NULL};

static bool is_total_of_empty_board(const count_result *result)
{
    return result->complete && result->has_turns && !result->is_part;
}

bool count_has_classes(const count_result *result, nq_wide *classes)
{
    return is_total_of_empty_board(result) && nq_wide_classes(result->n, result->tally, classes);
}

bool count_is_possible(const count_result *result)
{
    return !is_total_of_empty_board(result) || count_has_classes(result, &(nq_wide){0});
}

static bool is_listed(const char *list, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = strstr(list, name); at; at = strstr(at + 1, name))
        if ((at == list || at[-1] == ' ') && (!at[length] || at[length] == ','))
            return true;
    return false;
}

void provenance_add(provenance *sum, const provenance *more)
{
    for (size_t i = 0; i < PROVENANCE_NAMES; i++) {
        char *list = sum->names[i];
        if (*more->names[i] && !is_listed(list, more->names[i]))
            append(list, PROVENANCE_NAME_SIZE, "%s%s", *list ? ", " : "", more->names[i]);
    }
    sum->time += more->time;
}
