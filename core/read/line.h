/* Holds one line of the text that stands beside the boards, as tokens. leftovers.h says what
 * captions and notes are. */
#ifndef NQ_LINE_H
#define NQ_LINE_H

#include "read/tokens.h"

enum { MAX_LINE_TOKENS = 120 };

/* A line, or the part of a line that is not a board. A very long line comes as several of these. */
typedef struct {
    nq_line_of_text text;
    /* The gaps around the boards are numbered: 0 before the first board, 1 after it, and so on. */
    size_t gap;
    bool is_between_boards, is_after_boards;
    bool follows_board, precedes_board; /* A board stands on the same line. */
    /* The board for n = 1 is too small for a template. If no board was found, this tells whether
     * the line may be that board: a single mark, or a line that ends in 0 or 1. */
    enum { NO_CELL, CELL_MARK, CELL_ZERO, CELL_ONE } cell;
    /* In a caption such as "Solution 2 of 92:", this is the index of the 92. It is 0 in a note. */
    size_t caption_total_at;
    size_t whole_numbers; /* This many tokens are whole numbers, once the figures are joined. */
    bool is_complete;     /* The next token starts a new line. */
    size_t count;
    token tokens[MAX_LINE_TOKENS];
} text_line;

/* Takes any index, also one that has wrapped around below 0. An index outside the line gives
 * TOKEN_END. */
static inline const token *token_at(const text_line *line, size_t index)
{
    static const token none = {TOKEN_END, .spaced = true};
    return index < smaller(line->count, MAX_LINE_TOKENS) ? &line->tokens[index] : &none;
}

/* Tells whether the token is one of the signs, and touches a figure on each side. */
static inline bool joins_figures(const text_line *line, size_t at, const char *signs)
{
    const token *sign = token_at(line, at), *next = token_at(line, at + 1);
    return is_one_of(sign, signs) && !sign->spaced && is_figure(token_at(line, at - 1)) &&
           is_figure(next) && !next->spaced;
}

/* A figure that people read as one may be several tokens: 14,200 or 12:30:45 or 2024-05-01. This
 * makes one token of each such figure in the line. A number in groups of thousands gets its whole
 * value, and a time or a date becomes a FRACTION, which is no whole number. */
void nqi_join_figures(text_line *line, unsigned n);

#endif
