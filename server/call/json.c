#include "call/json.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool json_starts_object(slice text)
{
    text = slice_trimmed(text);
    if (text.length == 0 || *text.start != '{')
        return false;
    text = slice_trimmed((slice){text.start + 1, text.length - 1});
    return text.length == 0 || *text.start == '"' || *text.start == '}';
}

json_survey json_look_over(slice text)
{
    json_survey survey = {.values = 1};
    bool in_string = false;
    for (const char *at = text.start, *end = at + text.length; at < end; at++) {
        if (*at == '"') {
            in_string = !in_string;
        } else if (*at == '\0') {
            survey.bad_escape = at;
        } else if (!in_string) {
            survey.values += *at == ',' || *at == '[' || *at == '{';
        } else if (*at == '\\' && *++at == 'u') {
            char code[5] = "";
            memcpy(code, at + 1, end - at > 4 ? 4 : 0);
            if (strspn(code, "0123456789abcdefABCDEF") < 4 || strcmp(code, "0000") == 0)
                survey.bad_escape = at - 1;
        }
    }
    return survey;
}

cJSON *json_parse(slice text, const char **fault)
{
    /* Only a length that includes the NUL makes cJSON refuse trailing garbage. */
    return cJSON_ParseWithLengthOpts(text.start, text.length + 1, fault, true);
}

bool json_holds_infinity(const cJSON *value)
{
    const cJSON *item;
    cJSON_ArrayForEach (item, value)
        if (isinf(item->valuedouble) || json_holds_infinity(item))
            return true;
    return false;
}

slice json_digits(const char *object, const char *name)
{
    char key[32] = "";
    append(key, sizeof key, "\"%s\"", name);
    const char *at = strstr(object, key);
    at = at ? strchr(at, ':') : NULL;
    return at ? slice_trimmed((slice){at + 1, strcspn(at + 1, ",}")}) : slice_of("");
}

const char *json_string(const cJSON *object, const char *name)
{
    const char *text = cJSON_GetStringValue(json_member(object, name));
    return text ? text : "";
}

char *json_to_text(const cJSON *value)
{
    if (cJSON_IsString(value) || cJSON_IsNull(value))
        return strdup(cJSON_IsNull(value) ? "" : value->valuestring);
    if (!cJSON_IsNumber(value))
        return cJSON_PrintUnformatted(value);
    char *text;
    double number = value->valuedouble;
    bool whole = fabs(number) < 1e18 && number == trunc(number);
    return asprintf(&text, whole ? "%.0f" : "%#.16g", number) < 0 ? NULL : text;
}

json_builder json_begin(void)
{
    return (json_builder){.root = cJSON_CreateObject()};
}

/* A value is held as a node, and then as text: in a buffer that doubles, and in two copies. */
static bool pay_for(json_builder *b, const cJSON *item)
{
    enum { TEXT_COPIES = 4, PUNCTUATION = 4, INSTALMENT = 4096 };
    if (!b->payer)
        return true;
    b->cost += BYTES_PER_JSON_VALUE +
               TEXT_COPIES * (PUNCTUATION + (item->valuestring ? strlen(item->valuestring) : 0));
    if (b->cost > b->drawn && !b->failed && account_draw(b->payer, b->cost + INSTALMENT - b->drawn))
        b->drawn = b->cost + INSTALMENT;
    return b->cost <= b->drawn;
}

cJSON *json_add(json_builder *b, cJSON *parent, const char *name, cJSON *item)
{
    if (item && pay_for(b, item) &&
        (name ? cJSON_AddItemToObjectCS(parent, name, item) : cJSON_AddItemToArray(parent, item)))
        return item;
    cJSON_Delete(item);
    b->failed = true;
    return NULL;
}

digits digits_of(nq_wide number)
{
    digits d;
    nq_wide_write(number, d.text);
    return d;
}

cJSON *json_whole(uint64_t value)
{
    return cJSON_CreateRaw(digits_of((nq_wide){value, 0}).text);
}

void json_add_columns(json_builder *b, cJSON *parent, const char *name, const uint16_t *columns,
                      size_t n)
{
    cJSON *array = json_add(b, parent, name, cJSON_CreateArray());
    for (size_t i = 0; i < n; i++)
        json_add(b, array, NULL, json_whole(columns[i]));
}

char *json_print(json_builder *b)
{
    char *text = b->failed ? NULL : cJSON_PrintUnformatted(b->root), *line = NULL;
    cJSON_Delete(b->root);
    b->root = NULL;
    if (text && asprintf(&line, "%s\n", text) < 0)
        line = NULL;
    free(text);
    return line;
}

bool json_write(json_builder b, FILE *file)
{
    char *line = json_print(&b);
    bool is_written = line && fputs(line, file) >= 0;
    free(line);
    return is_written;
}
