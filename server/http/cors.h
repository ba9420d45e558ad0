/* Which pages may call the service. `allowed` is "*", or origins parted by commas or spaces. */
#ifndef HTTP_CORS_H
#define HTTP_CORS_H

#include "call/reply.h"

enum { MAX_ORIGIN = 255 };

typedef struct {
    char origin[MAX_ORIGIN + 1]; /* For Access-Control-Allow-Origin. */
    bool varies;                 /* Another Origin could get another answer. */
} cors_grant;

/* Whether it names at least one origin, and each of them fits a header. */
bool cors_is_sound(const char *allowed);

/* The origin that asks, if it is allowed, and else the first that is. `asking` may be NULL. */
cors_grant cors_choose(const char *allowed, const char *asking);

void cors_answer_preflight(reply *r);

#endif
