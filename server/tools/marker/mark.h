/* A mark is the result of one submission at one size. This module turns a run into a mark. grade.c
 * defines "submission", "supervisor" and "driver". */
#ifndef TOOLS_MARKER_MARK_H
#define TOOLS_MARKER_MARK_H

#include "nqueens.h"
#include "text/message.h"
#include "tools/marker/supervisor.h"

typedef enum { NOT_RUN, PASS, FAIL, UNCLEAR, TIMEOUT, CRASH, BUILD_ERROR } mark_result;
extern const char *const result_names[];

typedef struct {
    mark_result result;
    nanos time; /* The time is 0 if nothing ran. */
    /* A mark without a summary is "blank". In a sheet, it has not been given yet. As the result of
     * a function, it means that nothing has failed. */
    sentence summary;
    /* The failure only follows from one at another size, which tells the student more. */
    bool is_consequence;
} mark;

/* An empty file prints no board for n = 3, which is the right answer. So at a size without boards,
 * a clean exit counts as an answer only if the program has solved a larger size. A program's track
 * record says whether it has. */
typedef enum {
    UNTESTED, /* No larger size has run, so its output is judged as pasted text would be. */
    PROVEN,   /* It was right at a larger size. */
    UNPROVEN, /* It was wrong at every larger size, so its silence earns nothing. */
} track_record;

/* These are the only sizes that have no board. */
enum { SMALLEST_UNSOLVABLE_N = 2, LARGEST_UNSOLVABLE_N = 3 };

/* The flags of the command set these rules, except for `track_record`. Each supervisor updates that
 * member in its own copy of the rules. */
typedef struct {
    nq_expect expect;
    bool unique, ignores_status;
    nq_notation notation;
    nanos timeout;
    track_record track_record;
} marking_rules;

static inline bool is_unsolvable(unsigned n)
{
    return n >= SMALLEST_UNSOLVABLE_N && n <= LARGEST_UNSOLVABLE_N;
}

/* LeetCode's problem 51 asks for the boards, and its problem 52 for their number. */
static inline const char *leetcode_function(bool wants_count)
{
    return wants_count ? "totalNQueens" : "solveNQueens";
}

static inline bool mark_is_blank(const mark *m)
{
    return m->summary.text[0] == '\0';
}

/* Returns a mark whose summary is formatted as by printf. */
PRINTF_LIKE(2, 3) mark mark_of(mark_result result, const char *format, ...);

/* Runs a command in the calling supervisor, and grades its output as the answer for size n. What
 * explains a failure beyond its summary is written to `details`: the boards at fault, and what the
 * command printed. If the mark is a pass, ignore what was written. */
mark mark_run(const marking_rules *rules, run_spec spec, unsigned n, FILE *details);

/* Writes a heading and the first lines of a program's text, made safe to print. Writes nothing if
 * the text is blank. */
void mark_quote(FILE *details, const char *heading, slice text);

#endif
