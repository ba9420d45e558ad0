/* Reads the list of allowed origins, and chooses the CORS headers of an answer. */
#include "http/cors.h"

#include <ctype.h>
#include <string.h>

/* Takes the next origin off the list, or returns an empty slice at its end. A slash at the end of
 * an origin is left out, because browsers send none. */
static slice next_origin(const char **list)
{
    *list += strspn(*list, ", ");
    slice origin = {*list, strcspn(*list, ", ")};
    *list += origin.length;
    if (origin.length > 1 && origin.start[origin.length - 1] == '/')
        origin.length--;
    return origin;
}

/* A browser sends an origin as a scheme and a host, with no path, so nothing else could match. A
 * page that was opened from a file sends "null". */
static bool is_origin(slice text)
{
    const char *separator = memmem(text.start, text.length, "://", strlen("://"));
    if (!separator)
        return slice_is(text, "*") || slice_is(text, "null");
    const char *host = separator + strlen("://");
    const size_t host_length = (size_t)(text.start + text.length - host);
    return text.length <= MAX_ORIGIN && separator > text.start && host_length > 0 &&
           !memchr(host, '/', host_length) && !memchr(host, '*', host_length);
}

bool cors_is_sound(const char *allowed)
{
    for (const char *at = allowed; *at; at++)
        if (!isascii(*at) || !isprint(*at))
            return false;
    slice first = next_origin(&allowed);
    for (slice origin = first; origin.length; origin = next_origin(&allowed))
        if (!is_origin(origin))
            return false;
    return first.length > 0;
}

cors_grant cors_choose(const char *allowed, const char *asking)
{
    slice chosen = next_origin(&allowed);
    cors_grant grant = {.varies = allowed[strspn(allowed, ", ")] != '\0'};
    for (slice origin = chosen; asking && origin.length; origin = next_origin(&allowed))
        if (slice_is(origin, asking) || slice_is(origin, "*"))
            chosen = *origin.start == '*' ? origin : slice_of(asking);
    memcpy(grant.origin, chosen.start, chosen.length);
    return grant;
}

void cors_answer_preflight(reply *r)
{
    r->status = 204;
    reply_header(r, "Allow", ALLOWED_METHODS);
    reply_header(r, "Access-Control-Allow-Methods", ALLOWED_METHODS);
    reply_header(r, "Access-Control-Allow-Headers", "Content-Type, If-None-Match, X-Request-Id, *");
    reply_header(r, "Access-Control-Max-Age", "86400");
}
