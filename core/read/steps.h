/* One pass over the text, by one template. Each step hands what it makes to the next step:
 *
 *   tokens.c -> runs.c (numbers between gaps that repeat) -> lists.c    -> findings.c
 *            -> rows.c (cells side by side)               -> drawings.c -> findings.c
 *            -> audit.c, in a last pass over the text that no board took
 *
 * A *trial* is a pass over a sample, which only scores the template. template.h defines *template*,
 * *list*, *drawing*, *mark* and *label*, and tokens.h defines *shape*. A board is *plain* if the
 * text itself shows that it is one, whatever its queens are: "[0, 0, 0, 0]", or rows such as
 * ".Q..". */
#ifndef NQ_STEPS_H
#define NQ_STEPS_H

#include "read/template.h"
#include "read/written.h"

/* These bits tell what separates two numbers or two cells. A wall is "|", ";" or a tab. */
enum { SPACE = 1, COMMA = 2, WALL = 4, QUOTE = 8, OPENING = 16, LINE_BREAK = 32, EMPTY_LINE = 64 };

/* The text between two numbers. */
typedef struct {
    uint32_t shape;  /* This is the shape of the gap's words, signs and brackets. */
    uint32_t opener; /* This is the shape of its last line, or the bracket that ends the gap. */
    uint32_t word;   /* This is the last word so far on its last line, or 0. */
    unsigned separators;
    bool has_word; /* The gap's last line has a word. */
} number_gap;

/* One number of a run, with the gap before it and the number of open brackets. */
typedef struct {
    number_gap before;
    token token;
    size_t depth;
} run_number;

/* A run is a stretch of numbers whose gaps repeat. Its values wait in the queens of the pass's
 * board until lists.c decides whether the run is a board. */
typedef struct {
    size_t count;
    run_number head[2 * MAX_STRIDE]; /* These are the run's first numbers. */
    unsigned separators;             /* These are all the separators within the run. */
    bool is_word;                    /* The run is one word of digits, such as 1302. */
    int64_t label; /* This is the first number with LABEL_FIRST, and otherwise the last. */
    const char *end;
} number_run;

/* A row of a drawing. */
typedef struct {
    size_t line, depth;
    const char *start;
    unsigned before;   /* These separators stand before the row. */
    unsigned distance; /* This is how far the row is from the row before; see begin_row. */
    /* A line of text stands above the row, or a word stands before the row on its own line. */
    bool follows_caption, follows_word;
    unsigned within; /* These separators stand between its cells. */
    size_t cells, queens;
    const char *end;
} cell_row;

/* In a row's distance, a closing bracket counts as much as this many line breaks. */
enum { BRACKET_DISTANCE = 4 };

/* What the audit has counted on a line that gave no board, or on the rest of a board's line. */
typedef struct {
    const char *start;
    size_t words, queens, marks, empties, numbers;
    size_t small;         /* This many numbers could be rows or columns. */
    size_t binary;        /* This many numbers are 0 or 1. */
    int64_t latest, step; /* These are the last number, and its difference from the one before. */
    bool is_irregular;    /* The numbers do not simply count up or down. */
    bool has_board;       /* A board stands before these tokens on the line. */
} audited_line;

/* How good a board is. Each quality is better than the one before. */
typedef enum {
    GARBLED, /* The board is so odd that the template may be at fault. */
    FLAWED,  /* The board has the wrong size, or a queen is off the board. */
    SOUND,   /* The board has the right shape. */
    FULL,    /* The board has one queen in each row and in each column. */
    SOLVED,  /* The board is a solution. */
    QUALITIES,
    ANY = GARBLED /* No board is worse, so at_least[ANY] counts all boards. */
} quality;

