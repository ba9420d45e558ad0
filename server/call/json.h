/* cJSON, with its surprises fenced off. */
#ifndef CALL_JSON_H
#define CALL_JSON_H

#include <cJSON.h>

#include "nqueens.h"
#include "runtime/budget.h"
#include "text/message.h"

enum { MAX_JSON_VALUES = 250000, BYTES_PER_JSON_VALUE = 112 };

bool json_starts_object(slice text);

typedef struct {
    size_t values;          /* At least as many as parsing would make. */
    const char *bad_escape; /* One at which cJSON would cut a string short, or NULL. */
} json_survey;

json_survey json_look_over(slice text);

/* The text must be followed by a NUL. On failure, *fault is where reading stopped. */
cJSON *json_parse(slice text, const char **fault);

/* Whether a number inside it was too large for a double. cJSON would print that as null. */
bool json_holds_infinity(const cJSON *value);

/* The first member of that name, at any depth, as it stands in the text: cJSON would round a number
 * above 2^53. Empty if there is none. */
slice json_digits(const char *object, const char *name);

static inline const cJSON *json_member(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

const char *json_string(const cJSON *object, const char *name); /* "" if there is none. */

/* A value as a query would spell it, to be freed; NULL when out of memory. */
char *json_to_text(const cJSON *value);

typedef struct {
    char text[NQ_WIDE_SIZE];
} digits;

digits digits_of(nq_wide number);

/* Builds a document. Any allocation that fails makes json_print fail, so that callers need not
 * check each one, and a document is never sent with a part missing. */
typedef struct {
    cJSON *root;
    bool failed;
    account *payer;     /* NULL for a document that is always small. */
    size_t cost, drawn; /* In bytes. The cost is above what is drawn once the payer has refused. */
} json_builder;

json_builder json_begin(void);

/* Adds to an object, or with a NULL name to an array. The name must outlive the document. */
cJSON *json_add(json_builder *b, cJSON *parent, const char *name, cJSON *item);
cJSON *json_whole(uint64_t value); /* As exact digits, which cJSON's numbers are not. */
void json_add_columns(json_builder *b, cJSON *parent, const char *name, const uint16_t *columns,
                      size_t n);

/* Consumes the document, and returns it as a line to be freed; or NULL. */
char *json_print(json_builder *b);
bool json_write(json_builder b, FILE *file); /* The same, to a file. */

#endif
