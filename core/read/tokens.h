/* Step 1: cuts text into tokens. It knows what characters are, and nothing of boards. */
#ifndef NQ_TOKENS_H
#define NQ_TOKENS_H

#include <string.h>

#include "board/bits.h"
#include "nqueens.h"

typedef enum {
    TOKEN_MARK, /* A sign, as often as it is repeated. */
    TOKEN_WORD,
    TOKEN_NUMBER, /* Whole. Any other figure is a word. */
    TOKEN_SEPARATOR,
    TOKEN_QUOTE,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_NEWLINE,
    TOKEN_TAKEN, /* Text that an earlier pass took for a board. A long one comes in parts. */
    TOKEN_END,
    TOKEN_BLANK, /* A long stretch of nothing, cut so that the caller can pause. */
} token_kind;

/* Symbols beside the characters' own. A longer word's symbol is a hash above all of these. */
enum { QUEEN = 'Q', ANY_NUMBER = 0x110000, FRACTION, NOTHING, FIRST_WORD = 1 << 30 };
enum { NO_VALUE = -1 };                       /* Of -1, and of a word for nothing. */
#define MAX_VALUE INT64_C(100000000000000000) /* From here on, digits no longer add to a value. */

typedef struct {
    token_kind kind;
    uint32_t symbol;
    uint32_t repeats; /* Of a mark; a number's digits, or 0 unless it has only digits. */
    bool spaced;      /* From the token before. */
    uint8_t file;     /* Of a chessboard, from 1, for a word such as c or Qc. */
    int64_t value;
    size_t x, line; /* Characters before it on its line; from 1. */
    const char *start, *end;
} token;

/* Cells may look like a word or a number. Those are then cut into marks: xQxx, and also 0100. */
typedef enum { SPLIT_NOTHING, SPLIT_WORDS, SPLIT_DIGITS_TOO } splitting;

typedef struct {
    const char *text, *at, *end, *split_until;
    splitting splits;
    token_kind previous;
    const uint8_t *taken; /* A bit for each byte, or NULL. */
    size_t x, line;       /* An escaped line break is a token, but starts no line. */
    size_t depth;         /* Of brackets. */
    size_t cut_line;      /* The first that says that more was left out, or 0. */
    const char *fault;    /* Completes "line 3 ..." once a token cannot be read. */
} scanner;

scanner nqi_scan(const char *text, size_t length, splitting splits);
/* Each token before TOKEN_END takes at least one byte of the text. */
void nqi_next_token(scanner *s, token *t);

/* A bound on the tokens that are left, with TOKEN_END. */
static inline size_t most_tokens(const scanner *s)
{
    return (size_t)(s->end - s->at) + 1;
}

static inline bool is_content(const token *t)
{
    return t->kind <= TOKEN_NUMBER;
}

/* Whether it is written in digits, as a whole number or a decimal. */
static inline bool is_figure(const token *t)
{
    return t->symbol == FRACTION ||
           (t->kind == TOKEN_NUMBER && (t->symbol != NOTHING || *t->start == '-'));
}

/* Whether it is one of those ASCII signs. */
static inline bool is_one_of(const token *t, const char *signs)
{
    return t->symbol > ' ' && t->symbol < 0x80 && strchr(signs, (int)t->symbol);
}

static inline bool is_letter(uint32_t symbol)
{
    return symbol < 0x80
               ? (symbol | 0x20) - 'a' < 26
               : (symbol > U'×' && symbol < 0x2000) || (symbol >= 0x3040 && symbol < 0xd800);
}

/* Adds a symbol to the hash of those before it. Only no symbols at all give 0. */
static inline uint32_t shaped(uint32_t shape, uint32_t symbol)
{
    return (shape * 31 + symbol) | FIRST_WORD;
}

#endif
