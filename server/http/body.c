/* Reads a request's body. Its kind is told from its bytes, because clients such as curl give every
 * body the same Content-Type:
 *
 *     {"n":8,"limit":2}   is a JSON object of parameters.
 *     n=8&limit=2         is a form.
 *     1 3 0 2             is pasted text, if the route takes any, as /validate and /grade do. */
#include "http/body.h"

#include <errno.h>
#include <math.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

#include "call/arguments.h"

bool body_check_length(call *c, uint64_t length)
{
    return length <= MAX_BODY_BYTES ||
           reply_error(&c->reply, BODY_TOO_LARGE, NULL, "a body may have at most %d MiB",
                       MAX_BODY_BYTES / MEBIBYTE);
}

/* Memory is reserved in the budget as the bytes arrive, so a client that only announces a large
 * body holds none. */
bool body_append(call *c, upload *u, slice more)
{
    size_t length = u->length + more.length;
    if (!body_check_length(c, length))
        return false;
    if (length >= u->capacity) {
        size_t capacity = smaller(2 * length, MAX_BODY_BYTES) + 1;
        if (!call_reserve(c, capacity - u->capacity))
            return false;
        char *grown = realloc(u->bytes, capacity);
        if (!grown)
            return reply_out_of_memory(&c->reply);
        u->bytes = grown;
        u->capacity = capacity;
    }
    memcpy(u->bytes + u->length, more.start, more.length);
    u->bytes[length] = '\0';
    u->length = length;
    return true;
}

void body_drop(call *c, upload *u)
{
    free(u->bytes);
    account_release(&c->memory, u->capacity);
    *u = (upload){0};
}

static bool reject_json(call *c, slice body, const char *fault, const char *cause)
{
    size_t offset = (size_t)(fault - body.start);
    return reply_error(&c->reply, INVALID_JSON, NULL, "the body %s at byte %zu: \"%s\"", cause,
                       offset, excerpt_of((slice){fault, body.length - offset}).text);
}

/* cJSON reads a number as a double, which rounds a large one and forgets how a fraction was spelt.
 * As a seed, such a number would give other boards than the same digits give in a query. */
static bool is_inexact_seed(const call *c, const cJSON *member)
{
    double number = member->valuedouble;
    for (const param *p = c->route->params; p < c->route->params + c->route->param_count; p++)
        if (p->type == PARAM_SEED && slice_is(slice_trimmed(slice_of(member->string)), p->name))
            return cJSON_IsNumber(member) &&
                   (fabs(number) > (double)MAX_SAFE_INTEGER || number != trunc(number));
    return false;
}

static bool accept_members(call *c, const cJSON *object)
{
    const cJSON *member;
    cJSON_ArrayForEach (member, object) {
        excerpt name = excerpt_of(slice_of(member->string));
        if (json_holds_infinity(member))
            return reply_error(&c->reply, INVALID_PARAMETER, name.text,
                               "%s holds a number that is too large", name.text);
        if (is_inexact_seed(c, member))
            return reply_error(&c->reply, INVALID_PARAMETER, name.text,
                               "as a JSON number, %s must be whole and below 2^53, or it would be "
                               "rounded; send it as a string",
                               name.text);
        char *text = json_to_text(member);
        if (!text)
            return reply_out_of_memory(&c->reply);
        const char *copy = call_copy(c, slice_of(text));
        free(text);
        if (!copy || !arguments_accept(c, slice_of(member->string), slice_of(copy)))
            return false;
    }
    return true;
}

