#include "call/arguments.h"

#include <ctype.h>
#include <string.h>
#include <sys/random.h>

enum { DEFAULT_TIMEOUT_MS = 2000 };

param arguments_bounded(param p, const call_limits *limits)
{
    if (p.type == PARAM_LIMIT || p.type == PARAM_TIMEOUT) {
        p.min = 1;
        p.max = p.type == PARAM_LIMIT ? limits->max_boards : limits->max_timeout_ms;
    }
    if (p.type == PARAM_TIMEOUT && !limits->has_no_default_timeout)
        p.default_value = smaller(p.max, DEFAULT_TIMEOUT_MS);
    return p;
}

static param param_at(const call *c, size_t index)
{
    return arguments_bounded(c->route->params[index], c->limits);
}

static bool store_squares(call *c, argument *a)
{
    a->squares = call_alloc(c, a->square_count * sizeof *a->squares);
    if (a->squares)
        nq_read_squares(a->text.start, a->text.length, a->squares, a->square_count,
                        &a->square_count);
    return a->squares != NULL;
}

/* An error may repeat the cursor, so text that cannot be a cursor is refused here. No cursor is
 * longer than that of the largest heat map. */
static bool store_cursor(call *c, argument *a)
{
    if (a->text.length >= nq_heatmap_cursor_size(NQ_MAX_HEATMAP_N))
        return call_check(c, NQ_BAD_CURSOR);
    for (size_t i = 0; i < a->text.length; i++) {
        const unsigned char letter = (unsigned char)a->text.start[i];
        if (!isalnum(letter) && letter != '-' && letter != '_')
            return call_check(c, NQ_BAD_CURSOR);
    }
    c->cursor = a->string = call_copy(c, a->text);
    return a->string != NULL;
}

/* Squares and cursors need memory for their parsed form. The other values fit in the argument. */
static bool store(call *c, const param *p, argument *a)
{
    if (p->type == PARAM_SQUARES)
        return store_squares(c, a);
    return p->type != PARAM_CURSOR || store_cursor(c, a);
}

static bool same_value(const param *p, const argument *a, const argument *b)
{
    if (p->type <= LAST_NUMERIC_PARAM)
        return a->given == b->given && a->value == b->value;
    return a->text.length == b->text.length &&
           memcmp(a->text.start, b->text.start, a->text.length) == 0;
}

/* A form sends its empty fields too, so an empty optional parameter counts as left out. */
static bool is_given(const param *p, slice value)
{
    return p->required || slice_trimmed(value).length > 0;
}

static bool reject_unknown(call *c, slice name)
{
    const char *names[MAX_PARAMS + 1] = {0};
    for (size_t i = 0; i < c->route->param_count; i++)
        names[i] = c->route->params[i].name;
    phrase known = {""};
    if (slice_is(name, "shard") && slice_find(slice_of("part"), names) >= 0)
        append(known.text, sizeof known, "part=i/k&method=halves, which counts the same boards");
    else
        append_list(known.text, sizeof known, names);
    excerpt shown = excerpt_of(name);
    return reply_error(&c->reply, UNKNOWN_PARAMETER, shown.text,
                       "\"%s\" is not a parameter of %s; use %s", shown.text, c->route->path,
                       known.text);
}

bool arguments_accept(call *c, slice name, slice value)
{
    name = slice_trimmed(name);
    if (name.length == 0 && value.length == 0)
        return true; /* The URL has a stray "&". */
    size_t i = 0;
    while (i < c->route->param_count && !slice_is(name, c->route->params[i].name))
        i++;
    if (i == c->route->param_count)
        return reject_unknown(c, name);

    param p = param_at(c, i);
    argument a = {.is_named = true, .text = slice_of("")};
    if (is_given(&p, value) && !param_read(&p, value, &a))
        return reply_error(&c->reply, INVALID_PARAMETER, p.name, "%s must be %s, not \"%s\"",
                           p.name, param_allowed(&p).text, excerpt_of(a.text).text);
    if (c->args[i].is_named)
        return same_value(&p, &c->args[i], &a) ||
               reply_error(&c->reply, INVALID_PARAMETER, p.name,
                           "%s is given twice, as \"%s\" and as \"%s\"", p.name,
                           excerpt_of(c->args[i].text).text, excerpt_of(a.text).text);
    c->args[i] = a;
    return !a.given || store(c, &p, &c->args[i]);
}

bool arguments_from_flags(call *c, const argument *args)
{
    for (size_t i = 0; i < c->route->param_count; i++) {
        const param *p = &c->route->params[i];
        c->args[i] = args[i];
        c->args[i].given = args[i].given && is_given(p, args[i].text);
        if (c->args[i].given && !store(c, p, &c->args[i]))
            return false;
    }
    return true;
}

bool arguments_mention(const call *c, const char *name)
{
    for (size_t i = 0; name && i < c->route->param_count; i++)
        if (strcmp(c->route->params[i].name, name) == 0)
            return c->args[i].is_named;
    return false;
}

bool arguments_complete(call *c)
{
    for (size_t i = 0; i < c->route->param_count; i++) {
        param p = param_at(c, i);
        argument *a = &c->args[i];
        if (!a->given && p.required && !arguments_mention(c, p.alternative))
            return reply_error(&c->reply, MISSING_PARAMETER, p.name, "%s is required: %s", p.name,
                               param_allowed(&p).text);
        if (!a->given)
            *a = param_default(&p);
        if (p.type == PARAM_TIMEOUT && a->value)
            c->job.deadline = c->arrival + (nanos)a->value * MILLISECOND;
    }
    return true;
}

bool arguments_check_squares(call *c, size_t param_index, unsigned n)
{
    const char *name = c->route->params[param_index].name;
    const argument *a = &c->args[param_index];
    for (size_t i = 0; i < a->square_count; i++)
        if (a->squares[i].row >= n || a->squares[i].col >= n)
            return reply_error(&c->reply, INVALID_PARAMETER, name,
                               "%s has the square %u:%u, but rows and columns go from 0 to %u",
                               name, a->squares[i].row, a->squares[i].col, n - 1);
    return true;
}

bool arguments_problem(call *c, size_t queens, size_t blocked, nq_problem *problem)
{
    const argument *placed = &c->args[queens], *barred = &c->args[blocked];
    const unsigned n = (unsigned)c->args[0].value;
    if (!arguments_check_squares(c, queens, n) || !arguments_check_squares(c, blocked, n))
        return false;
    *problem =
        (nq_problem){n, narrow_squares(placed->squares, placed->square_count), placed->square_count,
                     narrow_squares(barred->squares, barred->square_count), barred->square_count};
    return true;
}

bool arguments_seed(call *c, size_t param_index, uint64_t *seed)
{
    *seed = c->args[param_index].value;
    if (!c->args[param_index].given && getrandom(seed, sizeof *seed, 0) < 0)
        return reply_error(&c->reply, INTERNAL_ERROR, NULL, "the system gave no random seed");
    *seed &= MAX_SAFE_INTEGER;
    return true;
}
