#include "routes/count/result.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "call/shard.h"
#include "text/digest.h"

const char *const count_method_names[] = {
    [NQ_COUNT_AUTO] = "auto", "colours", "halves", "search", NULL};
const char *const division_names[] = {[BY_PARTS] = "part", [BY_SHARDS] = "shard"};

static bool is_empty_boards_total(const count_result *r)
{
    return r->complete && r->has_turns && r->divided == UNDIVIDED;
}

bool count_has_classes(const count_result *r, nq_wide *classes)
{
    return is_empty_boards_total(r) && nq_wide_classes(r->n, r->tally, classes);
}

bool count_is_possible(const count_result *r)
{
    return !is_empty_boards_total(r) || count_has_classes(r, &(nq_wide){0});
}

/* FROZEN: users store it. It covers values, so that a line may be laid out anew. */
static uint64_t check_of(const count_result *r)
{
    const uint64_t numbers[] = {r->n,
                                r->part.index,
                                r->part.parts,
                                r->method,
                                r->problem,
                                r->tally.boards.low,
                                r->tally.boards.high,
                                r->has_turns,
                                r->tally.turns,
                                (uint64_t)(r->made_by.time / MILLISECOND)};
    uint64_t check = digest(0, numbers, sizeof numbers);
    for (size_t i = 0; i < MAKER_NAMES; i++)
        check = digest(check, r->made_by.names[i], strlen(r->made_by.names[i]) + 1);
    return check;
}

static cJSON *json_hexadecimal(uint64_t number)
{
    char text[17] = "";
    append(text, sizeof text, "%016" PRIx64, number);
    return cJSON_CreateString(text);
}

static void add_evidence(json_builder *b, const count_result *r)
{
    json_add(b, b->root, "problem", json_hexadecimal(r->problem));
    if (r->has_turns)
        json_add(b, b->root, "turns", json_whole(r->tally.turns));
    maker_to_json(b, &r->made_by);
    json_add(b, b->root, "check", json_hexadecimal(check_of(r)));
}

json_builder count_to_json(const count_result *r)
{
    json_builder b = json_begin();
    json_add(&b, b.root, "n", json_whole(r->n));
    if (r->divided)
        json_add(&b, b.root, division_names[r->divided],
                 cJSON_CreateString(shard_write(r->part).text));
    if (r->names_method)
        json_add(&b, b.root, "method", cJSON_CreateString(count_method_names[r->method]));
    json_add(&b, b.root, "complete", cJSON_CreateBool(r->complete));
    if (!r->complete)
        json_add(&b, b.root, "progress", cJSON_CreateNumber(r->progress));
    json_add(&b, b.root, r->complete ? "count" : "counted",
             cJSON_CreateRaw(digits_of(r->tally.boards).text));
    nq_wide classes;
    if (!r->complete)
        json_add(&b, b.root, "cursor", cJSON_CreateString(r->cursor));
    else if (r->divided == BY_PARTS)
        add_evidence(&b, r);
    else if (count_has_classes(r, &classes))
        json_add(&b, b.root, "unique", cJSON_CreateRaw(digits_of(classes).text));
    if (r->stays_on_cpu && r->divided != BY_PARTS) /* A part has its maker. */
        json_add(&b, b.root, "device", cJSON_CreateString("cpu"));
    if (r->is_merged)
        json_add(&b, b.root, "confirmed", json_whole(r->confirmed));
    return b;
}

void count_print(FILE *out, const count_result *r)
{
    if (!r->complete)
        fprintf(out, "Stopped at %.1f%%, after ", 100 * r->progress);
    print_amount(out, digits_of(r->tally.boards).text, "board", "boards");
    nq_wide classes;
    if (count_has_classes(r, &classes)) {
        fputs(", in ", out);
        print_amount(out, digits_of(classes).text, "class under rotation and reflection",
                     "classes under rotation and reflection");
    }
    if (!r->complete) {
        fprintf(out, ". Go on with --cursor %s\n", r->cursor);
    } else if (r->divided) { /* The work would be lost without this. */
        fprintf(out, " in part %s. To merge it, keep this:\n", shard_write(r->part).text);
        json_write(count_to_json(r), out);
    } else {
        fprintf(out, r->is_merged ? ". Parts confirmed: %zu.\n" : ".\n", r->confirmed);
    }
}

static bool read_hexadecimal(const cJSON *root, const char *name, uint64_t *number)
{
    const char *text = json_string(root, name);
    *number = strtoull(text, NULL, 16);
    return strspn(text, "0123456789abcdef") == 16 && !text[16];
}

static bool read_name(const cJSON *root, count_result *r)
{
    double n = cJSON_GetNumberValue(json_member(root, "n"));
    *r = (count_result){n >= 1 && n <= NQ_MAX_N ? (unsigned)n : 0,
                        json_member(root, "shard") ? BY_SHARDS : BY_PARTS,
                        .complete = cJSON_IsTrue(json_member(root, "complete"))};
    int method = r->divided == BY_SHARDS
                     ? NQ_COUNT_HALVES
                     : slice_find(slice_of(json_string(root, "method")), count_method_names);
    r->method = (nq_count_method)method;
    return r->n && r->n == n && cJSON_IsBool(json_member(root, "complete")) &&
           method > NQ_COUNT_AUTO &&
           shard_read(slice_of(json_string(root, division_names[r->divided])), &r->part);
}

line_standing count_from_json(const cJSON *root, const char *text, count_result *r)
{
    if (!read_name(root, r))
        return LINE_FOREIGN;
    if (!r->complete)
        return LINE_SOUND;
    slice boards = json_digits(text, "count");
    r->has_turns = r->divided == BY_PARTS && json_member(root, "turns"); /* Shards have none. */
    if (!nq_wide_read(boards.start, boards.length, &r->tally.boards) ||
        (r->has_turns && !slice_to_whole(json_digits(text, "turns"), INT64_MAX, &r->tally.turns)) ||
        (r->divided == BY_PARTS && !read_hexadecimal(root, "problem", &r->problem)))
        return LINE_FOREIGN;
    if (!json_member(root, "check") && !json_member(root, "made_by"))
        return LINE_SOUND;
    r->made_by = maker_from_json(root);
    uint64_t check;
    return read_hexadecimal(root, "check", &check) && check == check_of(r) ? LINE_SOUND
                                                                           : LINE_ALTERED;
}