/* What a pass has found. */
typedef struct {
    size_t at_least[QUALITIES]; /* This many boards have each quality or a better one. */
    bool is_credible;           /* Some board is plainly a board, or is too good for chance. */
    bool may_lack_label;        /* Nothing sets a list's first number apart. */
    uint64_t score;             /* This tells how much of the text the boards account for. */
    uint64_t digest;            /* This hashes the boards, alike for any turn or reflection. */
    /* These measure the longest list or row that has a queen, and the longest row that has none. */
    size_t longest, longest_empty;
    size_t numbers;       /* The text has this many numbers. */
    long marked_rows;     /* Rows with a mark in each cell outnumber the other rows by this many. */
    long votes_from_1[2]; /* Above 0, these say that the rows or the columns count from 1. */
    surroundings usual;   /* Most lists have these surroundings. */
    size_t usual_votes;   /* Those surroundings lead the vote by this much. */
    nq_notation notation;
    /* The first board, and the first garbled one, start on these lines. In the audit, first_line is
     * the first line with any content. */
    size_t first_line, first_garbled_line;
} findings;

typedef struct {
    scanner in;
    template template;
    nq_notation wanted; /* The user named this notation, or it is NQ_NOTATION_AUTO, which is 0. */
    bool wants_one;     /* The text must hold a single board, which may be partial. */
    bool is_trial;
    uint8_t *taken;       /* This gets a bit for each byte of a board, except in a trial. */
    board_visitor *visit; /* This may be NULL. */
    void *context;

    /* Each step keeps its own state here, under the name of its file. */
    struct {
        number_gap gap;
        number_run run;
        token_kind previous;
        int64_t label; /* This is the label of the last board. */
    } runs;
    struct {
        cell_row row;
        unsigned separators;     /* These separators have come since the last cell. */
        unsigned closes, breaks; /* So many brackets and lines have ended since the last row. */
        bool has_caption;        /* A caption has come since the last row. */
        outline line;
        bool line_has_row, is_quoted, follows_slash;
        int64_t label; /* This is the number that labels the row. */
        token previous;
        size_t x; /* The previous token ends at this character. */
    } rows;
    struct {
        unsigned distance;   /* This is the distance between the last two rows. */
        size_t side_by_side; /* This many rows stand on the drawing's first line. */
        bool may_be_text;    /* The first row is only text, unless a second row follows. */
    } drawings;
    struct {
        audited_line line;
        audited_line doubt; /* This is the first line that may be a board. */
        /* The last `empty_rows` lines had n empty squares each. `doubt` is on `doubt_line`. */
        size_t empty_rows, doubt_line;
        nq_skipped skipped;
    } audit;
    written_board board;
    findings found;
} pass;

/* Takes the next token of a pass that reads lists. */
void nqi_extend_run(pass *p, const token *t);

/* Makes a board of the run, or returns false if the run is only text. */
bool nqi_list_board(pass *p, const number_run *run);

/* Takes the next token of a pass that reads drawings. The queens of an unfinished row wait in the
 * board's buffer, behind the board's own queens. */
void nqi_extend_row(pass *p, const token *t);

/* Adds the row to the drawing, or returns false if the row is only a dividing line. */
bool nqi_stack_row(pass *p, const cell_row *row);

/* Ends the drawing. The `waiting` queens of the next row are kept for the next drawing. */
void nqi_end_drawing(pass *p, size_t waiting);

/* Takes the next token of the audit. */
void nqi_audit(pass *p, const token *t);

/* Scores p->board, which took `items` numbers or cells, and passes it to the visitor. Returns
 * whether the board is evidence for the template. */
bool nqi_found_board(pass *p, quality rating, bool is_plain, size_t items);

/* Empties the pass's board, and keeps its buffers. */
static inline void begin_board(pass *p, unsigned n)
{
    const written_board *old = &p->board;
    p->board = (written_board){.n = n, .queens = old->queens, old->capacity, old->scratch};
}

/* Returns how many more queens the board has room for. */
static inline size_t room_left(const written_board *board)
{
    return board->capacity - smaller(board->count, board->capacity);
}

/* Records a flaw, unless the board already has one. */
static inline void record_flaw(written_board *board, flaw_kind kind, size_t row, size_t value)
{
    if (board->flaw.kind == FLAW_NONE)
        board->flaw = (board_flaw){kind, row, value};
}

/* A gap's opener is either the symbol of a single bracket, or a shape, which is larger. */
static inline bool is_bracket(uint32_t opener)
{
    return opener && opener < FIRST_WORD;
}

#endif