static bool read_json(call *c, slice body)
{
    json_survey survey = json_look_over(body);
    if (survey.values > MAX_JSON_VALUES)
        return reply_error(&c->reply, BODY_TOO_LARGE, NULL,
                           "a body may have at most %d JSON values; send boards as plain text",
                           MAX_JSON_VALUES);
    if (survey.bad_escape)
        return reject_json(c, body, survey.bad_escape, "has a NUL or a broken \\u escape");

    size_t tree_bytes = survey.values * BYTES_PER_JSON_VALUE + 2 * body.length;
    if (!call_reserve(c, tree_bytes))
        return false;
    const char *fault = body.start;
    errno = 0; /* Only errno tells cJSON's lack of memory from a fault in the text. */
    cJSON *object = json_parse(body, &fault);
    bool accepted;
    if (cJSON_IsObject(object))
        accepted = accept_members(c, object);
    else if (object)
        accepted = reject_json(c, body, body.start, "must be a JSON object, but is not");
    else if (errno == ENOMEM)
        accepted = reply_out_of_memory(&c->reply);
    else
        accepted = reject_json(c, body, fault, "is not valid JSON");
    cJSON_Delete(object);
    account_release(&c->memory, tree_bytes);
    return accepted;
}

/* Decodes a name or a value in place. MHD_http_unescape leaves a "+" as it is. */
static slice form_decode(char *text)
{
    for (char *plus = strchr(text, '+'); plus; plus = strchr(plus, '+'))
        *plus = ' ';
    return (slice){text, MHD_http_unescape(text)};
}

static bool read_form(call *c, char *text)
{
    while (text) {
        char *value = strsep(&text, "&");
        char *name = strsep(&value, "="); /* This moves `value` past the "=", or makes it NULL. */
        if (!arguments_accept(c, form_decode(name), value ? form_decode(value) : slice_of("")))
            return false;
    }
    return true;
}

/* Returns whether the body is one line with a field of that name, as in "n=8&board=0,2". */
static bool has_field(slice content, const char *name)
{
    char field[32] = "";
    append(field, sizeof field, "&%s=", name);
    size_t length = strlen(field);
    bool is_first = strncmp(content.start, field + 1, length - 1) == 0;
    return !memchr(content.start, '\n', content.length) &&
           (is_first || memmem(content.start, content.length, field, length));
}

/* Returns whether the name, which may be NULL, stands in quotes anywhere in the JSON object. */
static bool has_member(slice object, const char *name)
{
    char key[32] = "";
    append(key, sizeof key, "\"%s\"", name ? name : "");
    return name && strcasestr(object.start, key);
}

/* Returns whether the whole body is the value of p, which is a solver's output, rather than a set
 * of parameters. An empty body is such an output: it is what a solver prints for n = 3. So is a
 * JSON object that does not name p, if the URL has given n. */
static bool is_pasted(const call *c, const param *p, slice content)
{
    if (p->type != PARAM_PASTED || arguments_mention(c, p->name) ||
        arguments_mention(c, p->alternative))
        return false;
    if (json_starts_object(content))
        return c->args[0].given && !has_member(content, p->name) &&
               !has_member(content, p->alternative);
    /* By itself, "queens=[1, 3, 0, 2]" may be a solver's output. It takes a "&" to make a form. */
    bool has_substitute =
        p->alternative && strchr(content.start, '&') && has_field(content, p->alternative);
    return !has_field(content, p->name) && !has_substitute;
}

bool body_read_arguments(call *c, upload *u)
{
    static const char byte_order_mark[] = "\uFEFF";
    char *text = u->bytes ? u->bytes : "";
    bool has_mark = strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0;
    size_t skipped = has_mark ? strlen(byte_order_mark) : 0;
    slice body = {text + skipped, u->length - skipped}, content = slice_trimmed(body);
    for (const param *p = c->route->params; p < c->route->params + c->route->param_count; p++)
        if (is_pasted(c, p, content))
            return arguments_accept(c, slice_of(p->name), body);
    if (content.length == 0)
        return true;
    bool starts_like_json = strchr("{[\"", *content.start);
    bool holds_nul = strlen(body.start) < body.length;
    bool is_form = !starts_like_json && !holds_nul && strchr(body.start, '=');
    return is_form ? read_form(c, text + skipped) : read_json(c, body);
}
