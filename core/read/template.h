/* A template is a guess at how a program printed each board. It has a *form*, which says how one
 * queen is written, and a *layout*, which says how a board is spread over lines. For example,
 * "7: (0,1) (1,3) (2,0) (3,2)" has the form of pairs of numbers, on one line with a label first.
 *
 * A board is either a *list* of numbers, or a *drawing* with a cell for each square. A
 * *mark* is the sign in a cell, such as "Q" or ".". A *label* is a number that only counts off the
 * boards or the rows. A *sample* is the start of the text, and a *trial* is a pass that reads the
 * sample by one template to score it. tokens.h defines *symbol* and *shape*. */
#ifndef NQ_TEMPLATE_H
#define NQ_TEMPLATE_H

#include "read/tokens.h"

/* A drawing is read up to MAX_DRAWN_N. A word of digits, such as 1302, can spell a board up to
 * MAX_SPELLED_N. One queen of a list takes at most MAX_STRIDE numbers. */
enum { MAX_DRAWN_N = 4096, MAX_SPELLED_N = 10, MAX_STRIDE = 3, COUNTED_SYMBOLS = 32 };

/* Below this size, a few numbers in any text can look like a board by chance. */
enum { CONVINCING_N = 4 };

/* The guesses at the queen's mark are Q, the commonest symbols, and two ways of using numbers. */
enum { RANKED_GUESSES = 8, MAX_GUESSES = RANKED_GUESSES + 3 };

/* A queen's place in a row is measured by the walls (such as "|") or the characters before it. */
enum { BY_WALLS, BY_CHARACTERS };

/* These index the arrays that say one thing of a list's rows, and the same of its columns. */
enum { ROW_AXIS, COLUMN_AXIS };

/* How a queen's place is written. The examples put a queen in column 2 of row 1, at n = 4. is_drawn
 * and has_blank_squares below rely on the order. */
typedef enum {
    NUMBERS,     /* 2 */
    DIGITS,      /* 0231, with the rest of the board */
    BITS,        /* 4 */
    SQUARES,     /* 6 */
    LETTERS,     /* c */
    ALGEBRAIC,   /* c3 */
    RUN_LENGTHS, /* 2Q1 */
    MARKS,       /* ..Q. */
    MIXED_MARKS, /* .+Q+ or "  Q " */
    WALLS,       /* | | |Q| | */
    OFFSETS,     /* "      Q" */
} encoding;

typedef struct {
    encoding encoding;
    nq_notation notation; /* Only a list has its notation here. */
    unsigned stride;      /* Each queen takes this many numbers. */
    unsigned column_at; /* This one of them is the column. In a pair, the row is just before it. */
    enum { USUAL, RARE } use; /* A rare form is believed only if it reads a valid board. */
} form;

typedef struct {
    /* This tells how far a list or a row of cells may run. Each of the first four values also
     * allows what the values before it allow. */
    enum {
        ONE_LINE,
        WRAPPED,  /* It may run over line breaks. */
        VERTICAL, /* It may have a line break even after its first number. */
        UNBROKEN, /* A board ends only when it is full, and the next board may follow at once. */
        SIDE_BY_SIDE, /* Drawings stand side by side. */
    } reach;
    /* This tells what looks like part of a board, but is not. DIVIDERS are lines such as "----"
     * between the rows. */
    enum { NO_EXTRA, LABEL_FIRST, LABEL_LAST, DIVIDERS } extra;
} layout;

/* What drawings are made of. survey.c works this out from a sample. */
typedef struct {
    uint32_t queen;      /* This is the symbol of the queen's mark. */
    bool has_labels;     /* A line's first number is no queen. */
    uint32_t empties[2]; /* These marks are empty squares, or 0. The second may be a space. */
    bool is_spaced;      /* Something separates the cells. */

    /* Where empty squares have no mark, the rows are the commonest kind of line that has a queen.
     * The other members describe those lines. */
    size_t rows;              /* The sample has this many of them. */
    size_t walls;             /* Each has this many walls. */
    size_t numbers;           /* None has more numbers than this. */
    bool has_word;            /* Each has a word, or none has. */
    size_t first[2], last[2]; /* These are the extremes of the queen's place, by both measures. */
    uint64_t always, ever;    /* These sets have the symbols of every row, and of any row. */
} drawing_style;

