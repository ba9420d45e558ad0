#include "http/body.h"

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

/* Memory is drawn as the bytes arrive: a client that only announces a large body holds none. */
bool body_append(call *c, upload *u, slice more)
{
    size_t length = u->length + more.length;
    if (!body_check_length(c, length))
        return false;
    if (length >= u->capacity) {
        size_t capacity = (2 * length < MAX_BODY_BYTES ? 2 * length : MAX_BODY_BYTES) + 1;
        if (!call_draw(c, capacity - u->capacity))
            return false;
        char *grown = realloc(u->bytes, capacity);
        if (!grown)
            return reply_out_of_memory(&c->reply);
        u->bytes = grown;
        u->capacity = capacity;
    }
    memcpy(u->bytes + u->length, more.start, more.length);
    u->bytes[u->length = length] = '\0';
    return true;
}

void body_drop(call *c, upload *u)
{
    free(u->bytes);
    account_return(&c->memory, u->capacity);
    *u = (upload){0};
}

static bool reject_json(call *c, slice body, const char *fault, const char *cause)
{
    size_t offset = (size_t)(fault - body.start);
    return reply_error(&c->reply, INVALID_JSON, NULL, "the body %s at byte %zu: \"%s\"", cause,
                       offset, excerpt_of((slice){fault, body.length - offset}).text);
}

/* cJSON has rounded such a number, or lost how it was spelt, so it would be another seed than in a
 * query. */
static bool is_inexact_seed(const call *c, const cJSON *member)
{
    double number = member->valuedouble;
    for (const param *p = c->route->params; p < c->route->params + c->route->param_count; p++)
        if (p->type == PARAM_SEED && slice_is(slice_trimmed(slice_of(member->string)), p->name))
            return cJSON_IsNumber(member) &&
                   (fabs(number) > (double)MAX_EXACT || number != trunc(number));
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
        const char *kept = call_copy(c, slice_of(text));
        free(text);
        if (!kept || !arguments_accept(c, slice_of(member->string), slice_of(kept)))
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
    if (!call_draw(c, tree_bytes))
        return false;
    const char *fault = body.start;
    cJSON *object = json_parse(body, &fault);
    bool accepted = cJSON_IsObject(object) ? accept_members(c, object)
                    : object ? reject_json(c, body, body.start, "must be a JSON object, but is not")
                             : reject_json(c, body, fault, "is not valid JSON");
    cJSON_Delete(object);
    account_return(&c->memory, tree_bytes);
    return accepted;
}

static slice form_decode(char *text)
{
    for (char *plus = text; (plus = strchr(plus, '+'));)
        *plus = ' ';
    return (slice){text, MHD_http_unescape(text)};
}

static bool read_form(call *c, char *text)
{
    for (char *value; (value = strsep(&text, "&"));) {
        char *name = strsep(&value, "=");
        if (!arguments_accept(c, form_decode(name), value ? form_decode(value) : slice_of("")))
            return false;
    }
    return true;
}

/* Tells `curl -d 'n=8&board=0,2'` from pasted text. */
static bool is_form_with(slice content, const char *name)
{
    char field[32] = "";
    append(field, sizeof field, "&%s=", name);
    size_t length = strlen(field);
    return !memchr(content.start, '\n', content.length) &&
           (strncmp(content.start, field + 1, length - 1) == 0 ||
            memmem(content.start, content.length, field, length));
}

static bool has_member(slice object, const char *name)
{
    char key[32] = "";
    append(key, sizeof key, "\"%s\"", name);
    return strcasestr(object.start, key);
}

/* Whether the body is a solver's output, and not parameters. Even an empty one is: it is what a
 * solver prints for n = 3. So is a JSON object without the boards, once the URL has given the size.
 */
static bool is_pasted(const call *c, const param *p, slice content)
{
    if (p->type != PARAM_PASTED || arguments_have(c, p->name) || arguments_have(c, p->unless))
        return false;
    if (json_starts_object(content))
        return c->args[0].given && !has_member(content, p->name) &&
               !(p->unless && has_member(content, p->unless));
    return !is_form_with(content, p->name) &&
           !(p->unless && strchr(content.start, '&') && is_form_with(content, p->unless));
}

bool body_read_arguments(call *c, upload *u)
{
    static const char byte_order_mark[] = "\uFEFF";
    size_t skipped = 0;
    if (u->bytes && strncmp(u->bytes, byte_order_mark, strlen(byte_order_mark)) == 0)
        skipped = strlen(byte_order_mark);
    slice body = {u->bytes ? u->bytes + skipped : "", u->length - skipped};
    slice content = slice_trimmed(body);
    for (const param *p = c->route->params; p < c->route->params + c->route->param_count; p++)
        if (is_pasted(c, p, content))
            return arguments_accept(c, slice_of(p->name), body);
    if (content.length == 0)
        return true;
    bool is_form = !strchr("{[\"", *content.start) && strchr(body.start, '=') &&
                   strlen(body.start) == body.length;
    return is_form ? read_form(c, u->bytes + skipped) : read_json(c, body);
}
