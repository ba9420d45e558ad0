/* The reader's first stage: characters, and the words that they form. */
#ifndef NQ_WORDS_H
#define NQ_WORDS_H

#include "nqueens.h"

enum { END_OF_TEXT = 0x110000, NOT_UTF8, MAX_NUMBER = 99999999, EMPTY_ROW = -1 };

typedef enum {
    CHAR_END, /* Or a byte that is not UTF-8 text. */
    CHAR_NEWLINE,
    CHAR_SPACE,
    CHAR_SEPARATOR,
    CHAR_QUOTE,
    CHAR_OPEN,
    CHAR_CLOSE,
    CHAR_LABEL_END,
    /* Those that words are made of: */
    CHAR_QUEEN,
    CHAR_DIGIT,
    CHAR_LETTER,
    CHAR_SYMBOL,
} char_class;

typedef struct {
    uint32_t code;
    char_class is;
    const char *next;
} character;

typedef enum {
    WORD_NUMBER, /* 3, 1302, -1, null */
    WORD_PAIR,   /* 0:2 */
    WORD_MARKS,  /* .Q.., Q, ----, X*** */
    WORD_TEXT,
} word_kind;

typedef struct {
    word_kind kind;
    const char *start, *end;
    int32_t numbers[2];
    bool all_digits;
    bool is_ordinal; /* 1. or #1 */
    size_t cells, queens;
    uint32_t marks[2]; /* The first two marks other than a queen, or 0. */
} word;

character nqi_character_at(const char *at, const char *end);

/* `start` is at a character that words are made of. */
word nqi_word_at(const char *start, const char *end);

enum { ELLIPSIS = 0x2026 };

/* Word processors turn three dots into one character. */
static inline size_t cells_of(character c)
{
    return c.code == ELLIPSIS ? 3 : 1;
}

#endif
