/* Decodes characters, and groups them into the tokens that tokens.h describes. */
#include "read/tokens.h"

#include <string.h>

/* A token is cut at LONGEST_TOKEN bytes, so that one step of the reader stays short. The error in
 * read_number quotes that limit, rounded down. */
enum { LONGEST_TOKEN = 1 << 15, ESCAPE = 0x1b, LONGEST_COLOUR_CODE = 40 };

typedef struct {
    token_kind kind;      /* A letter has the kind of a word, and a digit the kind of a number. */
    uint32_t code, width; /* The width is in columns of text: 0, 1, or 3 for an ellipsis. */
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

ALWAYS_INLINE token_kind kind_of(uint32_t code)
{
    if (is_letter(code))
        return TOKEN_WORD;
    if (code >= '0' && code <= '9')
        return TOKEN_NUMBER;
    return code < 0x80 ? ascii_kinds[code] : TOKEN_MARK;
}

/* Returns the plain character for which this code stands. Full-width forms become ASCII, and
 * invisible characters become spaces without a width. */
static character plain_character(uint32_t code, const char *next)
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
    return (character){kind_of(code), code, width, next};
}
// clang-format on

/* A byte that is not UTF-8 stands for itself. The C library's decoders depend on the locale. */
static character decode_utf8(const char *at, const char *end)
{
    const uint32_t first = (unsigned char)*at;
    uint32_t more = first >= 0xe0 ? 2 : 1; /* This many continuation bytes must follow. */
    if (first >= 0xf0)
        more = 3;
    uint32_t code = first & 0x3fU >> more, found = 0;
    for (; found < more && at + found + 1 < end && (at[found + 1] & 0xc0) == 0x80; found++)
        code = code << 6 | (at[found + 1] & 0x3f);
    /* A first byte below 0xc2 starts no character, and Unicode ends just below ANY_NUMBER. */
    bool is_valid = first >= 0xc2 && found == more && code < ANY_NUMBER;
    return is_valid ? plain_character(code, at + 1 + more) : plain_character(first, at + 1);
}

/* Programs that print their strings as literals leave \n and \u265b in them. */
static character decode_escape(const char *at, const char *end)
{
    static const char letters[] = "nrt\"", meanings[] = "\n \t\"", hex[] = "0123456789abcdef";
    const char *letter = at + 1 < end ? memchr(letters, at[1], sizeof letters - 1) : NULL;
    if (letter)
        return plain_character((uint32_t)meanings[letter - letters], at + 2);
    const bool may_be_unicode = end - at > 5 && at[1] == 'u';
    uint32_t code = 0;
    for (int i = 2; i < 6; i++) {
        const char *digit = may_be_unicode ? memchr(hex, at[i] | 0x20, sizeof hex - 1) : NULL;
        if (!digit)
            return plain_character('\\', at + 1);
        code = code * 16 + (uint32_t)(digit - hex);
    }
    return plain_character(code, at + 6);
}

/* Decodes whatever is not plain ASCII: the end of the text, a colour code, "\r", an escape or
 * UTF-8. */
static character rare_character_at(const char *at, const char *end)
{
    if (at == end)
        return (character){TOKEN_END, .next = end};
    if (*at == ESCAPE && end - at > 2 && at[1] == '[') { /* A terminal's colour takes no room. */
        const char *last = at + 2;
        while (last + 1 < end && last < at + LONGEST_COLOUR_CODE && *last < '@' && *last >= ' ')
            last++;
        return (character){TOKEN_BLANK, ' ', 0, last + 1};
    }
    if (*at == '\r')
        return plain_character('\n', at + 1 < end && at[1] == '\n' ? at + 2 : at + 1);
    if (*at == '\\')
        return decode_escape(at, end);
    return *at & 0x80 ? decode_utf8(at, end) : plain_character((uint32_t)*at, at + 1);
}

/* Returns the character that starts here. Plain ASCII takes the quick way. */
ALWAYS_INLINE character character_at(const char *at, const char *end)
{
    uint32_t byte = at < end ? (unsigned char)*at : 0x80;
    if (byte >= 0x80 || byte == '\\' || byte == '\r' || byte == ESCAPE || byte == 'q')
        return rare_character_at(at, end);
    return (character){kind_of(byte), byte, 1, at + 1};
}

/* Moves the scanner past the character, and returns the next character. */
ALWAYS_INLINE character skip_character(scanner *s, character c)
{
    s->x += c.width;
    s->at = c.next;
    return character_at(s->at, s->end);
}

