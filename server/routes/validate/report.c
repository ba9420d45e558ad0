/* Writes the answer of /validate, as JSON or as text. */
#include "routes/validate/report.h"

#include "call/pasted.h"
#include "call/squares.h"

static const char *const line_names[] = {[NQ_ROW] = "row", "column", "diagonal"};

static sentence summarize(const board_report *r)
{
    if (report_is_solved(r))
        return (sentence){"Solved: no queen attacks another."};
    sentence s = {"Not solved: "};
    const nq_clash *first = r->conflicts;
    if (r->conflict_count)
        append(s.text, sizeof s, "the queens at (%u,%u) and (%u,%u) share a %s%s", first->a.row,
               first->a.col, first->b.row, first->b.col, line_names[first->line],
               r->conflict_count > 1 ? ", and are not the only such pair" : "");
    else if (r->on_blocked_count)
        append(s.text, sizeof s, "the queen at (%u,%u) is on a blocked square", r->on_blocked->row,
               r->on_blocked->col);
    else if (r->has_completion || r->is_dead_end)
        append(s.text, sizeof s, "the board has %zu of its %u queens, and %s be completed",
               r->queen_count, r->input.n, r->has_completion ? "can" : "cannot");
    else
        append(s.text, sizeof s, "the board has %zu of its %u queens", r->queen_count, r->input.n);
    append(s.text, sizeof s, ".");
    return s;
}

static void write_json(json_builder *b, const void *result)
{
    const board_report *r = result;
    const bool solved = report_is_solved(r), completable = solved || r->has_completion;
    json_add(b, b->root, "n", json_whole(r->input.n));
    json_add(b, b->root, "notation", cJSON_CreateString(notation_names[r->input.notation]));
    if (r->input.n <= NQ_MAX_N)
        add_queens(b, b->root, "queens", r->queens, r->queen_count);
    json_add(b, b->root, "solved", cJSON_CreateBool(solved));
    json_add(b, b->root, "conflict_count", json_whole(r->conflict_count));
    cJSON *conflicts = json_add(b, b->root, "conflicts", cJSON_CreateArray());
    for (size_t i = 0; i < smaller(r->conflict_count, MAX_LISTED); i++) {
        cJSON *conflict = json_add(b, conflicts, NULL, cJSON_CreateObject());
        add_queen(b, conflict, "a", r->conflicts[i].a);
        add_queen(b, conflict, "b", r->conflicts[i].b);
        json_add(b, conflict, "line", cJSON_CreateString(line_names[r->conflicts[i].line]));
    }
    json_add(b, b->root, "completable",
             completable || r->is_dead_end ? cJSON_CreateBool(completable) : cJSON_CreateNull());
    if (r->has_completion)
        json_add_columns(b, b->root, "completion", r->completion, r->input.n);
    if (r->is_dead_end)
        add_squares(b, "remove", r->to_remove, r->to_remove_count);
    add_queens(b, b->root, "on_blocked", r->on_blocked, smaller(r->on_blocked_count, MAX_LISTED));
    json_add(b, b->root, "correct", cJSON_CreateBool(solved));
    json_add(b, b->root, "summary", cJSON_CreateString(summarize(r).text));
    add_lines(b, "skipped", &r->skipped);
}

static void write_text(FILE *out, const void *result)
{
    const board_report *r = result;
    print_position(out, &r->problem);
    fprintf(out, "%s\n", summarize(r).text);
    if (r->to_remove) {
        print_squares(out, "To be able to finish it, lift ", r->to_remove, r->to_remove_count);
        fputc('\n', out);
    } else if (r->has_completion && !report_is_solved(r)) {
        fputs("One way, as the column in each row:", out);
        for (size_t row = 0; row < r->input.n; row++)
            fprintf(out, " %u", r->completion[row]);
        fputc('\n', out);
    }
    print_lines(out, " was not used", &r->skipped);
}

const printers report_printers = {write_json, write_text};
