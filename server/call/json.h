/* Reads and builds JSON with cJSON, and makes up for what cJSON cannot do. */
#ifndef CALL_JSON_H
#define CALL_JSON_H

#include <cJSON.h>

#include "nqueens.h"
#include "runtime/budget.h"
#include "text/message.h"

/* A request may hold this many values, each of which takes at most this much memory once parsed. */
enum { MAX_JSON_VALUES = 250000, BYTES_PER_JSON_VALUE = 112 };

/* JavaScript and jq round larger numbers. */
#define MAX_SAFE_INTEGER ((UINT64_C(1) << 53) - 1)

/* ---- Scanning ----
 *
 * cJSON cannot say how much memory a text will take before it parses the text, cannot read from a
 * stream, and rounds numbers above 2^53. This scanner serves those three needs. It only follows
 * the strings and the braces, and leaves it to cJSON to say whether the text is valid. */

/* Start with all members 0. They describe the position after the last byte that was scanned. */
typedef struct {
    bool in_string;
    bool is_escaped;     /* The last byte was a backslash that escapes the next byte. */
    ptrdiff_t depth;     /* This many objects are open. */
    size_t inner_values; /* At most this many members and elements have begun. */
} json_scanner;

static inline void json_scan(json_scanner *scanner, char byte)
{
    if (scanner->is_escaped)
        scanner->is_escaped = false;
    else if (byte == '"')
        scanner->in_string = !scanner->in_string;
    else if (scanner->in_string)
        scanner->is_escaped = byte == '\\';
    else if (byte == '}')
        scanner->depth--;
    else if (byte == ',' || byte == '[' || byte == '{')
        scanner->inner_values++;
    if (byte == '{' && !scanner->in_string)
        scanner->depth++;
}

typedef struct {
    size_t values;          /* Parsing would make at most this many values. */
    const char *bad_escape; /* cJSON would cut a string short here. It is NULL if it would not. */
} json_survey;

/* Finds out, without allocating, whether a text from outside is safe to parse. */
json_survey json_look_over(slice text);

/* Returns the value of an object's member just as the object's text spells it, which keeps a large
 * number exact. A string loses its quotes, so 92 and "92" give the same. The result is empty if the
 * object has no such member. */
slice json_digits(const char *object, const char *name);

/* ---- Reading ---- */

/* Returns whether the text begins as a JSON object does: with {" or {}, white space aside. */
bool json_starts_object(slice text);

/* Parses a text that is followed by a NUL. On failure it returns NULL, and sets *fault to where
 * reading stopped, unless `fault` is NULL. */
cJSON *json_parse(slice text, const char **fault);

/* Returns whether a number inside the value was too large for a double. cJSON would print such a
 * number as null. */
bool json_holds_infinity(const cJSON *value);

static inline const cJSON *json_member(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

/* Returns the text of a member, or "" if the member is missing or is not a string. */
const char *json_string(const cJSON *object, const char *name);

/* Returns a value as a URL's query would spell it, to be freed; or NULL when out of memory. */
char *json_to_text(const cJSON *value);

/* ---- Building ---- */

typedef struct {
    char text[NQ_WIDE_SIZE];
} digits;

digits digits_of(nq_wide number);

/* Builds a document. Any allocation that fails makes json_print fail, so that callers need not
 * check each allocation, and a document is never sent with a piece missing. */
typedef struct {
    cJSON *root;
    bool failed;
    /* This is charged for the memory. It may be NULL if the document is always small. */
    account *payer;
    /* The document needs `cost` bytes, and the payer has granted `reserved`. The cost is the larger
     * only once the payer has refused. */
    size_t cost, reserved;
} json_builder;

/* Starts a document whose root is an empty object. */
json_builder json_begin(void);

/* Adds the item to an object, or with a NULL name to an array. The name must outlive the document.
 * Returns the item, which the document then owns. On failure it frees the item and returns NULL. */
cJSON *json_add(json_builder *builder, cJSON *parent, const char *name, cJSON *item);

/* These make a whole number that every reader gets exactly. Up to MAX_SAFE_INTEGER it is a JSON
 * number, and above that a string of digits, as RFC 7493 advises. */
cJSON *json_wide(nq_wide value);
cJSON *json_whole(uint64_t value);

/* Adds a board, as an array with the queen's column in each row. */
void json_add_columns(json_builder *builder, cJSON *parent, const char *name,
                      const uint16_t *columns, size_t n);

/* Frees the document, and returns it as one line of text, to be freed; or NULL on failure. */
char *json_print(json_builder *builder);

/* Frees the document and writes it to a file as one line. Returns false on failure. */
bool json_write(json_builder builder, FILE *file);

#endif
