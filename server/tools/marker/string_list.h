/* A string list is a growing array of strings, which it owns. A zeroed list is empty. */
#ifndef TOOLS_MARKER_STRING_LIST_H
#define TOOLS_MARKER_STRING_LIST_H

#include "text/slice.h"

typedef struct {
    char **items; /* NULL follows the last string, as execv requires. */
    size_t count;
} string_list;

/* Adds a copy of the string. Exits when out of memory. */
void string_list_add(string_list *list, const char *string);

bool string_list_has(const string_list *list, const char *string);
void string_list_free(string_list *list);

#endif
