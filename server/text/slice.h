/* A slice is a piece of text with a length. It may hold NULs and need not end in one, so it suits
 * text from outside the program. It does not own its bytes. */
#ifndef TEXT_SLICE_H
#define TEXT_SLICE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

typedef struct {
    const char *start;
    size_t length;
} slice;

slice slice_of(const char *string);

/* Returns the text without the white space at its two ends. */
slice slice_trimmed(slice text);

/* Returns the last line of the trimmed text. */
slice slice_last_line(slice text);

/* Returns whether the text is the word, in any letter case. */
bool slice_is(slice text, const char *word);

/* Reads a decimal number, with white space around it or without. Returns false if the text is
 * anything else, or the number is above `max` or within 5 of UINT64_MAX. */
bool slice_to_whole(slice text, uint64_t max, uint64_t *value);

/* Returns the index of the text, in any letter case, in a list that ends with NULL; or -1. */
int slice_find(slice text, const char *const *words);

#endif
