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

bool cors_is_sound(const char *allowed)
{
    for (const char *at = allowed; *at; at++)
        if (!isascii(*at) || !isprint(*at))
            return false;
    slice first = next_origin(&allowed);
    for (slice origin = first; origin.length; origin = next_origin(&allowed))
        if (origin.length > MAX_ORIGIN)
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
