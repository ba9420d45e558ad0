#include "routes/count/provenance.h"

#include <string.h>

#include "text/message.h"

static bool is_listed(const char *list, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = strstr(list, name); at; at = strstr(at + 1, name))
        if ((at == list || at[-1] == ' ') && (!at[length] || at[length] == ','))
            return true;
    return false;
}

void provenance_add(provenance *sum, const provenance *more)
{
    for (size_t i = 0; i < PROVENANCE_NAMES; i++) {
        char *list = sum->names[i];
        if (*more->names[i] && !is_listed(list, more->names[i]))
            append(list, PROVENANCE_NAME_SIZE, "%s%s", *list ? ", " : "", more->names[i]);
    }
    sum->time += more->time;
}
