/* Cuts text into tokens. This file knows what characters are, and nothing of boards.
 *
 * The line "Row 2: ..Q." gives a word, a number, the mark ":", the mark "." repeated twice, and so
 * on. Look-alikes become plain characters first, so a chess queen and "q" are both QUEEN. */
#ifndef NQ_TOKENS_H
#define NQ_TOKENS_H

#include <string.h>

#include "board/bits.h"
#include "nqueens.h"

/* is_content and ends_line below rely on the order of these kinds. */
typedef enum {
    TOKEN_MARK, /* A mark is one sign, as often as it is repeated. */
    TOKEN_WORD,
    TOKEN_NUMBER,    /* A number is whole. Any other figure is a word with the symbol FRACTION. */
    TOKEN_SEPARATOR, /* A separator is ",", ";", "|" or a tab. */
    TOKEN_QUOTE,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_NEWLINE,
    TOKEN_TAKEN, /* An earlier pass took this text for a board. A long board comes in parts. */
    TOKEN_END,
    TOKEN_BLANK, /* A very long stretch of spaces was cut here, so that the caller can pause. */
} token_kind;

/* A token's symbol is its character, or one of these values above Unicode. ANY_NUMBER is a number
 * other than 0 and 1. NOTHING is -1, "null", "none" or "nil", and has the value NO_VALUE. A word of
 * several letters has a hash as its symbol, from FIRST_WORD on. */
enum { QUEEN = 'Q', ANY_NUMBER = 0x110000, FRACTION, NOTHING, FIRST_WORD = 1 << 30 };
enum { NO_VALUE = -1 };
#define MAX_VALUE INT64_C(100000000000000000) /* From here on, digits no longer add to a value. */

typedef struct {
    token_kind kind;
    uint32_t symbol;
    /* This is how often a mark is repeated, or how many digits a number has. It is 0 for a number
     * with more than digits, such as -1 or 2.0, and 1 for every other token. */
    uint32_t repeats;
    bool spaced;  /* A space stands before the token. */
    uint8_t file; /* A word such as "c" or "Qc" names this file of a chessboard, from 1. */
    int64_t value;
    size_t x;    /* This many characters stand before the token on its line. */
    size_t line; /* Lines count from 1. */
    const char *start, *end;
} token;

/* A row of cells may look like a word or a number, as xQxx and 0100 do. This tells whether the
 * scanner splits such a row into marks. */
typedef enum { SPLIT_NOTHING, SPLIT_WORDS, SPLIT_DIGITS_TOO } splitting;

typedef struct {
    const char *text, *at, *end;
    const char *split_until; /* The word or number that is being split into marks ends here. */
    splitting splits;
    token_kind previous;
    const uint8_t *taken; /* This has a bit for each byte that belongs to a board, or is NULL. */
    size_t x, line;       /* These are as in a token. An escaped line break starts no line. */
    size_t depth;         /* This many brackets are open. */
    size_t cut_line;      /* This is the first line that says that more was left out, or 0. */
    const char *fault;    /* Once a token cannot be read, this completes "line 3 ...". */
} scanner;

/* Returns a scanner at the start of the text. */
scanner nqi_scan(const char *text, size_t length, splitting splits);

/* Stores the next token. Each token before TOKEN_END takes at least one byte of the text. */
void nqi_next_token(scanner *s, token *t);

/* Returns a bound on the number of tokens that are left, with TOKEN_END. */
static inline size_t most_tokens(const scanner *s)
{
    return (size_t)(s->end - s->at) + 1;
}

/* Stores the line's number if the condition holds, and no earlier line has been stored. */
static inline void keep_first(size_t *first_line, bool condition, size_t line)
{
    if (condition && !*first_line)
        *first_line = line;
}

/* Marks, words and numbers are *content*. The other tokens only arrange the content. */
static inline bool is_content(token_kind kind)
{
    return kind <= TOKEN_NUMBER;
}

/* A line of text ends at a line break, at a board, at the end of the text, or at a TOKEN_BLANK. */
static inline bool ends_line(const token *t)
{
    return t->kind >= TOKEN_NEWLINE;
}

/* Tells whether the token is written in digits, as a whole number or a decimal. Of the tokens
 * with the symbol NOTHING, -1 is a figure and "None" is not. */
static inline bool is_figure(const token *t)
{
    return t->symbol == FRACTION ||
           (t->kind == TOKEN_NUMBER && (t->symbol != NOTHING || *t->start == '-'));
}

/* Tells whether the token is one of the given ASCII signs. */
static inline bool is_one_of(const token *t, const char *signs)
{
    return t->symbol > ' ' && t->symbol < 0x80 && strchr(signs, (int)t->symbol);
}

/* Outside ASCII, the letters are the alphabets below U+2000, and the scripts of East Asia. */
static inline bool is_letter(uint32_t symbol)
{
    return symbol < 0x80
               ? (symbol | 0x20) - 'a' < 26
               : (symbol > U'×' && symbol < 0x2000) || (symbol >= 0x3040 && symbol < 0xd800);
}

/* Adds a symbol to a *shape*, which is the hash of a sequence of symbols. Only the empty sequence
 * has the shape 0. */
static inline uint32_t shaped(uint32_t shape, uint32_t symbol)
{
    return (shape * 31 + symbol) | FIRST_WORD;
}

#endif
