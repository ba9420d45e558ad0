#include "read/tokens.h"

#include <string.h>

enum { LONGEST_TOKEN = 1 << 15, ESCAPE = 0x1b };

typedef struct {
    token_kind kind; /* A letter is a word, a digit a number, and a space a blank. */
    uint32_t code, width;
    const char *next;
} character;

// clang-format off
static const uint8_t ascii_kinds[0x80] = {
    ['\n'] = TOKEN_NEWLINE, ['\r'] = TOKEN_NEWLINE, [' '] = TOKEN_BLANK, ['\f'] = TOKEN_BLANK,
    [','] = TOKEN_SEPARATOR, [';'] = TOKEN_SEPARATOR, ['\t'] = TOKEN_SEPARATOR, ['|'] = TOKEN_SEPARATOR,
    ['"'] = TOKEN_QUOTE, ['\''] = TOKEN_QUOTE, ['`'] = TOKEN_QUOTE,
    ['['] = TOKEN_OPEN, ['('] = TOKEN_OPEN, ['{'] = TOKEN_OPEN,
    [']'] = TOKEN_CLOSE, [')'] = TOKEN_CLOSE, ['}'] = TOKEN_CLOSE,
};

/* Characters that stand for plainer ones. */
static character plainly(uint32_t code, const char *next)
{
    uint32_t width = 1;
    code = code >= U'！' && code <= U'～' ? code - U'！' + '!' : code;
    switch (code) {
    case 0x200b: case 0xfe0e: case 0xfe0f: case 0xfeff: width = 0; code = ' '; break;
    case 0xa0: case 0x2009: case 0x202f: case 0x3000: code = ' '; break;
    case U'−': code = '-'; break;
    case U'│': case U'┃': case U'║': code = '|'; break;
    case U'“': case U'”': case U'„': case U'‘': case U'’': case U'「': case U'」': code = '"'; break;
    case U'…': case U'⋮': case U'⋯': width = 3; code = '.'; break;
    case U'♛': case U'♕': case 'q': code = QUEEN; break;
    default: break;
    }
    token_kind kind = is_letter(code) ? TOKEN_WORD : code - '0' < 10 ? TOKEN_NUMBER
                    : code < 0x80 ? ascii_kinds[code] : TOKEN_MARK;
    return (character){kind, code, width, next};
}
// clang-format on

/* A byte that is not UTF-8 stands for itself. The C library's decoders depend on the locale. */
static character decode_utf8(const char *at, const char *end)
{
    uint32_t first = (unsigned char)*at, more = 1U + (first >= 0xe0) + (first >= 0xf0);
    uint32_t code = first & 0x3fU >> more, taken = 0;
    while (taken < more && at + taken + 1 < end && (at[taken + 1] & 0xc0) == 0x80)
        code = code << 6 | (at[++taken] & 0x3f);
    bool sound = first >= 0xc2 && taken == more && code < ANY_NUMBER;
    return sound ? plainly(code, at + 1 + more) : plainly(first, at + 1);
}

/* Programs that print their strings as literals leave \n and \u265b in them. */
static character decode_escape(const char *at, const char *end)
{
    static const char letters[] = "nrt\"", meanings[] = "\n \t\"", hex[] = "0123456789abcdef";
    const char *letter = at + 1 < end ? memchr(letters, at[1], sizeof letters - 1) : NULL;
    if (letter)
        return plainly((uint32_t)meanings[letter - letters], at + 2);
    uint32_t code = 0, digits = 0;
    for (const char *digit; end - at > 5 && at[1] == 'u' && digits < 4 &&
                            (digit = memchr(hex, at[2 + digits] | 0x20, sizeof hex - 1));
         digits++)
        code = code * 16 + (uint32_t)(digit - hex);
    return digits == 4 ? plainly(code, at + 6) : plainly('\\', at + 1);
}

static character rare_character_at(const char *at, const char *end)
{
    if (at == end)
        return (character){TOKEN_END, .next = end};
    if (*at == ESCAPE && end - at > 2 && at[1] == '[') { /* A terminal's colour takes no room. */
        const char *last = at + 2;
        while (last + 1 < end && last < at + 40 && *last < '@' && *last >= ' ')
            last++;
        return (character){TOKEN_BLANK, ' ', 0, last + 1};
    }
    if (*at == '\r')
        return plainly('\n', at + 1 + (at + 1 < end && at[1] == '\n'));
    return *at == '\\'  ? decode_escape(at, end)
           : *at & 0x80 ? decode_utf8(at, end)
                        : plainly((uint32_t)*at, at + 1);
}

