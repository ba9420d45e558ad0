/* The format of a count's "line": the JSON object that /count answers and nqueens-count prints.
 * Users store the lines of parts and merge them later, so every release must read the lines of
 * earlier releases. docs/formats.md describes the members. */
#ifndef ROUTES_COUNT_LINE_H
#define ROUTES_COUNT_LINE_H

#include <sys/types.h>

#include "call/json.h"
#include "routes/count/result.h"

json_builder line_to_json(const count_result *result);

typedef enum {
    LINE_VALID,
    LINE_ALTERED, /* The line's `check` does not fit its other values. */
    LINE_FOREIGN, /* The text is damaged, or is not the line of a part. */
} line_verdict;

/* Reads the line of a part, finished or not. The text must be followed by a NUL. Releases before
 * 2.0.0 also wrote the lines of "shards", which are parts by halves that give only their count. */
line_verdict line_parse(slice text, count_result *result);

/* These write and read the member `made_by`, which a checkpoint has too. An empty provenance is not
 * written. */
void line_add_made_by(json_builder *line, const provenance *made_by);
provenance line_read_made_by(const cJSON *line);

/* ---- Finding the lines in a file ---- */

enum { MAX_LINE_BYTES = 4096 };

/* Set `file`, and start with all other members 0. */
typedef struct {
    FILE *file;
    size_t newlines;       /* This many newlines have been read. */
    bool has_read_opening; /* The first bytes of the next line have been read already. */
    off_t offset;          /* This many bytes of the file have been read. */
    bool has_other_text;   /* The file has text, other than white space, that belongs to no line. */

    /* These describe the line that was found last. */
    off_t start;
    size_t number; /* The line starts in this line of the text, counted from 1. */
    bool is_cut;   /* Another line starts, or the file ends, before this line's closing brace. */
    size_t length;
    char text[MAX_LINE_BYTES + 1];
} line_reader;

/* Reads on to the end of the next line. Returns false at the end of the file, or on an error. If
 * the file ends inside a line, the reader then describes that line, and `is_cut` is true. */
bool line_find_next(line_reader *reader);

#endif
