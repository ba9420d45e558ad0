/* Gives each token of a note its meanings. A note is a line of output that is neither a board nor
 * a caption. notes.h defines the other terms, such as *harmless*.
 *
 * No grammar is parsed: a word has the same meaning wherever it stands. A word that the table in
 * words.c lacks is UNKNOWN, and never excuses a number from being checked as the total. So a
 * missing word can cost a verdict, but it cannot make a false total pass. */
#ifndef NQ_WORDS_H
#define NQ_WORDS_H

#include "read/line.h"

/* A token can have several of these meanings. The rules are those of docs/notations.md. */
enum {
    /* These meanings tell what a number stands for (rule 1). */
    SOLUTIONS = 1 << 0, /* The word names the total: "92 solutions". */
    TOTAL = 1 << 1,     /* The word names the total if it stands alone: "count = 92". */
    RESULT = 1 << 2,    /* The word may name the total, or one board, or another count. */
    UNIQUE = 1 << 3,    /* The word names the number of symmetry classes. */
    SIZE = 1 << 4,      /* The word names n. */
    OTHER = 1 << 5,     /* The word names another thing: "nodes", "time". */
    UNIT = 1 << 6,      /* The word belongs to the number before it: "ms". */
    ASKS = 1 << 7,      /* The word starts a prompt. */
    NUMERAL = 1 << 8,   /* The word is a number: "five". */

    /* These meanings tell whether a note is harmless, and what it says in words (rules 3 and 4). */
    FILLER = 1 << 9,    /* The word says nothing about the answer. */
    NEGATION = 1 << 10, /* The word denies something: "no", "failed". */
    NONE = 1 << 11,     /* The word is what a function returns for no board. */
    FOUND = 1 << 12,    /* The word says that there is a board, unless it is negated. */
    EXIT = 1 << 13,     /* The word names an exit status, which is harmless only if it is 0. */
    PLACE = 1 << 14,    /* The word names a row or a column, so the note may be a board. */
    START = 1 << 15,    /* The word announces the empty board from which a search begins. */
    UNKNOWN = 1 << 16,  /* The word is not known to be harmless. */
    ANY_WORD = (UNKNOWN << 1) - 1,
    TOTAL_WORD = SOLUTIONS | TOTAL | RESULT,

    /* These meanings tell how a note is put together. */
    FIGURE = 1 << 17,    /* The token is written in digits. */
    COLON = 1 << 18,     /* The token is a colon, "=", "?" or an arrow. */
    LINK = 1 << 19,      /* The token joins a label to a number: a colon, "is" or "solutions". */
    STOP = 1 << 20,      /* The token ends a phrase. */
    PER = 1 << 21,       /* The token makes a rate, if a unit follows: "solutions/s". */
    TOPIC = 1 << 22,     /* There can be a total of what the word names: "total safe". */
    CODE = 1 << 23,      /* The token belongs to source code or a traceback. */
    NOT_ASCII = 1 << 24, /* The word's script may put no spaces around numbers. */
};

/* A note, with the meanings of each of its tokens. */
typedef struct {
    const text_line *line;
    unsigned meanings[MAX_LINE_TOKENS];
    unsigned has; /* This is the union of all the meanings. */
} note_words;

/* Returns the meanings of the line's tokens. */
note_words nqi_look_up_words(const text_line *line);

/* Takes any index, also one that has wrapped around below 0. Outside the note, it returns STOP. */
static inline unsigned meaning_at(const note_words *note, size_t index)
{
    return index < smaller(note->line->count, MAX_LINE_TOKENS) ? note->meanings[index] : STOP;
}

#endif
