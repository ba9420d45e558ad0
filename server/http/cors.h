/* Cross-origin resource sharing (CORS) decides which web pages may call the service. `allowed` is
 * the value of --cors-origin: "*", or a list of origins with commas or spaces between them. */
#ifndef HTTP_CORS_H
#define HTTP_CORS_H

#include "call/reply.h"

enum { MAX_ORIGIN = 255 };

typedef struct {
    char origin[MAX_ORIGIN + 1]; /* This is the value of Access-Control-Allow-Origin. */
    bool varies;                 /* Another Origin could get another answer. */
} cors_grant;

/* Returns whether the list names at least one origin, and nothing but origins. */
bool cors_is_sound(const char *allowed);

/* Grants the origin that asks, if it is allowed. Otherwise this grants the first origin of the
 * list, which the browser then refuses. `asking` is NULL for a request with no Origin header. */
cors_grant cors_choose(const char *allowed, const char *asking);

/* Answers the OPTIONS request with which a browser asks what it may send. */
void cors_answer_preflight(reply *r);

#endif
