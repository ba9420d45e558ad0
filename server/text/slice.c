/* Trims, compares and reads slices of text. */
#include "text/slice.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

slice slice_of(const char *string)
{
    return (slice){string, strlen(string)};
}

slice slice_trimmed(slice text)
{
    while (text.length && isspace((unsigned char)text.start[text.length - 1]))
        text.length--;
    while (text.length && isspace((unsigned char)*text.start))
        text = (slice){text.start + 1, text.length - 1};
    return text;
}

slice slice_last_line(slice text)
{
    text = slice_trimmed(text);
    const char *newline = memrchr(text.start, '\n', text.length);
    const char *start = newline ? newline + 1 : text.start;
    return (slice){start, (size_t)(text.start + text.length - start)};
}

bool slice_is(slice text, const char *word)
{
    return text.length == strlen(word) && strncasecmp(text.start, word, text.length) == 0;
}

bool slice_to_whole(slice text, uint64_t max, uint64_t *value)
{
    text = slice_trimmed(text);
    *value = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (!isdigit((unsigned char)text.start[i]) || *value >= UINT64_MAX / 10)
            return false;
        *value = *value * 10 + (uint64_t)(text.start[i] - '0');
    }
    return text.length > 0 && *value <= max;
}

int slice_find(slice text, const char *const *words)
{
    for (int i = 0; words[i]; i++)
        if (slice_is(text, words[i]))
            return i;
    return -1;
}
