#include "routes/grade/verdict.h"

#include <stdio.h>

#include "call/pasted.h"
#include "call/squares.h"

const char *const expect_names[] = {[NQ_EXPECT_ALL] = "all", "one", "count", NULL};

enum { MAX_DRAWN_EXAMPLE_N = 30 };

/* `index` counts from 0, as it always has. */
static cJSON *add_example(json_builder *b, cJSON *list, const nq_example *e)
{
    cJSON *item = json_add(b, list, NULL, cJSON_CreateObject());
    json_add(b, item, "index", json_whole(e->index));
    json_add(b, item, "place", json_whole(e->index + 1));
    json_add(b, item, "line", json_whole(e->line));
    return item;
}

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

static void add_examples(json_builder *b, const nq_grading *grading)
{
    cJSON *examples = json_add(b, b->root, "examples", cJSON_CreateObject());
    cJSON *list = json_add(b, examples, "invalid", cJSON_CreateArray());
    const nq_example *e;
    for (size_t i = 0; (e = nq_grading_example(grading, NQ_INVALID, i)); i++) {
        cJSON *item = add_example(b, list, e);
        json_add(b, item, "reason", cJSON_CreateString(e->reason));
        add_queens(b, item, "queens", e->queens, e->queen_count);
    }
    list = json_add(b, examples, "duplicates", cJSON_CreateArray());
    for (size_t i = 0; (e = nq_grading_example(grading, NQ_DUPLICATE, i)); i++) {
        cJSON *item = add_example(b, list, e);
        json_add(b, item, "same_as", json_whole(e->same_as));
        json_add(b, item, "same_as_line", json_whole(e->same_as_line));
    }
    list = json_add(b, examples, "missing", cJSON_CreateArray());
    for (size_t i = 0; (e = nq_grading_example(grading, NQ_MISSING, i)); i++) {
        cJSON *columns = json_add(b, list, NULL, cJSON_CreateArray());
        for (size_t row = 0; row < e->queen_count; row++)
            json_add(b, columns, NULL, json_whole(e->queens[row].col));
    }
}

static void write_json(json_builder *b, const void *result)
{
    const graded *g = result;
    const nq_verdict *v = nq_grading_verdict(g->grading);
    json_add(b, b->root, "n", json_whole(g->asked.n));
    json_add(b, b->root, "notation", cJSON_CreateString(notation_names[g->notation]));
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

static void draw(FILE *out, const nq_example *e, unsigned n)
{
    for (unsigned row = 0; row < n && n <= MAX_DRAWN_EXAMPLE_N; row++) {
        char squares[MAX_DRAWN_EXAMPLE_N];
        for (unsigned col = 0; col < n; col++)
            squares[col] = '.';
        for (size_t i = 0; i < e->queen_count; i++)
            if (e->queens[i].row == row)
                squares[e->queens[i].col] = 'Q';
        fprintf(out, "  %.*s\n", (int)n, squares);
    }
}

static void print_examples(FILE *out, const nq_grading *grading, nq_fault fault, size_t total,
                           unsigned n)
{
    static const char *const names[] = {[NQ_INVALID] = "invalid", "repeated", "missing"};
    const nq_example *e;
    size_t shown = 0;
    for (; (e = nq_grading_example(grading, fault, shown)); shown++) {
        if (fault == NQ_INVALID)
            fprintf(out, "\nInvalid, on line %zu: %s.\n", e->line, e->reason);
        else if (fault == NQ_DUPLICATE)
            fprintf(out, "\nRepeated, on line %zu, from line %zu:\n", e->line, e->same_as_line);
        else
            fprintf(out, "\nMissing:\n");
        draw(out, e, n);
    }
    if (shown && shown < total)
        fprintf(out, "\nAnd %zu more %s.\n", total - shown, names[fault]);
}

static void write_text(FILE *out, const void *result)
{
    const nq_grading *grading = ((const graded *)result)->grading;
    const nq_verdict *v = nq_grading_verdict(grading);
    const unsigned n = ((const graded *)result)->asked.n;
    fprintf(out, "%s\n", sentence_from(slice_of(v->summary)).text);
    print_examples(out, grading, NQ_INVALID, v->invalid, n);
    print_examples(out, grading, NQ_DUPLICATE, v->duplicates, n);
    print_examples(out, grading, NQ_MISSING, v->missing, n);
    if (v->remarks->count)
        fprintf(out, "\nBeside the boards, %zu line%s:\n", v->remarks->count,
                v->remarks->count > 1 ? "s" : "");
    print_lines(out, "", v->remarks);
}

const writers verdict_writers = {write_json, write_text};
