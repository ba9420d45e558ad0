#include "tools/marker/string_list.h"

#include <string.h>

#include "tools/cli/quit.h"

void string_list_add(string_list *list, const char *string)
{
    list->items = (char **)resize_or_quit((void *)list->items, list->count + 2, sizeof(char *));
    list->items[list->count++] = allocated_or_quit(strdup(string));
    list->items[list->count] = NULL;
}

bool string_list_has(const string_list *list, const char *string)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], string) == 0)
            return true;
    return false;
}

void string_list_free(string_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free((void *)list->items);
    *list = (string_list){0};
}
