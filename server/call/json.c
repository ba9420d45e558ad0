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

/* cJSON silently ends a string at \u0000, and at a \u that lacks its four hexadecimal digits. */
static bool is_safe_code_point(const char *code, const char *end)
{
    char hex[5] = "";
    if (end - code >= 4)
        memcpy(hex, code, 4);
    return strspn(hex, "0123456789abcdefABCDEF") == 4 && strcmp(hex, "0000") != 0;
}

json_survey json_look_over(slice text)
{
    json_scanner scanner = {0};
    const char *bad_escape = NULL;
    const char *end = text.start + text.length;
    for (const char *at = text.start; at < end; at++) {
        if (*at == '\0' && !scanner.is_escaped)
            bad_escape = at;
        else if (*at == 'u' && scanner.is_escaped && !is_safe_code_point(at + 1, end))
            bad_escape = at - 1;
        json_scan(&scanner, *at);
    }
    return (json_survey){1 + scanner.inner_values, bad_escape};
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

static slice without_quotes(slice value)
{
    bool is_string =
        value.length >= 2 && *value.start == '"' && value.start[value.length - 1] == '"';
    return is_string ? (slice){value.start + 1, value.length - 2} : value;
}

slice json_digits(const char *object, const char *name)
{
    json_scanner scanner = {0};
    size_t length = strlen(name);
    for (const char *at = object; *at; at++) {
        json_scan(&scanner, *at);
        bool opens_string = *at == '"' && scanner.in_string && scanner.depth == 1;
        if (!opens_string || strncmp(at + 1, name, length) != 0 || at[1 + length] != '"')
            continue;
        const char *after = at + length + 2;
        slice rest = slice_trimmed((slice){after, strcspn(after, ",}")});
        if (rest.length && *rest.start == ':')
            return without_quotes(slice_trimmed((slice){rest.start + 1, rest.length - 1}));
    }
    return slice_of("");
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
    /* A number too large for a whole parameter keeps its exponent, so that its text stays short. */
    bool is_whole = fabs(number) < 1e18 && number == trunc(number);
    return asprintf(&text, is_whole ? "%.0f" : "%#.16g", number) < 0 ? NULL : text;
}

json_builder json_begin(void)
{
    return (json_builder){.root = cJSON_CreateObject()};
}

/* Charges a new value to the document's account, and returns false if the account refuses. A value
 * is held as a node, and later as text: in a buffer that doubles, and in two copies of that. */
static bool pay_for(json_builder *builder, const cJSON *item)
{
    enum { TEXT_COPIES = 4, PUNCTUATION = 4, INSTALMENT = 4096 };
    if (!builder->payer)
        return true;
    size_t length = item->valuestring ? strlen(item->valuestring) : 0;
    builder->cost += BYTES_PER_JSON_VALUE + TEXT_COPIES * (PUNCTUATION + length);
    if (builder->cost <= builder->reserved)
        return true;
    size_t wanted = builder->cost + INSTALMENT;
    if (builder->failed || !account_reserve(builder->payer, wanted - builder->reserved))
        return false;
    builder->reserved = wanted;
    return true;
}

cJSON *json_add(json_builder *builder, cJSON *parent, const char *name, cJSON *item)
{
    if (item && pay_for(builder, item) &&
        (name ? cJSON_AddItemToObjectCS(parent, name, item) : cJSON_AddItemToArray(parent, item)))
        return item;
    cJSON_Delete(item);
    builder->failed = true;
    return NULL;
}

digits digits_of(nq_wide number)
{
    digits decimal;
    nq_wide_write(number, decimal.text);
    return decimal;
}

/* The number is raw text, because cJSON would print 10^15 as 1e+15. */
cJSON *json_wide(nq_wide value)
{
    const digits decimal = digits_of(value);
    const bool is_safe = value.high == 0 && value.low <= MAX_SAFE_INTEGER;
    return is_safe ? cJSON_CreateRaw(decimal.text) : cJSON_CreateString(decimal.text);
}

cJSON *json_whole(uint64_t value)
{
    return json_wide((nq_wide){value, 0});
}

void json_add_columns(json_builder *builder, cJSON *parent, const char *name,
                      const uint16_t *columns, size_t n)
{
    cJSON *array = json_add(builder, parent, name, cJSON_CreateArray());
    for (size_t i = 0; i < n; i++)
        json_add(builder, array, NULL, json_whole(columns[i]));
}

char *json_print(json_builder *builder)
{
    char *text = builder->failed ? NULL : cJSON_PrintUnformatted(builder->root);
    char *line = NULL;
    cJSON_Delete(builder->root);
    builder->root = NULL;
    if (text && asprintf(&line, "%s\n", text) < 0)
        line = NULL;
    free(text);
    return line;
}

bool json_write(json_builder builder, FILE *file)
{
    char *line = json_print(&builder);
    bool is_written = line && fputs(line, file) >= 0;
    free(line);
    return is_written;
}
