#include "routes/count/line.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "call/part_name.h"
#include "text/digest.h"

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
    return made_by->run ? digest(check, &made_by->run, sizeof made_by->run) : check;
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

static cJSON *hexadecimal(uint64_t number)
{
    char text[DIGEST_DIGITS + 1];
    digest_write(text, number);
    return cJSON_CreateString(text);
}

/* The check covers all of a provenance, so a line must show it if any of it is known. */
static bool is_known(const provenance *made_by)
{
    for (size_t i = 0; i < PROVENANCE_NAMES; i++)
        if (*made_by->names[i])
            return true;
    return made_by->run || made_by->time >= MILLISECOND;
}

void line_add_made_by(json_builder *line, const provenance *made_by)
{
    if (!is_known(made_by))
        return;
    cJSON *object = json_add(line, line->root, "made_by", cJSON_CreateObject());
    for (size_t i = 0; i < PROVENANCE_NAMES; i++)
        if (*made_by->names[i])
            json_add(line, object, made_by_members[i], cJSON_CreateString(made_by->names[i]));
    const nanos milliseconds = made_by->time / MILLISECOND;
    json_add(line, object, "seconds", cJSON_CreateNumber((double)milliseconds / 1000));
    if (made_by->run)
        json_add(line, object, "run", hexadecimal(made_by->run));
}

/* Adds what a merge needs to check a finished part, or what a record needs to resume a stopped
 * part. A stopped part gets no check, so that no edit can make its line pass for a finished one. */
static void add_evidence(json_builder *line, const count_result *result)
{
    json_add(line, line->root, "problem", hexadecimal(result->problem));
    if (result->has_turns)
        json_add(line, line->root, "turns", json_whole(result->tally.turns));
    line_add_made_by(line, &result->made_by);
    if (result->complete)
        json_add(line, line->root, "check", hexadecimal(check_of(result)));
}

json_builder line_to_json(const count_result *result)
{
    json_builder line = json_begin();
    json_add(&line, line.root, "n", json_whole(result->n));
    if (result->is_part)
        add_string(&line, "part", part_name_write(result->part).text);
    if (result->shows_method)
        add_string(&line, "method", count_method_names[result->method]);
    json_add(&line, line.root, "complete", cJSON_CreateBool(result->complete));
    if (!result->complete)
        json_add(&line, line.root, "progress", cJSON_CreateNumber(result->progress));
    add_number(&line, result->complete ? "count" : "counted", result->tally.boards);
    nq_wide classes;
    if (!result->complete)
        add_string(&line, "cursor", result->cursor);
    if (result->is_part && (result->complete || is_known(&result->made_by)))
        add_evidence(&line, result);
    if (count_has_classes(result, &classes))
        add_number(&line, "unique", classes);
    if (result->stays_on_cpu && !result->is_part) /* A part's made_by says so already. */
        add_string(&line, "device", "cpu");
    if (result->is_merged)
        json_add(&line, line.root, "confirmed", json_whole(result->confirmed));
    if (result->shows_unchecked)
        json_add(&line, line.root, "unchecked", json_whole(result->unchecked));
    return line;
}

/* ---- Reading ---- */

static bool read_hexadecimal(const cJSON *line, const char *name, uint64_t *number)
{
    const char *text = json_string(line, name);
    *number = strtoull(text, NULL, 16);
    return strspn(text, "0123456789abcdef") == DIGEST_DIGITS && !text[DIGEST_DIGITS];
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
    if (!read_hexadecimal(object, "run", &made_by.run))
        made_by.run = 0;
    return made_by;
}

/* Reads the members that every line of a part has, whether or not the part is finished. */
static bool read_heading(const cJSON *line, count_result *result)
{
    double n = cJSON_GetNumberValue(json_member(line, "n"));
    const cJSON *complete = json_member(line, "complete");
    const bool is_shard = json_member(line, "shard");
    int method = is_shard ? NQ_COUNT_HALVES
                          : slice_find(slice_of(json_string(line, "method")), count_method_names);
    bool is_size = n >= 1 && n <= NQ_MAX_N && n == trunc(n);
    if (!is_size || !cJSON_IsBool(complete) || method <= NQ_COUNT_AUTO)
        return false;
    *result = (count_result){(unsigned)n,
                             .is_part = true,
                             .method = (nq_count_method)method,
                             .complete = cJSON_IsTrue(complete),
                             .lacks_problem = is_shard,
                             .lacks_check = !json_member(line, "check"),
                             .has_turns = !is_shard && json_member(line, "turns"),
                             .made_by = line_read_made_by(line)};
    return part_name_read(slice_of(json_string(line, is_shard ? "shard" : "part")), &result->part);
}

