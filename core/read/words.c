#include "read/words.h"

#include <string.h>

static bool is_digit(uint32_t code)
{
    return code >= '0' && code <= '9';
}

static inline char_class classify(uint32_t code)
{
    switch (code) {
    // clang-format off
    case 0: case END_OF_TEXT: case NOT_UTF8:
        return CHAR_END;
    case '\n': case '\r':
        return CHAR_NEWLINE;
    case ' ': case '\f': case 0xa0: case 0x2009: case 0x200b: case 0x202f: case 0x3000:
    case 0xfe0e: case 0xfe0f: case 0xfeff:
        return CHAR_SPACE;
    case ',': case ';': case '\t': case '|': case U'│': case U'，':
        return CHAR_SEPARATOR;
    case '"': case '\'': case '`': case U'“': case U'”': case U'„': case U'‘': case U'’':
    case U'「': case U'」':
        return CHAR_QUOTE;
    case '[': case '(': case '{':
        return CHAR_OPEN;
    case ']': case ')': case '}':
        return CHAR_CLOSE;
    case ':': case '=': case U'：':
        return CHAR_LABEL_END;
    case 'Q': case 'q': case U'♛': case U'♕':
        return CHAR_QUEEN;
    // clang-format on
    default:
        break;
    }
    if (is_digit(code))
        return CHAR_DIGIT;
    bool latin = (code | 0x20) >= 'a' && (code | 0x20) <= 'z';
    bool other_script = (code > U'×' && code < 0x2000) || (code >= 0x3040 && code < 0xd800);
    return latin || other_script ? CHAR_LETTER : CHAR_SYMBOL;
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

static inline character character_at(const char *at, const char *end)
{
    uint32_t code = at == end ? END_OF_TEXT : (unsigned char)*at;
    if (code == '\\')
        code = decode_escape(&at, end);
    else if (code < 0x80)
        at += 1 + (code == '\r' && at + 1 < end && at[1] == '\n');
    else if (code != END_OF_TEXT)
        code = decode_utf8(&at, end);
    return (character){code, classify(code), at};
}

character nqi_character_at(const char *at, const char *end)
{
    return character_at(at, end);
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
    if (*w->start == '-')
        w->numbers[0] = -w->numbers[0];
    if (!signed_or_numbered && at < w->end && *at == ':') {
        w->kind = WORD_PAIR;
        at = read_number(at + 1, w->end, &w->numbers[1]);
    }
    return *w->start != '#' && (at == w->end || w->is_ordinal); /* NumPy prints 1 as "1." */
}

word nqi_word_at(const char *start, const char *end)
{
    word w = {WORD_NUMBER, start, start, .all_digits = true};
    bool third_mark = false, has_digit = false, after_digit = false;
    unsigned letters = 0;
    for (;;) {
        character c = character_at(w.end, end);
        bool joins_pair =
            c.code == ':' && after_digit && c.next < end && is_digit((uint32_t)*c.next);
        if (c.is < CHAR_QUEEN && !joins_pair)
            break;
        w.end = c.next;
        w.cells += cells_of(c);
        after_digit = c.is == CHAR_DIGIT;
        w.all_digits &= after_digit;
        has_digit |= after_digit && c.code != '0';

        uint32_t mark = c.code == ELLIPSIS ? '.' : c.code;
        if (c.is == CHAR_QUEEN) {
            w.queens++;
        } else if (mark != w.marks[0] && mark != w.marks[1]) {
            third_mark |= w.marks[1] != 0;
            w.marks[w.marks[0] != 0] = mark;
            letters += c.is == CHAR_LETTER && (mark | 0x20) != 'x' && (mark | 0x20) != 'o';
        }
    }
    w.all_digits &= w.cells == (size_t)(w.end - w.start); /* Not escaped ones. */
    if (w.queens || !read_numeric(&w)) {
        bool prose = w.marks[1] && (letters || (!w.queens && w.cells == 2));
        w.kind = prose || third_mark || has_digit ? WORD_TEXT : WORD_MARKS;
    }
    return w;
}