ALWAYS_INLINE character character_at(const char *at, const char *end)
{
    uint32_t byte = at < end ? (unsigned char)*at : 0x80;
    if (byte >= 0x80 || byte == '\\' || byte == '\r' || byte == ESCAPE || byte == 'q')
        return rare_character_at(at, end);
    return (character){is_letter(byte)   ? TOKEN_WORD
                       : byte - '0' < 10 ? TOKEN_NUMBER
                                         : ascii_kinds[byte],
                       byte, 1, at + 1};
}

ALWAYS_INLINE character pass_over(scanner *s, character c)
{
    s->x += c.width;
    s->at = c.next;
    return character_at(s->at, s->end);
}

ALWAYS_INLINE bool is_digit_at(const scanner *s, const char *at)
{
    return at < s->end && *at >= '0' && *at <= '9';
}

/* Each of the words is in lower case, and ends in a space. */
static bool is_among(const token *t, size_t length, const char *words)
{
    for (const char *space; (space = strchr(words, ' ')); words = space + 1) {
        size_t same = 0;
        while (same < length && words + same < space && (t->start[same] | 0x20) == words[same])
            same++;
        if (same == length && words + same == space)
            return true;
    }
    return false;
}

static void read_mark(scanner *s, token *t, character c, const char *stop)
{
    t->kind = TOKEN_MARK;
    for (t->repeats = 0; c.code == t->symbol && c.kind != TOKEN_END && s->at < stop;
         c = pass_over(s, c))
        t->repeats += c.width;
    bool stands_free = t->spaced ? s->previous != TOKEN_WORD : s->previous > TOKEN_NUMBER;
    if (t->symbol == '.' && t->repeats == 3 && stands_free && s->previous != TOKEN_QUOTE &&
        c.kind > TOKEN_NUMBER && !s->cut_line)
        s->cut_line = s->line;
    if (t->symbol == '\0')
        s->fault = "is not UTF-8 text; save it as UTF-8";
}

/* Cells have at most two letters beside the queen's. A word with more is prose. */
static void read_word(scanner *s, token *t, character first, const char *stop)
{
    uint32_t letters[2] = {0}, hash = 0, length = 0, last = 0;
    bool prose = s->splits == SPLIT_NOTHING;
    character c = first;
    const char *at = s->at;
    for (; c.kind == TOKEN_WORD && at < stop; at = c.next, c = character_at(at, s->end), length++) {
        hash = shaped(hash, last = c.code);
        if (c.code != QUEEN && c.code != letters[0] && c.code != letters[1]) {
            prose |= letters[1] != 0;
            letters[letters[0] != 0] = c.code;
        }
    }
    if (!prose) {
        read_mark(s, t, first, s->split_until = at);
        return;
    }
    t->symbol = length > 1 ? hash : last;
    if (last < 0x80 && (length == 1 || (length == 2 && first.code == QUEEN)))
        t->file = (uint8_t)((last | 0x20) - 'a' + 1);
    else if (length <= 4 && is_among(t, length, "null none nil "))
        t->kind = TOKEN_NUMBER, t->symbol = NOTHING, t->repeats = 0, t->value = NO_VALUE;
    else if (length > 5 && !s->cut_line && is_among(t, length, "omitted truncated elided "))
        s->cut_line = s->line;
    s->x += length;
    s->at = at;
}

/* 2.0 and 1.1e+01 are whole, and so is the "2." of a list. Returns the figure's end. */
static const char *read_fraction(const scanner *s, token *t, const char *at, const char *stop)
{
    bool has_point = *at == '.';
    if (has_point && !is_digit_at(s, at + 1))
        return at + (s->depth && at + 1 < s->end && strchr(" ,])", at[1]));
    const char *digits = at += has_point, *last = digits;
    for (; at < stop && is_digit_at(s, at); at++)
        last = *at != '0' ? at + 1 : last;
    int exponent = 0;
    if (s->end - at > 3 && is_digit_at(s, at + 3) && (*at | 0x20) == 'e' &&
        (at[1] == '+' || at[1] == '-') && is_digit_at(s, at + 2)) {
        exponent = (at[1] == '+' ? 1 : -1) * ((at[2] - '0') * 10 + at[3] - '0');
        at += 4;
    }
    for (int i = 0; i < exponent && t->value < MAX_VALUE; i++)
        t->value = t->value * 10 + (digits + i < last ? digits[i] - '0' : 0);
    t->kind = last - digits > exponent ? TOKEN_WORD : TOKEN_NUMBER;
    return at;
}

/* Whether the character may be a cell of a row, and is not the punctuation of a label such as
 * "#10". */
static bool may_be_cell(character c)
{
    return c.code == QUEEN ||
           (c.kind == TOKEN_MARK && (c.code >= 0x80 || !strchr("#:.-=/", (int)c.code)));
}

/* A row of ones and zeros is cut into cells. Two such digits may be a label, as in "10:", unless
 * the first is 0 or they touch another cell, as in 11*11. */
