/* A board as it was written, right or not, and the words for what is wrong with it or its text. */
#ifndef NQ_WRITTEN_H
#define NQ_WRITTEN_H

#include "board/clashes.h"

typedef enum {
    FLAW_NONE,
    FLAW_WIDTH,     /* A row has `value` cells. */
    FLAW_OFF_BOARD, /* A queen is in column `value`, as it was written. */
    FLAW_NO_COLUMN, /* A number is too far off for `value` to hold. */
    FLAW_TOO_MANY,  /* More queens than there is room for. */
} flaw_kind;

typedef struct {
    size_t line, rows;
    unsigned n; /* The size at which it was read. */
    struct {
        flaw_kind kind;
        size_t row, value;
    } flaw;           /* The first. */
    nq_queen *queens; /* Those that are on the board. */
    size_t capacity;
    uint64_t *scratch; /* Room for the lines of a board of size `capacity`. */
    size_t count;
    const char *start, *end;
    bool solves;
    bool may_be_header; /* Bare numbers that count up, as above a table's columns. */
} written_board;

typedef void board_visitor(void *context, const written_board *board);

/* Why there is no result. The message goes into the input. */
typedef struct {
    nq_input *input;
    size_t line; /* The one at fault, or 0. */
} refusal;

/* Both return their error. The second quotes the line, or else line 1. */
__attribute__((format(printf, 4, 5))) nq_error nqi_refuse(refusal *r, nq_error error, size_t line,
                                                          const char *format, ...);
nq_error nqi_refuse_line(refusal *r, nq_error error, size_t line, const char *cause);
#define CUT_SHORT "shows that the output was cut short as it was printed; print every board in full"

int nqi_excerpt_length(const char *line, size_t length); /* It ends between two characters. */

/* Returns a bit for each direction in which two queens share a line, and stores the first such
 * pair. A board whose queens do not fit on it gets every bit, and no pair. */
unsigned nqi_shared_lines(const written_board *board, nq_clash *first);

/* Returns false if the board has the right shape for size n. */
bool nqi_describe_flaw(const written_board *board, unsigned n, char *text, size_t size);

/* Says why a board is no solution for size n: by its shape, its queens, or their first clash. */
void nqi_describe_invalid(const written_board *board, unsigned n, char *text, size_t size);

#endif