ALWAYS_INLINE bool is_digit_at(const scanner *s, const char *at)
{
    return at < s->end && *at >= '0' && *at <= '9';
}

/* Tells whether the token's first `length` bytes are one of the words, in any case. Each of the
 * words is in lower case, and ends in a space. */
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

/* Reads the sign `c` as often as it is repeated, but not past `stop`. */
static void read_mark(scanner *s, token *t, character c, const char *stop)
{
    t->kind = TOKEN_MARK;
    for (t->repeats = 0; c.code == t->symbol && c.kind != TOKEN_END && s->at < stop;
         c = skip_character(s, c))
        t->repeats += c.width;
    /* The dots of "[1, 2, ..., 9]" say that the program left something out. Those of "Solving ...",
     * "Q..." and a quoted "..." belong to a word or a row. */
    bool stands_free = t->spaced ? s->previous != TOKEN_WORD : !is_content(s->previous);
    if (t->symbol == '.' && t->repeats == 3 && stands_free && s->previous != TOKEN_QUOTE &&
        !is_content(c.kind) && !s->cut_line)
        s->cut_line = s->line;
    if (t->symbol == '\0') /* UTF-16 has a NUL beside each ASCII character. */
        s->fault = "is not UTF-8 text; save it as UTF-8";
}

/* Reads a run of letters. A row of cells, such as xQxo, has at most two different letters beside
 * the queen's. If the scanner splits rows, it reads that run as marks. Any other run is a word. */
static void read_word(scanner *s, token *t, character first, const char *stop)
{
    uint32_t letters[2] = {0}, hash = 0, length = 0, last = 0;
    bool is_prose = s->splits == SPLIT_NOTHING;
    character c = first;
    const char *at = s->at;
    for (; c.kind == TOKEN_WORD && at < stop; length++) {
        last = c.code;
        hash = shaped(hash, last);
        if (c.code != QUEEN && c.code != letters[0] && c.code != letters[1]) {
            is_prose |= letters[1] != 0;
            letters[letters[0] ? 1 : 0] = c.code;
        }
        at = c.next;
        c = character_at(at, s->end);
    }
    if (!is_prose) {
        s->split_until = at;
        read_mark(s, t, first, at);
        return;
    }
    t->symbol = length > 1 ? hash : last;
    /* The tests of the length only save time: most words need no search of a list. */
    if (last < 0x80 && (length == 1 || (length == 2 && first.code == QUEEN))) {
        t->file = (uint8_t)((last | 0x20) - 'a' + 1);
    } else if (length <= 4 && is_among(t, length, "null none nil ")) {
        t->kind = TOKEN_NUMBER;
        t->symbol = NOTHING;
        t->repeats = 0;
        t->value = NO_VALUE;
    } else if (length > 5 && !s->cut_line && is_among(t, length, "omitted truncated elided ")) {
        s->cut_line = s->line;
    }
    s->x += length;
    s->at = at;
}

/* Reads the decimals and the exponent of a figure, and returns its end. 2.0 and 1.1e+01 are whole
 * numbers, and so is the "2." inside a list, which is how NumPy prints it. */
static const char *read_fraction(const scanner *s, token *t, const char *at, const char *stop)
{
    const char *digits = *at == '.' ? at + 1 : at;
    if (*at == '.' && !is_digit_at(s, digits))
        return s->depth && digits < s->end && strchr(" ,])", *digits) ? digits : at;
    const char *last = digits; /* The decimals from here on are all 0. */
    for (at = digits; at < stop && is_digit_at(s, at); at++)
        last = *at != '0' ? at + 1 : last;
    int exponent = 0; /* An exponent counts only as printf writes it, with a sign and two digits. */
    if (s->end - at > 3 && is_digit_at(s, at + 3) && (*at | 0x20) == 'e' &&
        (at[1] == '+' || at[1] == '-') && is_digit_at(s, at + 2)) {
        exponent = (at[1] == '+' ? 1 : -1) * ((at[2] - '0') * 10 + at[3] - '0');
        at += 4;
    }
    for (int i = 0; i < exponent && t->value < MAX_VALUE; i++)
        t->value = t->value * 10 + (digits + i < last ? digits[i] - '0' : 0);
    /* If decimals are left after the exponent has moved the point, the figure is not whole. */
    t->kind = last - digits > exponent ? TOKEN_WORD : TOKEN_NUMBER;
    return at;
}

