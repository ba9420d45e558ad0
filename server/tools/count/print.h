/* Prints the result of a count on standard output. */
#ifndef TOOLS_COUNT_PRINT_H
#define TOOLS_COUNT_PRINT_H

#include "routes/count/result.h"

/* Prints a sentence, or else a line of JSON. Exits if the total is impossible, or if it cannot be
 * printed. */
void print_count(const count_result *result, bool as_sentence);

#endif