static bool are_cells(const scanner *s, const token *t, const char *end, uint32_t digits)
{
    if (digits != 2)
        return digits > 2;
    const bool follows_cell = !t->spaced && s->previous == TOKEN_MARK && s->at > s->text &&
                              may_be_cell(character_at(s->at - 1, s->end));
    return t->symbol == '0' || follows_cell || may_be_cell(character_at(end, s->end));
}

static void read_number(scanner *s, token *t, character first, const char *stop)
{
    bool is_negative = first.code == '-', binary = s->splits == SPLIT_DIGITS_TOO && !is_negative;
    const char *at = s->at + is_negative;
    uint32_t digits = 0;
    for (character c; at < stop && (c = character_at(at, s->end)).kind == TOKEN_NUMBER; digits++) {
        t->value = t->value < MAX_VALUE ? t->value * 10 + (c.code - '0') : t->value;
        binary &= c.code <= '1';
        at = c.next;
    }
    if (binary && are_cells(s, t, at, digits)) {
        read_mark(s, t, first, s->split_until = at);
        return;
    }
    t->kind = TOKEN_NUMBER;
    const char *end =
        at < s->end && (*at == '.' || (*at | 0x20) == 'e') ? read_fraction(s, t, at, stop) : at;
    if (end >= stop && end < s->end)
        s->fault = "has a number of over 32,000 digits";
    t->value = is_negative ? -t->value : t->value;
    t->repeats = end == at && !is_negative ? digits : 0;
    t->symbol = t->kind == TOKEN_WORD     ? FRACTION
                : t->value == NO_VALUE    ? NOTHING
                : (uint64_t)t->value <= 1 ? '0' + (uint32_t)t->value
                                          : ANY_NUMBER;
    s->x += is_negative + digits + (size_t)(end - at);
    s->at = end;
}

ALWAYS_INLINE unsigned taken_from(const scanner *s, const char *at)
{
    return s->taken ? (unsigned)s->taken[(at - s->text) >> 3] >> ((at - s->text) & 7) : 0;
}

static void pass_over_board(scanner *s, token *t, const char *stop)
{
    t->kind = TOKEN_TAKEN;
    while (s->at < stop && taken_from(s, s->at) & 1)
        s->at += taken_from(s, s->at) == UINT8_MAX && s->end - s->at >= 8 ? 8 : 1;
    uint32_t breaks = 0;
    for (const char *at = t->start, *end = s->at - (s->at == s->end); at < end; at++)
        breaks += (uint8_t)((*at == '\n') | ((*at == '\r') & (at[1] != '\n')));
    s->line += breaks;
}

ALWAYS_INLINE const char *token_limit(const scanner *s)
{
    return s->end - s->at > LONGEST_TOKEN ? s->at + LONGEST_TOKEN : s->end;
}

scanner nqi_scan(const char *text, size_t length, splitting splits)
{
    text = length ? text : "";
    return (scanner){text, text, text + length, text, splits, TOKEN_NEWLINE, .line = 1};
}

void nqi_next_token(scanner *s, token *t)
{
    size_t x = s->x;
    character c = character_at(s->at, s->end);
    for (const char *stop = token_limit(s); c.kind == TOKEN_BLANK && s->at < stop;)
        c = pass_over(s, c);
    *t = (token){c.kind, c.code, 1, s->x > x, 0, 0, s->x, s->line, s->at, s->at};
    if (c.kind >= TOKEN_END)
        return;
    bool signs_number = c.code == '-' && *s->at == '-' && is_digit_at(s, s->at + 1) &&
                        (t->spaced || s->previous > TOKEN_NUMBER) &&
                        !(s->end - s->at > 2 && s->at[2] == '-');
    if (taken_from(s, s->at) & 1)
        pass_over_board(s, t, token_limit(s));
    else if (s->at < s->split_until)
        read_mark(s, t, c, s->split_until);
    else if (c.kind == TOKEN_NUMBER || signs_number)
        read_number(s, t, c, token_limit(s));
    else if (c.kind == TOKEN_WORD)
        read_word(s, t, c, token_limit(s));
    else if (c.kind == TOKEN_MARK)
        read_mark(s, t, c, token_limit(s));
    else {
        s->depth += c.kind == TOKEN_OPEN;
        s->depth -= c.kind == TOKEN_CLOSE && s->depth;
        s->line += c.kind == TOKEN_NEWLINE && *s->at != '\\';
        s->x = c.kind == TOKEN_NEWLINE ? 0 : s->x + 1;
        s->at = c.next;
    }
    if (s->at == t->start) /* Every token takes a byte, so that every loop over tokens ends. */
        s->at++;
    t->end = s->at;
    s->previous = t->kind;
}
