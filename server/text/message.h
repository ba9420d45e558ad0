/* Puts messages together, and makes text from outside safe to repeat in them. */
#ifndef TEXT_MESSAGE_H
#define TEXT_MESSAGE_H

#include <stdarg.h>
#include <stdio.h>

#include "text/slice.h"

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* An excerpt holds a few words of text, and a sentence holds a whole message. Both are printable
 * UTF-8: a tab becomes a space, anything else that is not printable becomes U+FFFD, and text that
 * is too long ends in "...". */
typedef struct {
    char text[64];
} excerpt;

typedef struct {
    char text[512];
} sentence;

/* A phrase is a piece of a message in our own words. Like the two types above, it wraps an array so
 * that a function can return it. */
typedef struct {
    char text[160];
} phrase;

excerpt excerpt_of(slice text);
sentence sentence_from(slice text);

/* Formats a sentence, as vprintf would. */
PRINTF_LIKE(1, 0) sentence sentence_of(const char *format, va_list arguments);

/* Appends to a string in a buffer of `size` bytes, and cuts off what does not fit. */
PRINTF_LIKE(3, 4) void append(char *string, size_t size, const char *format, ...);

/* Appends a list of words that ends with NULL, as in "json, text or off". */
void append_list(char *string, size_t size, const char *const *words);

/* Prints a number and its noun, as in "1 board" or "14,200 boards". */
void print_amount(FILE *out, const char *digits, const char *one, const char *many);

/* Returns all that print(out, subject) prints, as a string that the caller frees. Returns NULL when
 * out of memory. */
char *print_to_string(void (*print)(FILE *out, const void *subject), const void *subject);

#endif
