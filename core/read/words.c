#include "read/words.h"

#include <string.h>

static bool is_digit(uint32_t code)
{
    return code >= '0' && code <= '9';
}

/* Any character not named here is a symbol. */
// clang-format off
const uint8_t nqi_ascii_classes[0x80] = {
    [0] = CHAR_END, ['\n'] = CHAR_NEWLINE, ['\r'] = CHAR_NEWLINE,
    [' '] = CHAR_SPACE, ['\f'] = CHAR_SPACE,
    [','] = CHAR_SEPARATOR, [';'] = CHAR_SEPARATOR, ['\t'] = CHAR_SEPARATOR, ['|'] = CHAR_SEPARATOR,
    ['"'] = CHAR_QUOTE, ['\''] = CHAR_QUOTE, ['`'] = CHAR_QUOTE,
    ['['] = CHAR_OPEN, ['('] = CHAR_OPEN, ['{'] = CHAR_OPEN,
    [']'] = CHAR_CLOSE, [')'] = CHAR_CLOSE, ['}'] = CHAR_CLOSE,
    [':'] = CHAR_LABEL_END, ['='] = CHAR_LABEL_END,
    ['Q'] = CHAR_QUEEN, ['q'] = CHAR_QUEEN,
};

static char_class classify(uint32_t code)
{
    switch (code) {
    case END_OF_TEXT: case NOT_UTF8:
        return CHAR_END;
    case 0xa0: case 0x2009: case 0x200b: case 0x202f: case 0x3000: case 0xfe0e: case 0xfe0f:
    case 0xfeff:
        return CHAR_SPACE;
    case U'│': case U'，':
        return CHAR_SEPARATOR;
    case U'“': case U'”': case U'„': case U'‘': case U'’': case U'「': case U'」':
        return CHAR_QUOTE;
    case U'：':
        return CHAR_LABEL_END;
    case U'♛': case U'♕':
        return CHAR_QUEEN;
    default:
        return code < 0x80 ? nqi_ascii_classes[code] : CHAR_SYMBOL;
    }
}
// clang-format on

static bool is_letter(uint32_t code)
{
    bool latin = (code | 0x20) >= 'a' && (code | 0x20) <= 'z';
    return latin || (code > U'×' && code < 0x2000) || (code >= 0x3040 && code < 0xd800);
}

/* The C library's decoders depend on the caller's locale. */
static uint32_t decode_utf8(const char **at, const char *end)
{
    uint32_t code = (unsigned char)*(*at)++;
    if (code < 0xc2 || code > 0xf4)
        return NOT_UTF8;
    unsigned more = 1U + (code >= 0xe0) + (code >= 0xf0);
    for (code &= 0x3fU >> more; more; more--, ++*at) {
        if (*at == end || (**at & 0xc0) != 0x80)
            return NOT_UTF8;
        code = code << 6 | (**at & 0x3f);
    }
    return code < END_OF_TEXT ? code : NOT_UTF8;
}

/* Programs that print their strings as JSON or Python literals leave \n and \u265b in them. */
static uint32_t decode_escape(const char **at, const char *end)
{
    static const char letters[] = "nrt\"", meanings[] = "\n\r\t\"", hex[] = "0123456789abcdef";
    const char *after = ++*at;
    const char *letter = after < end ? memchr(letters, *after, sizeof letters - 1) : NULL;
    if (letter) {
        ++*at;
        return (uint32_t)meanings[letter - letters];
    }
    if (end - after < 5 || *after != 'u')
        return '\\';
    uint32_t code = 0;
    for (int i = 1; i <= 4; i++) {
        const char *digit = memchr(hex, after[i] | 0x20, sizeof hex - 1);
        if (!digit)
            return '\\';
        code = code * 16 + (uint32_t)(digit - hex);
    }
    *at += 5;
    return code;
}

