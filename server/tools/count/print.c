#include "tools/count/print.h"

#include "call/shard.h"
#include "routes/count/line.h"
#include "tools/cli/output.h"
#include "tools/cli/quit.h"

static void print_line(const count_result *result)
{
    json_builder document = line_to_json(result);
    char *line = allocated_or_quit(json_print(&document));
    output_write(slice_of(line));
    free(line);
}

static void print_sentence(const count_result *result)
{
    if (!result->complete)
        printf("Stopped at %.1f%%, after ", 100 * result->progress);
    print_amount(stdout, digits_of(result->tally.boards).text, "board", "boards");
    nq_wide classes;
    if (count_has_classes(result, &classes)) {
        printf(", in ");
        print_amount(stdout, digits_of(classes).text, "class under rotation and reflection",
                     "classes under rotation and reflection");
    }
    if (!result->complete) {
        printf(". Go on with --cursor %s\n", result->cursor);
    } else if (result->divided) { /* Only its line lets a part be merged. */
        printf(" in part %s. To merge it, keep this:\n", shard_write(result->part).text);
        json_write(line_to_json(result), stdout);
    } else {
        printf(result->is_merged ? ". Parts confirmed: %zu.\n" : ".\n", result->confirmed);
    }
    output_flush();
}

void print_count(const count_result *result, bool as_sentence)
{
    if (!count_is_possible(result))
        quit(EXIT_FAILURE, IMPOSSIBLE_COUNT "; count it again in parts, to find the wrong one");
    if (as_sentence)
        print_sentence(result);
    else
        print_line(result);
}
