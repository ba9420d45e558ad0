#include "tools/count/doubt.h"

#include <errno.h>
#include <stdio.h>

#include "tools/cli/quit.h"

void gpu_parts_add(gpu_parts *list, nq_shard name)
{
    list->names = resize_or_quit(list->names, list->count + 1, sizeof name);
    list->names[list->count++] = name;
}

/* Returns a key that orders parts i/k by k, and then by i. */
static int64_t order_of(const nq_shard *name)
{
    return (int64_t)name->parts << 32 | name->index;
}

static int compare_names(const void *a, const void *b)
{
    if (order_of(a) == order_of(b))
        return 0;
    return order_of(a) < order_of(b) ? -1 : 1;
}

/* Prints sorted names as ranges, such as " 0-2/8 5/8". */
static void print_ranges(FILE *out, const void *subject)
{
    const gpu_parts *list = subject;
    const nq_shard *first = list->names, *end = list->names + list->doubted;
    for (const nq_shard *last = first; last < end; last++) {
        const bool range_goes_on = last + 1 < end && order_of(last + 1) <= order_of(last) + 1;
        if (range_goes_on)
            continue;
        if (first->index < last->index)
            (void)fprintf(out, " %u-%u/%u", first->index, last->index, last->parts);
        else
            (void)fprintf(out, " %u/%u", last->index, last->parts);
        first = last + 1;
    }
}

void gpu_parts_report_doubt(gpu_parts *list, const char *record_path)
{
    qsort(list->names, list->doubted, sizeof *list->names, compare_names);
    char *ranges = allocated_or_quit(print_to_string(print_ranges, list));
    /* complain() would cut a long list short. The sample is so large that it takes every part. */
    (void)fprintf(stderr,
                  "%s: a GPU has miscounted, so these parts are in doubt:%s\n"
                  "Once they are finished, count them again on the CPU:\n"
                  "  grep '\"gpu\"' '%s' | nqueens-count --verify - --sample %d\n",
                  program_invocation_short_name, ranges, record_path ? record_path : "OUTPUT_FILE",
                  NQ_MAX_SHARDS);
    free(ranges);
}
