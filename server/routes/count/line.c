#include "routes/count/line.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "call/shard.h"
#include "text/digest.h"

enum { HEX_DIGITS = 16 };

static const char *const made_by_members[] = {"version", "kernel", "gpu", "processor"};

/* FROZEN: users store this checksum. It covers a line's values and not its text, so that a tool may
 * lay the line out anew. */
static uint64_t check_of(const count_result *result)
{
    const provenance *made_by = &result->made_by;
    const uint64_t numbers[] = {result->n,
                                result->part.index,
                                result->part.parts,
                                result->method,
                                result->problem,
                                result->tally.boards.low,
                                result->tally.boards.high,
                                result->has_turns,
                                result->tally.turns,
                                (uint64_t)(made_by->time / MILLISECOND)};
    uint64_t check = digest(0, numbers, sizeof numbers);
    for (size_t i = 0; i < PROVENANCE_NAMES; i++)
        check = digest(check, made_by->names[i], strlen(made_by->names[i]) + 1);
    return check;
}

/* ---- Writing ---- */

static void add_string(json_builder *line, const char *name, const char *text)
{
    json_add(line, line->root, name, cJSON_CreateString(text));
}

static void add_number(json_builder *line, const char *name, nq_wide number)
{
    json_add(line, line->root, name, json_wide(number));
}

static void add_hexadecimal(json_builder *line, const char *name, uint64_t number)
{
    char text[HEX_DIGITS + 1] = "";
    append(text, sizeof text, "%0*" PRIx64, HEX_DIGITS, number);
    add_string(line, name, text);
}

void line_add_made_by(json_builder *line, const provenance *made_by)
{
    if (!*made_by->names[BY_VERSION])
        return;
    cJSON *object = json_add(line, line->root, "made_by", cJSON_CreateObject());
    for (size_t i = 0; i < PROVENANCE_NAMES; i++)
        if (*made_by->names[i])
            json_add(line, object, made_by_members[i], cJSON_CreateString(made_by->names[i]));
    const nanos milliseconds = made_by->time / MILLISECOND;
    json_add(line, object, "seconds", cJSON_CreateNumber((double)milliseconds / 1000));
}

/* Adds what a merge needs to check a finished part. */
static void add_evidence(json_builder *line, const count_result *result)
{
    add_hexadecimal(line, "problem", result->problem);
    if (result->has_turns)
        json_add(line, line->root, "turns", json_whole(result->tally.turns));
    line_add_made_by(line, &result->made_by);
    add_hexadecimal(line, "check", check_of(result));
}

json_builder line_to_json(const count_result *result)
{
    json_builder line = json_begin();
    json_add(&line, line.root, "n", json_whole(result->n));
    if (result->divided)
        add_string(&line, division_names[result->divided], shard_write(result->part).text);
    if (result->shows_method)
        add_string(&line, "method", count_method_names[result->method]);
    json_add(&line, line.root, "complete", cJSON_CreateBool(result->complete));
    if (!result->complete)
        json_add(&line, line.root, "progress", cJSON_CreateNumber(result->progress));
    add_number(&line, result->complete ? "count" : "counted", result->tally.boards);
    nq_wide classes;
    if (!result->complete)
        add_string(&line, "cursor", result->cursor);
    else if (result->divided == BY_PARTS)
        add_evidence(&line, result);
    else if (count_has_classes(result, &classes))
        add_number(&line, "unique", classes);
    if (result->stays_on_cpu && result->divided != BY_PARTS) /* A part's made_by says so already. */
        add_string(&line, "device", "cpu");
    if (result->is_merged)
        json_add(&line, line.root, "confirmed", json_whole(result->confirmed));
    return line;
}

/* ---- Reading ---- */

static bool read_hexadecimal(const cJSON *line, const char *name, uint64_t *number)
{
    const char *text = json_string(line, name);
    *number = strtoull(text, NULL, 16);
    return strspn(text, "0123456789abcdef") == HEX_DIGITS && !text[HEX_DIGITS];
}

provenance line_read_made_by(const cJSON *line)
{
    const double max_seconds = 9e9; /* More would overflow 63 bits of nanoseconds. */
    const cJSON *object = json_member(line, "made_by");
    double seconds = cJSON_GetNumberValue(json_member(object, "seconds"));
    provenance made_by = {0};
    if (seconds > 0 && seconds < max_seconds)
        made_by.time = llround(seconds * 1000) * MILLISECOND;
    for (size_t i = 0; i < PROVENANCE_NAMES; i++)
        append(made_by.names[i], PROVENANCE_NAME_SIZE, "%s",
               json_string(object, made_by_members[i]));
    return made_by;
}

