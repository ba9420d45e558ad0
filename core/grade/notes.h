/* Reads the notes in the output of a program that is being graded, and gathers what judge.c
 * needs for its verdict.
 *
 * A "caption" is a line that is printed with each board, such as "Solution 7:". A "note" is any
 * line that is neither a board nor a caption, such as "Found 92 solutions in 3 ms". A note is
 * "harmless" if nothing in it suggests a crash or an unread board: words.c knows all its words,
 * and it has no noise such as "???" and no failed exit status. is_harmless in notes.c has the
 * whole test. A note that is not harmless is "strange". The "total" is the number of solutions, and
 * a "claim" is a number in a note that may be meant as the total. The numbered rules are those of
 * docs/notations.md. */
#ifndef NQ_NOTES_H
#define NQ_NOTES_H

#include "grade/words.h"
#include "read/leftovers.h"

/* Once CLAIM_LIMIT claims are stored, only named claims are added, up to MAX_CLAIMS. So the numbers
 * of a long trace cannot crowd out a named total. */
enum { CLAIM_LIMIT = 32, MAX_CLAIMS = 2 * CLAIM_LIMIT };
#define NOT_IN_DIGITS INT64_MIN /* This is the value of a total such as "five" or "NaN". */

/* The order is a ranking, which judge.c compares: a later kind of claim is more surely meant as the
 * total than an earlier kind. The kinds before CLAIM_PLAIN are called "weak". */
typedef enum {
    CLAIM_HEADING,    /* The number seems to belong to a heading or a menu: "Lab 4". */
    CLAIM_OTHER_SIZE, /* The line is about a size other than n, as in a table of counts. */
    CLAIM_ECHO,       /* The number equals n, and may only repeat the input. */
    CLAIM_FALLBACK,   /* The answer is "None" or "[]", or follows a prompt: "Enter n: 2". */
    CLAIM_PLAIN,      /* No known word says what the number is: "Soluciones: 92". */
    CLAIM_LIKELY,     /* A word may name the total: "Boards: 92". */
    CLAIM_NAMED,      /* A word names the total: "Solutions: 92". */
} claim_kind;

typedef struct {
    int64_t value;
    size_t line;
    claim_kind kind;
    /* The number counts classes of boards under rotation and reflection: "12 unique". */
    bool is_of_classes;
    bool is_negated; /* Examples are "not 92" and "> 92". */
    bool is_in_harmless_note;
} claim;

/* What the notes say. A line's number is 0 where there is no such line. */
typedef struct {
    /* The caller sets these members, and zeroes the rest. */
    leftovers text; /* This hands out the notes, and records the lines that are nearly boards. */
    bool wants_count, exited_cleanly;

    claim claims[MAX_CLAIMS]; /* No two of these claims are alike. */
    size_t claim_count;
    size_t overflow_line; /* This is the first line whose claim found no room. */

    /* These members help to tell a crash from an answer such as "no solution" (rule 3). */
    nq_line_of_text last_strange;
    size_t first_strange_line;
    size_t affirming_line; /* This line says that there is a board: "Solution found". */
    size_t code_line;      /* This line, before any board, is source code or a traceback. */

    /* These members keep a right output from being called wrong, when it only seems to lack a
     * board or to have a bad one (rule 4).
     *
     * one_cell_line may be the board for n = 1, such as "Q". A single square is too small for the
     * code in core/read to recognize as a board, so it arrives as a note. */
    size_t one_cell_line;
    size_t sure_cells;            /* This many lines can only be the board for n = 1. */
    bool has_note_between_boards; /* Some note stands between two boards. */
    bool names_start;             /* A note such as "Initial board:" precedes all boards. */

    nq_skipped remarks; /* The user is shown the first few notes and the last note. */
} notes;

/* Stores the claims of a note, at most one for each token, and returns how many there are. The
 * output has `boards` boards. */
size_t nqi_find_claims(const note_words *note, unsigned n, size_t boards, claim *claims);

/* Reads notes for about `work` units. Returns NQ_DONE at the end of the text, or NQ_PAUSED. */
nq_status nqi_notes_step(notes *result, uint64_t work);

#endif
