/* The one kind of table for a route's parameters and a program's flags. A row says what a value may
 * be; this reads a value by its row, and words what the row allows. */
#ifndef CALL_PARAM_H
#define CALL_PARAM_H

#include "call/shard.h"

typedef enum {
    PARAM_WHOLE,
    PARAM_LIMIT,   /* A whole number up to the call's most boards, or "all". */
    PARAM_TIMEOUT, /* A whole number up to the call's longest time. Sets its deadline. */
    PARAM_SEED,    /* A whole number, or text that stands for one. */
    PARAM_KEYWORD,
    PARAM_BOOLEAN,
    PARAM_SHARD,
    PARAM_PARTS, /* A shard, or a range of them. `value` is the last index. */
    PARAM_SQUARES,
    PARAM_CURSOR,
    PARAM_PASTED, /* Any text. A body that is no JSON object goes here. */
    PARAM_TEXT,
    PARAM_FILES, /* On a command line: the words up to the next flag. `value` is how many. */
} param_type;

#define LIMIT_ALL UINT64_MAX
#define MAX_EXACT ((UINT64_C(1) << 53) - 1) /* The most that JavaScript holds exactly. */
enum { MAX_SQUARES = 1000000, MAX_SEED_BYTES = 100 };

typedef struct {
    const char *name; /* As a flag, max_boards is --max-boards. */
    param_type type;
    bool required; /* On a command line, such a value needs no flag. */
    bool starts;   /* It says where a search starts, so a link to the next page leaves it out. */
    const char *unless; /* Another parameter, which may stand in for a required one. */
    uint64_t min, max, fallback;
    const char *const *keywords; /* Ends with NULL. `fallback` is the default's index. */
    const char *fallback_text;   /* The default of a text; for other rows, how help words theirs. */
    const char *help;
    const char *variable; /* In the environment, which stands in for a missing flag. */
} param;

/* Rows that many tables have. */
#define SIZE_HELP "The board's size"
#define QUEENS_PARAM "queens", PARAM_SQUARES, .help = "Squares that must have a queen, as 0:2,3:1"
#define BLOCKED_PARAM "blocked", PARAM_SQUARES, .help = "Squares that must stay empty"
#define TIMEOUT_PARAM "timeout_ms", PARAM_TIMEOUT, .help = "Stop after so many milliseconds"
#define CURSOR_PARAM                                                                               \
    "cursor", PARAM_CURSOR, .starts = true, .help = "Go on from where an earlier run stopped"
#define SEED_PARAM "seed", PARAM_SEED, .help = "A number or any text, to get the same again"

typedef struct {
    bool seen, given; /* An empty value is seen, but not given. */
    slice text;
    uint64_t value; /* A number, a keyword's index, or 0 or 1. */
    nq_shard shard;
    size_t square_count;
    nq_queen *squares;  /* Set by param_store_squares. */
    const char *string; /* The text with a NUL after it, where the caller has one. */
    char **files;
} argument;

typedef struct {
    char text[160];
} phrase;

argument param_default(const param *p);

/* Returns false if the row does not allow the text, which must outlive the argument. */
bool param_read(const param *p, slice text, argument *a);

/* `room` holds a->square_count squares. */
void param_store_squares(argument *a, nq_queen *room);

/* Completes "queens ..." if a stored square is off the board, and is empty otherwise. */
phrase param_find_stray_square(const argument *a, unsigned n);

/* Rewrites squares below NQ_MAX_N in place, in the form that a problem holds. */
const nq_square *narrow_squares(nq_queen *squares, size_t count);

/* Completes "n must be ...". */
phrase param_allowed(const param *p);

#endif