character nqi_rare_character_at(const char *at, const char *end)
{
    uint32_t code = at == end ? END_OF_TEXT : (unsigned char)*at;
    if (code == '\\')
        code = decode_escape(&at, end);
    else if (code == '\r')
        at += 1 + (at + 1 < end && at[1] == '\n');
    else if (code != END_OF_TEXT)
        code = decode_utf8(&at, end);
    return (character){code, classify(code), at};
}

/* Reads digits, which a spreadsheet may have followed by ".0". NULL if there are none. */
static const char *read_number(const char *at, const char *end, int32_t *number)
{
    const char *start = at;
    for (*number = 0; at < end && is_digit((uint32_t)*at); at++)
        *number = *number > MAX_NUMBER / 10 ? MAX_NUMBER : *number * 10 + (*at - '0');
    if (at == start)
        return NULL;
    const char *zeros = at + (at < end && *at == '.');
    while (zeros > at && zeros < end && *zeros == '0')
        zeros++;
    return zeros > at + 1 ? zeros : at;
}

static bool spells(const word *w, const char *lower_case)
{
    size_t length = strlen(lower_case);
    bool same = (size_t)(w->end - w->start) == length;
    for (size_t i = 0; same && i < length; i++)
        same = (w->start[i] | 0x20) == lower_case[i];
    return same;
}

static bool read_numeric(word *w)
{
    bool signed_or_numbered = *w->start == '-' || *w->start == '#';
    const char *at = read_number(w->start + signed_or_numbered, w->end, &w->numbers[0]);
    if (!at) {
        w->numbers[0] = EMPTY_ROW;
        return spells(w, "null") || spells(w, "none") || spells(w, "nil");
    }
    w->is_ordinal = *w->start == '#' ? at == w->end : at + 1 == w->end && *at == '.';
    w->all_digits = !signed_or_numbered && at == w->end && !memchr(w->start, '.', w->cells);
    if (*w->start == '-')
        w->numbers[0] = -w->numbers[0];
    if (!signed_or_numbered && at < w->end && *at == ':') {
        w->kind = WORD_PAIR;
        at = read_number(at + 1, w->end, &w->numbers[1]);
    }
    return *w->start != '#' && (at == w->end || w->is_ordinal); /* NumPy prints 1 as "1." */
}

static void count_cells(word *w, const char *end)
{
    const char *at = w->start;
    size_t cells = 0, queens = 0;
    uint32_t latest = 0;
    for (character c;; at = c.next) {
        c = character_at(at, end);
        if (!is_in_word(c) &&
            !(c.code == ':' && is_digit(latest) && c.next < end && is_digit((uint32_t)*c.next)))
            break;
        cells += cells_of(c);
        queens += c.is == CHAR_QUEEN;
        latest = c.code == ELLIPSIS ? '.' : c.code;
        if (c.is != CHAR_QUEEN && latest != w->marks[0] && latest != w->marks[1]) {
            w->third_mark |= w->marks[1] != 0;
            w->marks[w->marks[0] != 0] = latest;
        }
    }
    w->end = at;
    w->cells = cells;
    w->queens = queens;
}

/* A row has one mark beside the queen, or two if its queen is drawn as X or the like. */
static bool is_text(const word *w)
{
    for (int i = 0; i < 2; i++) {
        uint32_t mark = w->marks[i];
        bool cross_or_ring = (mark | 0x20) == 'x' || (mark | 0x20) == 'o';
        if ((is_digit(mark) && mark != '0') || (w->marks[1] && is_letter(mark) && !cross_or_ring))
            return true;
    }
    return w->third_mark || (w->marks[1] && w->cells == 2);
}

void nqi_read_word(const char *start, const char *end, word *w)
{
    *w = (word){WORD_NUMBER, .start = start};
    count_cells(w, end);
    if (w->queens || !read_numeric(w))
        w->kind = is_text(w) ? WORD_TEXT : WORD_MARKS;
}
