/* The reader's first stage: characters, and the words that they form. */
#ifndef NQ_WORDS_H
#define NQ_WORDS_H

#include "nqueens.h"

enum { END_OF_TEXT = 0x110000, NOT_UTF8, MAX_NUMBER = 99999999, EMPTY_ROW = -1 };

typedef enum {
    CHAR_SYMBOL, /* Words are made of these first two. */
    CHAR_QUEEN,
    CHAR_END, /* Or a byte that is not UTF-8 text. */
    CHAR_NEWLINE,
    CHAR_SPACE,
    CHAR_SEPARATOR,
    CHAR_QUOTE,
    CHAR_OPEN,
    CHAR_CLOSE,
    CHAR_LABEL_END,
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
    bool third_mark;
} word;

extern const uint8_t nqi_ascii_classes[0x80];
character nqi_rare_character_at(const char *at, const char *end);

static inline character character_at(const char *at, const char *end)
{
    unsigned char byte = at < end ? (unsigned char)*at : 0x80;
    if (byte >= 0x80 || byte == '\\' || byte == '\r')
        return nqi_rare_character_at(at, end);
    return (character){byte, nqi_ascii_classes[byte], at + 1};
}

static inline bool is_in_word(character c)
{
    return c.is <= CHAR_QUEEN;
}

/* `start` is at a character that words are made of. */
void nqi_read_word(const char *start, const char *end, word *w);

enum { ELLIPSIS = 0x2026 };

/* Word processors turn three dots into one character. */
static inline size_t cells_of(character c)
{
    return c.code == ELLIPSIS ? 3 : 1;
}

#endif
