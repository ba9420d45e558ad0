/* What each token of a note means. No grammar is parsed: a word has the same meaning wherever it
 * stands, and a word that the table lacks is strange. So a missing word can cost a verdict, but
 * cannot make a false total pass. */
#ifndef NQ_WORDS_H
#define NQ_WORDS_H

#include "read/line.h"

enum {
    /* These tell what a number is (rule 1). */
    SOLUTIONS = 1 << 0, /* Names the total: "92 solutions". */
    TOTAL = 1 << 1,     /* Names the total, unless it is the total of something else. */
    RESULT = 1 << 2,    /* May name the total, but may also name one board or another count. */
    UNIQUE = 1 << 3,    /* Names the number of classes. */
    SIZE = 1 << 4,      /* Names n. */
    OTHER = 1 << 5,     /* Names another thing: "nodes", "time". */
    UNIT = 1 << 6,      /* Belongs to the number before it: "ms". */
    ASKS = 1 << 7,      /* Starts a prompt. */

    /* These tell whether a note is harmless, and what it says without a number (rules 3 and 4). */
    FILLER = 1 << 8,
    NEGATION = 1 << 9,
    NONE = 1 << 10,  /* What a function returns for no board. */
    FOUND = 1 << 11, /* Says that there is a board, unless it is negated. */
    EXIT = 1 << 12,  /* Names an exit status, which is harmless only if it is 0. */
    PLACE = 1 << 13, /* Names a row or a column, so the note may be a board. */
    START = 1 << 14, /* Announces the empty board from which a search begins. */
    STRANGE = 1 << 15,
    ANY_WORD = (STRANGE << 1) - 1,

    /* These tell how a note is put together. */
    FIGURE = 1 << 16,
    COLON = 1 << 17, /* Also "=", "?" and an arrow. */
    LINK = 1 << 18,  /* A number after it has a label: a colon, "is" or "solutions". */
    STOP = 1 << 19,  /* Ends a phrase. */
    NOT_ASCII = 1 << 20,
};

typedef struct {
    const text_line *line;
    unsigned meanings[MAX_LINE_TOKENS];
    unsigned has; /* All the meanings together. */
} note;

note nqi_look_up_words(const text_line *line);

/* These two take any index, also one that has wrapped around below 0. Outside the note there is a
 * stop, and TOKEN_END. */
static inline unsigned meaning_at(const note *nt, size_t index)
{
    return index < smaller(nt->line->count, MAX_LINE_TOKENS) ? nt->meanings[index] : STOP;
}

static inline const token *token_at(const note *nt, size_t index)
{
    return token_of(nt->line, index);
}

#endif
