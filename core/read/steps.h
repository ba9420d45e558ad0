/* One pass over the text, by one template. Each step hands what it makes to the next:
 *   tokens.c -> runs.c: numbers, between gaps that repeat -> lists.c    -> findings.c
 *            -> rows.c: cells, side by side               -> drawings.c -> findings.c
 *            -> audit.c, in a last pass over what is left */
#ifndef NQ_STEPS_H
#define NQ_STEPS_H

#include "read/template.h"
#include "read/written.h"

/* What lies between two numbers, or two cells. */
enum { SPACE = 1, COMMA = 2, WALL = 4, QUOTE = 8, OPENING = 16, LINE_BREAK = 32, EMPTY_LINE = 64 };

typedef struct {
    uint32_t shape;  /* Of its words, signs and brackets. */
    uint32_t opener; /* The same of its last line; or the bracket that ends it. */
    uint32_t word;   /* The last word so far on its last line, or 0. */
    unsigned parting;
    bool is_worded; /* On its last line. */
} gap;

typedef struct {
    gap before;
    token token;
    size_t depth;
} number;

/* Its values wait in the board's queens. */
typedef struct {
    size_t count;
    number head[2 * MAX_STRIDE]; /* The first ones. */
    unsigned parting;            /* All that there is within. */
    bool is_word;
    int64_t label;
    const char *end;
} run;

typedef struct {
    size_t line, depth;
    const char *start;
    unsigned before, distance; /* What parts it from the row before, and how far. */
    bool follows_caption, follows_word;
    unsigned within; /* What parts its cells. */
    size_t cells, queens;
    const char *end;
} cell_row;

/* A line that gave no board, or its part beside one. */
typedef struct {
    const char *start;
    size_t words, queens, marks, empties, numbers, small; /* The last could be rows or columns. */
    size_t binary;                                        /* Numbers that are 0 or 1. */
    int64_t latest, step;
    bool is_irregular, has_board;
} leftover;

typedef enum {
    WILD,   /* So odd that the template may be at fault. */
    FLAWED, /* Of the wrong size, or off the board. */
    SOUND,
    FULL, /* One queen in each row, and in each column. */
    SOLVED,
    FITS
} fit;

typedef struct {
    size_t at_least[FITS]; /* Boards. */
    bool is_believed;      /* One is plainly a board, or could not be so good by chance. */
    bool may_lack_label;   /* Nothing sets a list's first number apart. */
    uint64_t score;        /* How much of the text they account for. */
    uint64_t digest;       /* Of all, the same for any turn or reflection. */
    size_t longest[2];     /* List or row: without a queen, and with one. */
    size_t numbers;        /* In the text. */
    long marked_rows;      /* Those with a mark in each cell, less the others. */
    long votes_from_1[2];
    setting usual;
    size_t usual_votes;
    nq_notation notation;
    size_t first_line, first_wild_line;
} findings;

typedef struct {
    scanner in;
    template template;
    nq_notation wanted;
    bool wants_one;       /* Which may be partial. */
    uint8_t *taken;       /* Gets a bit for each byte of a board. NULL in a trial. */
    board_visitor *visit; /* May be NULL. */
    void *context;
    struct {
        gap gap;
        run run;
        token_kind previous;
        int64_t label; /* Of the last board. */
    } runs;
    struct {
        cell_row row;
        unsigned parting;        /* Since the last cell. */
        unsigned closes, breaks; /* Since the last row, */
        bool has_caption;        /* as is this. */
        outline line;
        bool line_has_row, is_quoted;
        int64_t label;
        token previous;
        size_t x; /* After it. */
    } rows;
    struct {
        unsigned distance;
        size_t abreast;   /* Rows on the first line. */
        bool may_be_text; /* If no row follows the first. */
    } drawings;
    struct {
        leftover line, doubt; /* The second is the first line that may be a board. */
        size_t empty_rows, doubt_line;
        nq_skipped skipped;
    } audit;
    written_board board, blank; /* The second is just the room for one. */
    findings found;
} pass;

void nqi_extend_run(pass *p, const token *t);
bool nqi_list_board(pass *p, const run *r); /* Returns whether the run is one. */

void nqi_extend_row(pass *p, const token *t);   /* A row's queens wait behind those of the board. */
bool nqi_stack_row(pass *p, const cell_row *r); /* Returns false for a rule. */
void nqi_end_drawing(pass *p, size_t waiting);

void nqi_audit(pass *p, const token *t);

/* Scores p->board, which took so many numbers or cells, and passes it on. Returns whether it speaks
 * for the template. */
bool nqi_found_board(pass *p, fit shape, bool is_plain, size_t items);

static inline void begin_board(pass *p, unsigned n)
{
    p->board = p->blank;
    p->board.n = n;
}

/* How many more queens the board has room for. */
static inline size_t room_left(const written_board *board)
{
    return board->capacity - smaller(board->count, board->capacity);
}

static inline void note_flaw(written_board *board, flaw_kind kind, size_t row, size_t value)
{
    if (board->flaw.kind == FLAW_NONE)
        board->flaw.kind = kind, board->flaw.row = row, board->flaw.value = value;
}

static inline bool is_bracket(uint32_t opener)
{
    return opener && opener < FIRST_WORD;
}

#endif
