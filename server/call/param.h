/* The parameters of a route and the flags of a command are both described by tables. A row, or
 * `param`, says what a value may be. An `argument` is a value that has been read by such a row. */
#ifndef CALL_PARAM_H
#define CALL_PARAM_H

#include "call/part_name.h"

typedef enum {
    PARAM_WHOLE,   /* A whole number from `min` to `max`. */
    PARAM_LIMIT,   /* A number of boards up to the server's maximum, or "all". */
    PARAM_TIMEOUT, /* A number of milliseconds up to the server's maximum. It sets the deadline. */
    PARAM_SEED,    /* A whole number, or any text, which is hashed to a number. */
    PARAM_KEYWORD, /* One of `keywords`. The value is its index. */
    PARAM_BOOLEAN,
    LAST_NUMERIC_PARAM = PARAM_BOOLEAN, /* Up to here, an argument's `value` is all that matters. */
    PARAM_PART,                         /* "i/k", which means part i of k. */
    PARAM_PARTS,   /* "i/k", or the range "a-b/k". The value is the last index of the range. */
    PARAM_SQUARES, /* A list such as 0:2,3:1. */
    PARAM_CURSOR,
    PARAM_PASTED, /* Text to validate or grade. A body that is not a JSON object goes here. */
    PARAM_TEXT,
    PARAM_FILES, /* The words of a command line up to the next flag. The value is their number. */
} param_type;

#define LIMIT_ALL UINT64_MAX
enum { MAX_SQUARES = 1000000, MAX_SEED_BYTES = 100 };

typedef struct {
    const char *name; /* As a flag, max_boards is written --max-boards. */
    param_type type;
    bool required;            /* On a command line, a required value is typed without a flag. */
    bool omit_from_next_link; /* The link has a cursor in place of this parameter. */
    const char *alternative;  /* That parameter may be given in place of this required one. */
    uint64_t min, max, default_value;
    const char *const *keywords; /* The list ends with NULL. */
    /* For a text, this is the default. For any other type, it describes the default in the help. */
    const char *default_text;
    const char *help;
    /* This names an environment variable, which is read if the flag is missing. */
    const char *variable;
} param;

/* Many tables have these rows. */
#define SIZE_HELP "The board's size"
#define QUEENS_PARAM "queens", PARAM_SQUARES, .help = "Squares that must have a queen, as 0:2,3:1"
#define BLOCKED_PARAM "blocked", PARAM_SQUARES, .help = "Squares that must stay empty"
#define TIMEOUT_PARAM "timeout_ms", PARAM_TIMEOUT, .help = "Stop after so many milliseconds"
#define CURSOR_PARAM                                                                               \
    "cursor", PARAM_CURSOR, .omit_from_next_link = true,                                           \
                            .help = "Go on from where an earlier run stopped"
#define SEED_PARAM "seed", PARAM_SEED, .help = "A number or any text, to get the same again"

typedef struct {
    bool is_named; /* The request names the parameter, perhaps with an empty value. */
    bool given;    /* The request gives the parameter a value. */
    slice text;
    uint64_t value; /* This holds a number, the index of a keyword, or 0 or 1 for a boolean. */
    nq_shard part;
    size_t square_count;
    nq_queen *squares;  /* Only the arguments of a call have their squares stored here. */
    const char *string; /* This holds `text` with a NUL after it, for a cursor and for any flag. */
    char **files;
} argument;

argument param_default(const param *p);

/* Reads the text into the argument, which the text must outlive. Returns false if the row does not
 * allow it. Squares are only checked and counted here. */
bool param_read(const param *p, slice text, argument *a);

/* Converts squares in place to the smaller type that a problem holds. They must be on its board. */
const nq_square *narrow_squares(nq_queen *squares, size_t count);

/* Returns what the row allows, as the rest of a sentence that starts "n must be". */
phrase param_allowed(const param *p);

#endif
