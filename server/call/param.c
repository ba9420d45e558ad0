#include "call/param.h"

#include <inttypes.h>
#include <string.h>

#include "call/json.h"
#include "text/digest.h"

/* The words for false stand at the even indexes, and those for true at the odd ones. */
static const char *const truth_words[] = {"false", "true", "0",  "1", "no",
                                          "yes",   "off",  "on", NULL};

argument param_default(const param *p)
{
    return (argument){.value = p->default_value, .part = {0, 1}, .string = p->default_text};
}

bool param_read(const param *p, slice text, argument *a)
{
    bool verbatim = p->type == PARAM_PASTED || p->type == PARAM_TEXT;
    *a = (argument){.is_named = true, .given = true, .text = verbatim ? text : slice_trimmed(text)};
    int index;
    switch (p->type) {
    case PARAM_KEYWORD:
        index = slice_find(a->text, p->keywords);
        a->value = (uint64_t)index;
        return index >= 0;
    case PARAM_BOOLEAN:
        index = slice_find(a->text, truth_words);
        a->value = index % 2 == 1;
        return index >= 0;
    case PARAM_SEED:
        if (!slice_to_whole(a->text, MAX_SAFE_INTEGER, &a->value))
            a->value = digest(1, a->text.start, a->text.length) & MAX_SAFE_INTEGER;
        return a->text.length <= MAX_SEED_BYTES;
    case PARAM_PART:
        return part_name_read(a->text, &a->part);
    case PARAM_PARTS: /* The value gets the index of the last part. */
        return part_name_read_range(a->text, &a->part, &a->value);
    case PARAM_SQUARES:
        return nq_read_squares(text.start, text.length, NULL, 0, &a->square_count) == NQ_OK &&
               a->square_count <= MAX_SQUARES;
    case PARAM_CURSOR:
    case PARAM_PASTED:
    case PARAM_TEXT:
        return true;
    default:
        if (p->type == PARAM_LIMIT && slice_is(a->text, "all")) {
            a->value = LIMIT_ALL;
            return true;
        }
        /* This is where n, like any other whole number, is held to the range of its row. */
        return slice_to_whole(a->text, p->max, &a->value) && a->value >= p->min;
    }
}

/* A square is smaller than a queen, so each write lands only on queens that have been read. */
const nq_square *narrow_squares(nq_queen *squares, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        nq_square narrow = {(uint16_t)squares[i].row, (uint16_t)squares[i].col};
        memcpy((char *)squares + i * sizeof narrow, &narrow, sizeof narrow);
    }
    return (const nq_square *)squares;
}

phrase param_allowed(const param *p)
{
    phrase allowed = {""};
    char *text = allowed.text;
    if (p->type == PARAM_KEYWORD)
        append_list(text, sizeof allowed, p->keywords);
    else if (p->type == PARAM_BOOLEAN)
        append(text, sizeof allowed, "true or false");
    else if (p->type == PARAM_SEED)
        append(text, sizeof allowed, "a whole number, or any text of up to %d bytes",
               MAX_SEED_BYTES);
    else if (p->type == PARAM_PART)
        append(text, sizeof allowed, "i/k, where i is from 0 to k-1 and k is at most %d",
               NQ_MAX_SHARDS);
    else if (p->type == PARAM_PARTS)
        append(
            text, sizeof allowed,
            "i/k or a-b/k, where the parts are from 0 to k-1, a is at most b, and k is at most %d",
            NQ_MAX_SHARDS);
    else if (p->type == PARAM_SQUARES)
        append(text, sizeof allowed,
               "up to %d squares on the board, written like 0:2,3:1 or [[0,2],[3,1]]", MAX_SQUARES);
    else if (p->type == PARAM_TEXT)
        append(text, sizeof allowed, "%s", p->help);
    else if (p->type == PARAM_PASTED)
        append(text, sizeof allowed, "text such as [1,3,0,2], in the query or the body");
    else
        append(text, sizeof allowed, "a whole number from %" PRIu64 " to %" PRIu64 "%s", p->min,
               p->max, p->type == PARAM_LIMIT ? ", or all" : "");
    return allowed;
}