/* The surroundings of a list. Boards from one program all have the same surroundings. */
typedef struct {
    uint32_t opener;      /* This is the shape of the signs before the first number. */
    uint32_t word;        /* This is the last word before the list on its line, or 0. */
    uint32_t inner_signs; /* This is the shape of the signs among the first numbers, or 0. */
    size_t depth;         /* This many brackets are open. */
} surroundings;

typedef struct {
    form form;
    layout layout;
    unsigned n;      /* This is 0 where the text must show the size. */
    unsigned length; /* A list has this many queens, or a row this many cells; 0 until measured. */
    drawing_style style; /* Only drawings have a style. */

    /* The trial of a template for lists finds these two. */
    surroundings usual;
    bool from_1[2]; /* These tell whether the rows, and the columns, count from 1. */
} template;

static inline bool is_drawn(const template *tpl)
{
    return tpl->form.encoding >= RUN_LENGTHS;
}

/* Tells whether a drawing leaves its empty squares blank, as in "| | |Q| |". */
static inline bool has_blank_squares(const template *tpl)
{
    return tpl->form.encoding >= WALLS;
}

/* Tells whether each queen is written with its row as well as its column. */
static inline bool is_paired(const form *list_form)
{
    return list_form->notation == NQ_NOTATION_SQUARES || list_form->encoding == ALGEBRAIC;
}

/* Tells whether each list or row stands on one line, with nothing extra. */
static inline bool is_simple(const template *tpl)
{
    return tpl->layout.reach == ONE_LINE && tpl->layout.extra == NO_EXTRA;
}

/* Returns how many numbers of a list are labels, and so no part of the board. */
static inline size_t labels_of(const template *tpl)
{
    return tpl->layout.extra == NO_EXTRA ? 0 : 1;
}

/* Tells whether a row ends when it is full, with or without a gap after it. */
static inline bool row_ends_when_full(const template *tpl)
{
    return tpl->layout.reach == WRAPPED || tpl->layout.reach == SIDE_BY_SIDE;
}

static inline bool is_drawn_notation(nq_notation notation)
{
    return notation == NQ_NOTATION_BOARDS || notation == NQ_NOTATION_GRID ||
           notation == NQ_NOTATION_MATRIX || notation == NQ_NOTATION_FEN;
}

/* Counts the commonest symbols of a text. Once it is full, a new symbol replaces the rarest. */
typedef struct {
    uint32_t symbols[COUNTED_SYMBOLS], counts[COUNTED_SYMBOLS], total;
} symbol_counts;

/* The part of a line that has been read, seen as a row without marks for its empty squares. */
typedef struct {
    size_t walls, numbers, queens;
    size_t origin;    /* The row starts at this character, after a prompt or a label. */
    size_t place[2];  /* This is the last queen's place, by walls and by characters. */
    uint64_t symbols; /* This set has a bit for the hash of each symbol. */
    bool has_word;
    bool is_framed; /* The line has a wall, a closing bracket or a number. */
} outline;

/* Adds the token to the outline, and returns whether the token is a queen. */
bool nqi_extend_outline(outline *line, const drawing_style *style, const token *t);

/* Tells whether empty squares are dots or zeros, so that an empty row cannot be mistaken for a
 * dividing line. */
static inline bool is_dotted(const drawing_style *style)
{
    return style->empties[0] == '.' || style->empties[0] == '0';
}

/* With the guess ANY_NUMBER, every number is a queen, except an empty square's 0 and -1. */
static inline bool is_queen(const drawing_style *style, const token *t)
{
    if (style->queen != ANY_NUMBER)
        return is_content(t->kind) && t->symbol == style->queen;
    return t->kind == TOKEN_NUMBER && t->symbol != style->empties[0] && t->symbol != NOTHING;
}

/* Proposes the templates of drawings, or of lists, that a sample could have: the plainest first. */
typedef struct {
    scanner sample;
    bool drawings;      /* The templates are of drawings, and not of lists. */
    nq_notation wanted; /* The user named this notation, or it is NQ_NOTATION_AUTO, which is 0. */
    unsigned n, length; /* Each template gets these two. */
    unsigned index, guesses;     /* This many templates and queen's marks have been tried. */
    symbol_counts seen, untried; /* These are the sample's symbols, and those not yet guessed. */
    drawing_style style;
} proposer;

/* Stores the next template, or returns false if there are no more. */
bool nqi_propose(proposer *p, template *tpl);

/* Sets the proposer's style for the next guess at the queen's mark, or returns false. */
bool nqi_guess_queen(proposer *p);

#endif