/* Reads the numbers of a finished line. They come from its text, since cJSON rounds them. */
static bool read_tally(const cJSON *line, const char *text, count_result *result)
{
    slice boards = json_digits(text, "count");
    if (!nq_wide_read(boards.start, boards.length, &result->tally.boards))
        return false;
    if (!result->lacks_problem && !read_hexadecimal(line, "problem", &result->problem))
        return false;
    return !result->has_turns ||
           slice_to_whole(json_digits(text, "turns"), INT64_MAX, &result->tally.turns);
}

static line_verdict read_members(const cJSON *line, const char *text, count_result *result)
{
    if (!read_heading(line, result))
        return LINE_FOREIGN;
    if (!result->complete) {
        append(result->cursor, sizeof result->cursor, "%s", json_string(line, "cursor"));
        result->lacks_problem = !read_hexadecimal(line, "problem", &result->problem);
        return LINE_VALID;
    }
    if (!read_tally(line, text, result))
        return LINE_FOREIGN;
    if (result->lacks_check) {
        result->made_by.run = 0; /* Nothing vouches for the name, so it must confirm nothing. */
        return LINE_VALID;
    }
    uint64_t check;
    const bool fits = read_hexadecimal(line, "check", &check) && check == check_of(result);
    return fits ? LINE_VALID : LINE_ALTERED;
}

line_verdict line_parse(slice text, count_result *result)
{
    cJSON *line = json_parse(text, NULL);
    const line_verdict verdict = read_members(line, text.start, result);
    cJSON_Delete(line);
    return verdict;
}

/* ---- Finding the lines in a file ----
 *
 * How it works: a tool may have spread a line over many lines of text, so braces mark a line off,
 * and newlines do not. A killed run may have cut a line anywhere, even inside a string, and another
 * line may follow at once. So no string of a line contains a brace, and every opening brace starts
 * a new line, except the brace that opens `made_by`. A line may be cut just before that brace, too.
 * The object that follows then starts with the member "n", which `made_by` does not have. */

static const char opening[] = "{\"n\""; /* Every line that we write starts so. */

/* Returns whether the line so far names `made_by`, and has not yet opened that object. */
static bool awaits_made_by(const line_reader *reader)
{
    static const char name[] = "\"made_by\"";
    return memmem(reader->text, reader->length, name, strlen(name)) &&
           !memchr(reader->text + 1, '{', reader->length - 1);
}

/* Returns whether the text ends with the opening of another line, in the place of `made_by`. */
static bool ends_with_opening(const line_reader *reader)
{
    static const char name[] = "\"n\"";
    if (reader->length <= strlen(name))
        return false;
    const size_t name_start = reader->length - strlen(name);
    if (memcmp(reader->text + name_start, name, strlen(name)) != 0)
        return false;
    const slice before = slice_trimmed((slice){reader->text, name_start});
    return before.length > 1 && before.start[before.length - 1] == '{';
}

/* Starts a line, which is empty unless its opening was read with the line before it. */
static json_scanner begin_line(line_reader *reader)
{
    reader->is_cut = reader->has_read_opening;
    reader->length = reader->has_read_opening ? strlen(opening) : 0;
    memcpy(reader->text, opening, reader->length);
    reader->start = reader->offset - (off_t)reader->length;
    reader->number = reader->newlines + 1;
    reader->has_read_opening = false;
    return (json_scanner){.depth = reader->is_cut ? 1 : 0};
}

bool line_find_next(line_reader *reader)
{
    json_scanner scanner = begin_line(reader);
    for (int byte = getc_unlocked(reader->file); byte != EOF; byte = getc_unlocked(reader->file)) {
        if (byte == '{' && reader->is_cut && !awaits_made_by(reader))
            return ungetc(byte, reader->file) != EOF;
        if (!reader->length)
            scanner = begin_line(reader);
        reader->offset++;
        if (byte == '\n')
            reader->newlines++;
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
        reader->has_read_opening = byte == '"' && scanner.depth > 1 && ends_with_opening(reader);
        if (reader->has_read_opening)
            return true;
    }
    if (memcmp(reader->text, opening, smaller(reader->length, strlen(opening))) != 0)
        reader->has_other_text = true;
    return false;
}
