/* Describes a board as it was written, right or not, and has the messages for what is wrong with it
 * or its text. */
#ifndef NQ_WRITTEN_H
#define NQ_WRITTEN_H

#include "board/clashes.h"

/* A flaw is a fault in the shape of a board. Queens that attack each other are no flaw. */
typedef enum {
    FLAW_NONE,
    FLAW_WIDTH,     /* A row has `value` cells. */
    FLAW_OFF_BOARD, /* A queen is in column `value`, as it was written. */
    FLAW_NO_COLUMN, /* A number is too far off for `value` to hold. */
    FLAW_TOO_MANY,  /* There are more queens than there is room for. */
} flaw_kind;

typedef struct {
    flaw_kind kind;
    size_t row, value;
} board_flaw;

typedef struct {
    size_t line, rows; /* The board starts on this line, and has this many rows. */
    unsigned n;        /* The board was read at this size. */
    board_flaw flaw;   /* Only the first flaw is kept. */
    nq_queen *queens;  /* Queens that are off the board are left out. */
    size_t capacity;
    uint64_t *scratch; /* This has a bit for each row, column and diagonal at size `capacity`. */
    size_t count;      /* The board has this many queens. */
    const char *start, *end; /* The board stands on this part of the text. */
    bool solves;             /* The board is a solution at its size. */
    bool may_be_header; /* The board is bare numbers that count up, as above a table's columns. */
} written_board;

typedef void board_visitor(void *context, const written_board *board);

/* A refusal says why there is no result. Its message goes into the input. */
typedef struct {
    nq_input *input;
    size_t line; /* This line is at fault. It is 0 if no single line is. */
} refusal;

/* Stores the line and the formatted message, and returns `error`. */
__attribute__((format(printf, 4, 5))) nq_error nqi_refuse(refusal *r, nq_error error, size_t line,
                                                          const char *format, ...);

/* Does the same with a message that quotes the line, or line 1 for 0, and then gives the cause. */
nq_error nqi_refuse_line(refusal *r, nq_error error, size_t line, const char *cause);
#define CUT_SHORT "shows that the output was cut short as it was printed; print every board in full"

/* Returns how many bytes of the line to quote. The excerpt ends between two characters. */
int nqi_excerpt_length(const char *line, size_t length);

/* Returns a bit for each direction in which two queens share a row, a column or a diagonal, and
 * stores the first such pair. A board whose queens do not fit on it gets every bit, and no pair. */
unsigned nqi_clash_directions(const written_board *board, nq_clash *first);

/* Says what is wrong with the shape of the board, or returns false if it has the right shape for
 * size n. */
bool nqi_describe_flaw(const written_board *board, unsigned n, char *text, size_t size);

/* Says why a board is no solution for size n: by its shape, its queens, or their first clash. */
void nqi_describe_invalid(const written_board *board, unsigned n, char *text, size_t size);

#endif
