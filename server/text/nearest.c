/* Finds the closest word by edit distance. */
#include "text/nearest.h"

#include <ctype.h>
#include <string.h>

enum { MAX_LENGTH = 31 }; /* The letters past this many are ignored. */

/* Returns how many edits turn the typed text into the word. An edit adds, drops or changes a
 * letter, or swaps two neighbours, as in "prot" for "port". The start of a word, such as "work" for
 * "workers", counts as one edit.
 *
 * edits[i][j] is the distance between the first i typed letters and the word's first j letters. */
static size_t distance(slice typed, const char *word)
{
    size_t edits[MAX_LENGTH + 1][MAX_LENGTH + 1];
    size_t rows = smaller(typed.length, MAX_LENGTH), columns = smaller(strlen(word), MAX_LENGTH);
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            edits[i][j] = i + j;
            if (i == 0 || j == 0)
                continue;
            size_t change = tolower((unsigned char)typed.start[i - 1]) == word[j - 1] ? 0 : 1;
            size_t by_adding_or_dropping = smaller(edits[i - 1][j], edits[i][j - 1]) + 1;
            edits[i][j] = smaller(edits[i - 1][j - 1] + change, by_adding_or_dropping);
            bool is_swap = i > 1 && j > 1 && typed.start[i - 1] == word[j - 2] &&
                           typed.start[i - 2] == word[j - 1];
            if (is_swap)
                edits[i][j] = smaller(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    }
    bool starts_word = rows > 0 && rows < columns && edits[rows][rows] == 0;
    return starts_word ? 1 : edits[rows][columns];
}

const char *nearest_word(slice typed, const char *const *words)
{
    const char *nearest = NULL;
    size_t fewest = typed.length / 2 + 1;
    for (size_t i = 0; words[i]; i++) {
        size_t edits = distance(typed, words[i]);
        if (edits < fewest) {
            fewest = edits;
            nearest = words[i];
        }
    }
    return nearest;
}
