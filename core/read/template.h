/* A template is a guess at how a program printed each board: a form, in a layout. */
#ifndef NQ_TEMPLATE_H
#define NQ_TEMPLATE_H

#include "read/tokens.h"

enum { MAX_DRAWN_N = 4096, MAX_SPELLED_N = 10, MAX_STRIDE = 3, CENSUS_SLOTS = 32 };
enum { RANKED_GUESSES = 8, MAX_GUESSES = RANKED_GUESSES + 3 }; /* At the queen's mark. */
enum { BY_WALLS, BY_CHARACTERS };

/* What holds a queen's place. The comments put one in column 2 of row 1, at n = 4. */
typedef enum {
    NUMBERS,     /* 2 */
    DIGITS,      /* The second digit of 0231 */
    BITS,        /* 4 */
    SQUARES,     /* 6 */
    LETTERS,     /* c */
    ALGEBRAIC,   /* c3 */
    RUN_LENGTHS, /* 2Q1 */
    MARKS,       /* ..Q. */
    MIXED_MARKS, /* .+Q+, or blanks in quotes */
    WALLS,       /* | | |Q| | */
    OFFSETS,     /* Q, after so many characters */
} carrier;

typedef struct {
    carrier carrier;
    nq_notation notation;       /* Of a list. With squares, a row comes just before its column. */
    unsigned stride, column_at; /* The numbers that a queen takes; the place of its column. */
    enum { USUAL, RARE } use;
} form;

typedef struct {
    /* What a list or a row of cells may run over. Each of the first four allows those before it. */
    enum {
        ONE_LINE,
        WRAPPED,  /* Line breaks. */
        UPRIGHT,  /* Even after its first number. */
        UNBROKEN, /* Anything: a board ends when it is full, and the next may follow at once. */
        ABREAST,  /* Drawings stand side by side. */
    } reach;
    /* What looks like part of a board, but is not. */
    enum { NO_EXTRA, LABEL_FIRST, LABEL_LAST, RULES } extra;
} layout;

/* What drawings are made of. */
typedef struct {
    uint32_t queen;
    bool has_labels;     /* A line's first number is no queen. */
    uint32_t empties[2]; /* The queen's commonest neighbours, or 0. The second may be a space. */
    bool is_spaced;      /* Something parts the cells. */

    /* Where empty squares have no mark, rows are the commonest kind of line that has a queen. */
    size_t rows, walls, numbers; /* Such lines; the walls on each; the most numbers on one. */
    bool is_worded;
    size_t first[2], last[2]; /* Of the queen's places. */
    uint64_t always, ever;    /* The symbols on all of those lines, and on any. */
} artwork;

/* How a list is written: the signs that its first number follows, the last word before it on its
 * line, what holds its numbers together, and how many brackets. */
typedef struct {
    uint32_t opener, word, joints;
    size_t depth;
} setting;

typedef struct {
    form form;
    layout layout;
    unsigned n;      /* 0 where the text must show it. */
    unsigned length; /* Queens in a list, or cells in a row. 0 in the pass that measures it. */
    artwork art;     /* Of drawings: from the survey. */
    setting usual;   /* Of lists: from the template's trial, */
    bool from_1[2];  /* as is whether rows, and columns, count from 1. */
} template;

static inline bool is_drawn(const template *t)
{
    return t->form.carrier >= RUN_LENGTHS;
}

static inline bool is_paired(const form *f)
{
    return f->notation >= NQ_NOTATION_SQUARES;
}

static inline bool is_simple(const template *t)
{
    return !t->layout.reach && !t->layout.extra;
}

/* Whether a row ends when it is full, with or without a gap. */
static inline bool goes_by_cells(const template *t)
{
    return t->layout.reach == WRAPPED || t->layout.reach == ABREAST;
}

static inline bool is_drawn_notation(nq_notation notation)
{
    return (notation >= NQ_NOTATION_BOARDS && notation <= NQ_NOTATION_MATRIX) ||
           notation == NQ_NOTATION_FEN;
}

/* The commonest symbols of a stream. When it is crowded, a new one takes the place of the rarest.
 */
typedef struct {
    uint32_t symbols[CENSUS_SLOTS], counts[CENSUS_SLOTS], total;
} census;

/* A line so far, as a row without marks for its empty squares. */
typedef struct {
    size_t walls, numbers, queens, origin, place[2];
    uint64_t symbols;
    bool is_worded, is_framed;
} outline;

/* Returns whether the token is a queen. */
bool nqi_extend_outline(outline *line, const artwork *art, const token *t);

/* Whether a row of empty cells is unlike a rule. */
static inline bool is_dotted(const artwork *art)
{
    return art->empties[0] == '.' || art->empties[0] == '0';
}

static inline bool is_queen(const artwork *art, const token *t)
{
    if (art->queen != ANY_NUMBER)
        return is_content(t) && t->symbol == art->queen;
    return t->kind == TOKEN_NUMBER && t->symbol != art->empties[0] && t->symbol != NOTHING;
}

/* Proposes the templates of drawings, or of lists, that a sample could have: the plainest first. */
typedef struct {
    scanner sample;
    bool draws;
    nq_notation wanted;
    unsigned n, length, index, guesses;
    census seen, untried;
    artwork art;
} proposer;

bool nqi_propose(proposer *p, template *t);
bool nqi_guess_queen(proposer *p); /* Sets p->art for the next guess, or returns false. */

#endif
