/* Writes the answer of /grade, as JSON or as text. */
#include "routes/grade/verdict.h"

#include <string.h>

#include "call/pasted.h"
#include "call/squares.h"

const char *const expect_names[] = {[NQ_EXPECT_ALL] = "all", "one", "count", NULL};

enum { MAX_DRAWN_EXAMPLE_N = 30 };

/* `index` counts the output's boards from 0, and `place` counts them from 1. */
static void add_example(json_builder *b, cJSON *list, nq_fault fault, const nq_example *e)
{
    if (fault == NQ_MISSING) {
        cJSON *columns = json_add(b, list, NULL, cJSON_CreateArray());
        for (size_t row = 0; row < e->queen_count; row++)
            json_add(b, columns, NULL, json_whole(e->queens[row].col));
        return;
    }
    cJSON *item = json_add(b, list, NULL, cJSON_CreateObject());
    json_add(b, item, "index", json_whole(e->index));
    json_add(b, item, "place", json_whole(e->index + 1));
    json_add(b, item, "line", json_whole(e->line));
    if (fault == NQ_INVALID) {
        json_add(b, item, "reason", cJSON_CreateString(e->reason));
        add_queens(b, item, "queens", e->queens, e->queen_count);
    } else {
        json_add(b, item, "same_as", json_whole(e->same_as));
        json_add(b, item, "same_as_line", json_whole(e->same_as_line));
    }
}

static void add_examples(json_builder *b, const nq_grading *grading)
{
    static const char *const names[] = {[NQ_INVALID] = "invalid", "duplicates", "missing"};
    cJSON *examples = json_add(b, b->root, "examples", cJSON_CreateObject());
    for (nq_fault fault = NQ_INVALID; fault <= NQ_MISSING; fault++) {
        cJSON *list = json_add(b, examples, names[fault], cJSON_CreateArray());
        for (size_t i = 0; nq_grading_example(grading, fault, i); i++)
            add_example(b, list, fault, nq_grading_example(grading, fault, i));
    }
}

/* The output would be right for another question. This adds the parameters that differ. */
static void add_suggestion(json_builder *b, nq_question other, nq_question asked)
{
    cJSON *changes = json_add(b, b->root, "suggestion", cJSON_CreateObject());
    if (other.n != asked.n)
        json_add(b, changes, "n", json_whole(other.n));
    if (other.expect != asked.expect)
        json_add(b, changes, "expect", cJSON_CreateString(expect_names[other.expect]));
    if (other.unique != asked.unique && other.expect != NQ_EXPECT_ONE)
        json_add(b, changes, "unique", cJSON_CreateBool(other.unique));
}

static void write_json(json_builder *b, const void *result)
{
    const graded *g = result;
    const nq_verdict *v = nq_grading_verdict(g->grading);
    json_add(b, b->root, "n", json_whole(g->asked.n));
    json_add(b, b->root, "notation", cJSON_CreateString(notation_names[g->input.notation]));
    json_add(b, b->root, "expect", cJSON_CreateString(expect_names[g->asked.expect]));
    json_add(b, b->root, "correct", cJSON_CreateBool(v->correct));
    json_add(b, b->root, "summary", cJSON_CreateString(sentence_from(slice_of(v->summary)).text));
    json_add(b, b->root, "expected", json_whole(v->expected));
    json_add(b, b->root, "given", json_whole(v->given));
    json_add(b, b->root, "valid", json_whole(v->valid));
    json_add(b, b->root, "invalid", json_whole(v->invalid));
    json_add(b, b->root, "duplicates", json_whole(v->duplicates));
    json_add(b, b->root, "missing", json_whole(v->missing));
    json_add(b, b->root, "in_order", cJSON_CreateBool(v->in_order));
    add_examples(b, g->grading);
    add_lines(b, "skipped", v->skipped);
    add_lines(b, "remarks", v->remarks);
    if (v->suggestion.n)
        add_suggestion(b, v->suggestion, g->asked);
}

/* Draws the example's board, unless it is too large. */
static void draw(FILE *out, const nq_example *e, unsigned n)
{
    for (unsigned row = 0; row < n && n <= MAX_DRAWN_EXAMPLE_N; row++) {
        char squares[MAX_DRAWN_EXAMPLE_N];
        memset(squares, '.', n);
        for (size_t i = 0; i < e->queen_count; i++)
            if (e->queens[i].row == row)
                squares[e->queens[i].col] = 'Q';
        fprintf(out, "  %.*s\n", (int)n, squares);
    }
}

/* Prints the examples of one kind of fault, of which the output has `total`. */
static void print_examples(FILE *out, const graded *g, nq_fault fault, size_t total)
{
    static const char *const names[] = {[NQ_INVALID] = "invalid", "repeated", "missing"};
    size_t shown = 0;
    for (; nq_grading_example(g->grading, fault, shown); shown++) {
        const nq_example *e = nq_grading_example(g->grading, fault, shown);
        if (fault == NQ_INVALID)
            fprintf(out, "\nInvalid, on line %zu: %s.\n", e->line, e->reason);
        else if (fault == NQ_DUPLICATE)
            fprintf(out, "\nRepeated, on line %zu, from line %zu:\n", e->line, e->same_as_line);
        else
            fprintf(out, "\nMissing:\n");
        draw(out, e, g->asked.n);
    }
    if (shown && shown < total)
        fprintf(out, "\nAnd %zu more %s.\n", total - shown, names[fault]);
}

void verdict_draw_faults(FILE *out, const graded *g)
{
    const nq_verdict *v = nq_grading_verdict(g->grading);
    print_examples(out, g, NQ_INVALID, v->invalid);
    print_examples(out, g, NQ_DUPLICATE, v->duplicates);
    print_examples(out, g, NQ_MISSING, v->missing);
}

static void write_text(FILE *out, const void *result)
{
    const graded *g = result;
    const nq_verdict *v = nq_grading_verdict(g->grading);
    fprintf(out, "%s\n", sentence_from(slice_of(v->summary)).text);
    verdict_draw_faults(out, g);
    if (v->remarks->count)
        fprintf(out, "\nBeside the boards, %zu line%s:\n", v->remarks->count,
                v->remarks->count > 1 ? "s" : "");
    print_lines(out, "", v->remarks);
}

const printers verdict_printers = {write_json, write_text};
