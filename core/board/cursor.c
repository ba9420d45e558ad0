/* Packs fields into a cursor's text, and unpacks them. cursor.h describes the format. */
#include "board/cursor.h"

#include <string.h>

#include "board/bits.h"

enum { FORMAT_VERSION = 1, DIGIT_BITS = 6, CHECKSUM_DIGITS = 10 };
enum { LENGTH_BITS = 11 }; /* A cursor within another starts with a length of so many bits. */

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

static size_t digits_used(const cursor_fields *fields)
{
    return (fields->position + DIGIT_BITS - 1) / DIGIT_BITS;
}

/* Returns the value, from 0 to 63, of a character that must be in the alphabet. */
static unsigned value_of(char digit)
{
    return (unsigned)(strchr(alphabet, digit) - alphabet);
}

/* Writes the checksum of the first `count` characters of `digits` to `text`, with a NUL. */
static void write_checksum(const char *digits, size_t count, uint64_t fingerprint, char *text)
{
    uint64_t sum = fingerprint;
    for (size_t i = 0; i < count; i++)
        sum = scramble(sum ^ value_of(digits[i]));
    for (int i = 0; i < CHECKSUM_DIGITS; i++)
        text[i] = alphabet[(sum >> (i * DIGIT_BITS)) & bits_below(DIGIT_BITS)];
    text[CHECKSUM_DIGITS] = '\0';
}

void nqi_cursor_begin(cursor_fields *fields, cursor_kind kind, char *text)
{
    *fields = (cursor_fields){0};
    fields->written = text;
    nqi_cursor_put(fields, FORMAT_VERSION, DIGIT_BITS);
    nqi_cursor_put(fields, kind, DIGIT_BITS);
}

void nqi_cursor_put(cursor_fields *fields, uint64_t value, unsigned bits)
{
    for (unsigned i = 0; i < bits; i++) {
        const size_t at = fields->position++;
        unsigned char *digit = (unsigned char *)&fields->written[at / DIGIT_BITS];
        if (at % DIGIT_BITS == 0)
            *digit = 0;
        *digit |= (unsigned char)(((value >> i) & 1) << (at % DIGIT_BITS));
    }
}

void nqi_cursor_put_cursor(cursor_fields *fields, const char *inner)
{
    nqi_cursor_put(fields, strlen(inner), LENGTH_BITS);
    for (; *inner; inner++)
        nqi_cursor_put(fields, value_of(*inner), DIGIT_BITS);
}

void nqi_cursor_seal(const cursor_fields *fields, uint64_t fingerprint)
{
    char *text = fields->written;
    size_t count = digits_used(fields);
    for (size_t i = 0; i < count; i++)
        text[i] = alphabet[(unsigned char)text[i]];
    write_checksum(text, count, fingerprint, text + count);
}

bool nqi_cursor_open(cursor_fields *fields, cursor_kind kind, uint64_t fingerprint,
                     const char *text)
{
    size_t length = strspn(text, alphabet);
    if (text[length] || length < CHECKSUM_DIGITS)
        return false;
    size_t count = length - CHECKSUM_DIGITS;
    *fields = (cursor_fields){.read = text, .end = count * DIGIT_BITS};
    if (nqi_cursor_get(fields, DIGIT_BITS) != FORMAT_VERSION ||
        nqi_cursor_get(fields, DIGIT_BITS) != kind)
        return false;
    char checksum[CHECKSUM_DIGITS + 1];
    write_checksum(text, count, fingerprint, checksum);
    return strcmp(checksum, text + count) == 0;
}

uint64_t nqi_cursor_get(cursor_fields *fields, unsigned bits)
{
    uint64_t value = 0;
    for (unsigned i = 0; i < bits; i++) {
        const size_t at = fields->position++;
        const uint64_t digit = at < fields->end ? value_of(fields->read[at / DIGIT_BITS]) : 0;
        value |= ((digit >> (at % DIGIT_BITS)) & 1) << i;
    }
    return value;
}

void nqi_cursor_get_cursor(cursor_fields *fields, char inner[NQ_CURSOR_SIZE])
{
    size_t length = smaller(nqi_cursor_get(fields, LENGTH_BITS), NQ_CURSOR_SIZE - 1);
    for (size_t i = 0; i < length; i++)
        inner[i] = alphabet[nqi_cursor_get(fields, DIGIT_BITS)];
    inner[length] = '\0';
}

bool nqi_cursor_ended(const cursor_fields *fields)
{
    return digits_used(fields) * DIGIT_BITS == fields->end;
}
