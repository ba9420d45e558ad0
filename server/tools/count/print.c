#include "tools/count/print.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "call/part_name.h"
#include "routes/count/line.h"
#include "tools/cli/output.h"
#include "tools/cli/quit.h"

static char *line_of(const count_result *result)
{
    json_builder document = line_to_json(result);
    return allocated_or_quit(json_print(&document));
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
    } else if (result->is_part) { /* --merge needs the JSON line. */
        printf(" in part %s. To merge it, keep this:\n", part_name_write(result->part).text);
        json_write(line_to_json(result), stdout);
    } else if (result->shows_unchecked) {
        printf(". Parts confirmed: %zu. Lines unchecked: %zu.\n", result->confirmed,
               result->unchecked);
    } else if (result->is_merged) {
        printf(". Parts confirmed: %zu.\n", result->confirmed);
    } else {
        printf(".\n");
    }
    output_flush();
}

void print_count(const count_result *result, bool as_sentence)
{
    if (!count_is_possible(result))
        quit(EXIT_FAILURE, IMPOSSIBLE_COUNT "; count it again in parts, to find the wrong one");
    if (as_sentence) {
        print_sentence(result);
        return;
    }
    char *line = line_of(result);
    output_write(slice_of(line));
    free(line);
}

void backlog_add(backlog *lines, const count_result *result)
{
    char *line = line_of(result);
    const size_t length = strlen(line);
    lines->text = resize_or_quit(lines->text, lines->length + length + 1, 1);
    memcpy(lines->text + lines->length, line, length + 1);
    lines->length += length;
    free(line);
}

static slice next_line(const backlog *lines)
{
    const char *start = lines->text + lines->printed;
    return (slice){start, strcspn(start, "\n") + 1};
}

bool backlog_print_some(backlog *lines)
{
    while (lines->printed < lines->length) {
        if (!is_ready_for_line(STDOUT_FILENO))
            return true;
        const slice line = next_line(lines);
        const ssize_t written = write(STDOUT_FILENO, line.start, line.length);
        if (written < 0)
            return errno == EAGAIN;
        lines->printed += (size_t)written;
    }
    lines->length = 0;
    lines->printed = 0;
    return true;
}

void backlog_finish(backlog *lines)
{
    while (lines->printed < lines->length) {
        const slice line = next_line(lines);
        output_write(line);
        lines->printed += line.length;
    }
    free(lines->text);
}
