#include "routes/count/provenance.h"

#include <math.h>
#include <string.h>

static const char *const members[MAKER_NAMES] = {"version", "kernel", "gpu", "processor"};

static bool is_listed(const char *list, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = list; (at = strstr(at, name)); at++)
        if ((at == list || at[-1] == ' ') && (!at[length] || at[length] == ','))
            return true;
    return false;
}

void maker_add(maker *sum, const maker *more)
{
    for (size_t i = 0; i < MAKER_NAMES; i++) {
        char *list = sum->names[i];
        if (*more->names[i] && !is_listed(list, more->names[i]))
            append(list, MAKER_NAME_SIZE, "%s%s", *list ? ", " : "", more->names[i]);
    }
    sum->time += more->time;
}

void maker_to_json(json_builder *b, const maker *m)
{
    if (!*m->names[BY_VERSION])
        return;
    cJSON *object = json_add(b, b->root, "made_by", cJSON_CreateObject());
    for (size_t i = 0; i < MAKER_NAMES; i++)
        if (*m->names[i])
            json_add(b, object, members[i], cJSON_CreateString(m->names[i]));
    const nanos milliseconds = m->time / MILLISECOND;
    json_add(b, object, "seconds", cJSON_CreateNumber((double)milliseconds / 1000));
}

maker maker_from_json(const cJSON *root)
{
    const cJSON *object = json_member(root, "made_by");
    double seconds = cJSON_GetNumberValue(json_member(object, "seconds"));
    maker m = {.time = seconds > 0 && seconds < 9e9 ? llround(seconds * 1000) * MILLISECOND : 0};
    for (size_t i = 0; i < MAKER_NAMES; i++) {
        const char *name = json_string(object, members[i]);
        memcpy(m.names[i], name, strnlen(name, MAKER_NAME_SIZE - 1));
    }
    return m;
}