/* Tells whether the character may be a cell of a row, and is not the punctuation of a label such as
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

static uint32_t symbol_of_figure(const token *t)
{
    if (t->kind == TOKEN_WORD)
        return FRACTION;
    if (t->value == 0 || t->value == 1)
        return '0' + (uint32_t)t->value;
    return t->value == NO_VALUE ? NOTHING : ANY_NUMBER;
}

/* Reads a figure. If the scanner splits digits, it reads a row such as 0100 as marks instead. */
static void read_number(scanner *s, token *t, character first, const char *stop)
{
    const bool is_negative = first.code == '-';
    const size_t sign_length = is_negative ? 1 : 0;
    bool is_binary = s->splits == SPLIT_DIGITS_TOO && !is_negative;
    const char *at = s->at + sign_length;
    uint32_t digits = 0;
    for (; at < stop; digits++) {
        const character c = character_at(at, s->end);
        if (c.kind != TOKEN_NUMBER)
            break;
        t->value = t->value < MAX_VALUE ? t->value * 10 + (c.code - '0') : t->value;
        is_binary &= c.code <= '1';
        at = c.next;
    }
    if (is_binary && are_cells(s, t, at, digits)) {
        s->split_until = at;
        read_mark(s, t, first, at);
        return;
    }
    t->kind = TOKEN_NUMBER;
    const char *end =
        at < s->end && (*at == '.' || (*at | 0x20) == 'e') ? read_fraction(s, t, at, stop) : at;
    if (end >= stop && end < s->end)
        s->fault = "has a number of over 32,000 digits";
    t->value = is_negative ? -t->value : t->value;
    t->repeats = end == at && !is_negative ? digits : 0;
    t->symbol = symbol_of_figure(t);
    s->x += sign_length + digits + (size_t)(end - at);
    s->at = end;
}

/* Returns the bits of `s->taken` from this byte to the end of its group of eight, lowest first. */
ALWAYS_INLINE unsigned taken_from(const scanner *s, const char *at)
{
    return s->taken ? (unsigned)s->taken[(at - s->text) >> 3] >> ((at - s->text) & 7) : 0;
}

/* Makes one token of the text that an earlier pass took for a board, and counts its lines. */
static void skip_board(scanner *s, token *t, const char *stop)
{
    t->kind = TOKEN_TAKEN;
    while (s->at < stop && taken_from(s, s->at) & 1)
        s->at += taken_from(s, s->at) == UINT8_MAX && s->end - s->at >= 8 ? 8 : 1;
    /* A break in the last byte of the text starts no line. The sum has no branch, so that the
     * compiler can vectorize it. */
    const char *end = s->at == s->end ? s->at - 1 : s->at;
    uint32_t breaks = 0;
    for (const char *at = t->start; at < end; at++)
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
        c = skip_character(s, c);
    *t = (token){c.kind, c.code, 1, .spaced = s->x > x, .x = s->x, s->line, s->at, s->at};
    if (c.kind == TOKEN_END || c.kind == TOKEN_BLANK)
        return;
    /* The dashes of "1-3" and of " -1-" are no minus signs. */
    bool is_minus_sign = c.code == '-' && *s->at == '-' && is_digit_at(s, s->at + 1) &&
                         (t->spaced || !is_content(s->previous)) &&
                         !(s->end - s->at > 2 && s->at[2] == '-');
    if (taken_from(s, s->at) & 1)
        skip_board(s, t, token_limit(s));
    else if (s->at < s->split_until)
        read_mark(s, t, c, s->split_until);
    else if (c.kind == TOKEN_NUMBER || is_minus_sign)
        read_number(s, t, c, token_limit(s));
    else if (c.kind == TOKEN_WORD)
        read_word(s, t, c, token_limit(s));
    else if (c.kind == TOKEN_MARK)
        read_mark(s, t, c, token_limit(s));
    else {
        if (c.kind == TOKEN_OPEN)
            s->depth++;
        else if (c.kind == TOKEN_CLOSE && s->depth)
            s->depth--;
        else if (c.kind == TOKEN_NEWLINE && *s->at != '\\')
            s->line++;
        s->x = c.kind == TOKEN_NEWLINE ? 0 : s->x + 1;
        s->at = c.next;
    }
    if (s->at == t->start) /* Every token takes a byte, so that every loop over tokens ends. */
        s->at++;
    t->end = s->at;
    s->previous = t->kind;
}