/* Reads the members that every line of a part or a shard has, whether or not it is finished. */
static bool read_heading(const cJSON *line, count_result *result)
{
    double n = cJSON_GetNumberValue(json_member(line, "n"));
    const cJSON *complete = json_member(line, "complete");
    division divided = json_member(line, "shard") ? BY_SHARDS : BY_PARTS;
    int method = divided == BY_SHARDS
                     ? NQ_COUNT_HALVES
                     : slice_find(slice_of(json_string(line, "method")), count_method_names);
    bool is_size = n >= 1 && n <= NQ_MAX_N && n == trunc(n);
    if (!is_size || !cJSON_IsBool(complete) || method <= NQ_COUNT_AUTO)
        return false;
    *result = (count_result){(unsigned)n, divided, .method = (nq_count_method)method,
                             .complete = cJSON_IsTrue(complete)};
    return shard_read(slice_of(json_string(line, division_names[divided])), &result->part);
}

/* Reads the numbers of a finished line. They come from its text, since cJSON rounds them. */
static bool read_tally(const cJSON *line, const char *text, count_result *result)
{
    slice boards = json_digits(text, "count");
    if (!nq_wide_read(boards.start, boards.length, &result->tally.boards))
        return false;
    if (result->divided == BY_SHARDS)
        return true;
    result->has_turns = json_member(line, "turns");
    return read_hexadecimal(line, "problem", &result->problem) &&
           (!result->has_turns ||
            slice_to_whole(json_digits(text, "turns"), INT64_MAX, &result->tally.turns));
}

line_verdict line_parse(slice text, count_result *result)
{
    cJSON *line = json_parse(text, NULL);
    line_verdict verdict = LINE_VALID;
    bool needs_check = json_member(line, "check") || json_member(line, "made_by");
    if (!read_heading(line, result) ||
        (result->complete && !read_tally(line, text.start, result))) {
        verdict = LINE_FOREIGN;
    } else if (result->complete && needs_check) {
        result->made_by = line_read_made_by(line);
        uint64_t check;
        if (!read_hexadecimal(line, "check", &check) || check != check_of(result))
            verdict = LINE_ALTERED;
    }
    cJSON_Delete(line);
    return verdict;
}

/* ---- Finding the lines in a file ----
 *
 * How it works: a tool may have spread a line over many lines of text, so braces mark a line off,
 * and newlines do not. A killed run may have cut a line anywhere, even inside a string, and another
 * line may follow at once. So no string of a line contains a brace, and every opening brace starts
 * a new line, except the brace that opens `made_by`. */

/* Returns whether the line so far names `made_by`, and has not yet opened that object. */
static bool awaits_made_by(const line_reader *reader)
{
    static const char name[] = "\"made_by\"";
    return memmem(reader->text, reader->length, name, strlen(name)) &&
           !memchr(reader->text + 1, '{', reader->length - 1);
}

bool line_find_next(line_reader *reader)
{
    json_scanner scanner = {0};
    reader->length = 0;
    reader->is_cut = false;
    for (int byte = getc_unlocked(reader->file); byte != EOF; byte = getc_unlocked(reader->file)) {
        if (byte == '{' && reader->is_cut && !awaits_made_by(reader))
            return ungetc(byte, reader->file) != EOF;
        if (!reader->length)
            reader->start = reader->offset;
        reader->offset++;
        if (byte == '\0') /* UTF-16 has NULs, and a power cut can leave some. */
            continue;
        if (!reader->length && byte != '{') {
            reader->has_other_text |= !isspace(byte);
            continue;
        }
        reader->text[reader->length++] = (char)byte;
        if (byte == '{' || byte == '}') /* A brace counts even after a string that was cut. */
            scanner = (json_scanner){.depth = scanner.depth};
        json_scan(&scanner, (char)byte);
        /* A text that fills the buffer is handed over as a line, which line_parse then refuses. */
        reader->is_cut = scanner.depth > 0 && reader->length < MAX_LINE_BYTES;
        if (!reader->is_cut) {
            reader->text[reader->length] = '\0';
            return true;
        }
    }
    static const char opening[] = "{\"n\":"; /* Every line that we write starts so. */
    if (memcmp(reader->text, opening, smaller(reader->length, strlen(opening))) != 0)
        reader->has_other_text = true;
    return false;
}
