/* Guesses which word a user meant by a mistyped one. */
#ifndef TEXT_NEAREST_H
#define TEXT_NEAREST_H

#include "text/slice.h"

/* Returns the word that is closest to the typed text, or NULL if more than half of the text would
 * have to change. The words are in lower case, and their list ends with NULL. */
const char *nearest_word(slice typed, const char *const *words);

#endif
