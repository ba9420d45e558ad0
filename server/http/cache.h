/* Keeps recent answers ready to send, so that a repeated GET needs neither a search nor
 * compression. It keeps only what a request has just been sent, and only if that answer depends on
 * the request alone. It knows nothing of any route. Any thread may call these functions. */
#ifndef HTTP_CACHE_H
#define HTTP_CACHE_H

#include <microhttpd.h>

#include "call/call.h"

enum { MAX_KEY_BYTES = 1024 };

/* A key says all that an answer depends on: the path, whether the client accepts gzip, and the
 * URL's parameters as they were written. */
typedef struct {
    size_t length; /* If this is over MAX_KEY_BYTES, the answer is not kept. */
    char bytes[MAX_KEY_BYTES];
} cache_key;

void cache_key_start(cache_key *key, const char *path, bool accepts_gzip);
void cache_key_add(cache_key *key, slice text);

/* This is a request's hold on a cached answer. */
typedef struct {
    struct cache_entry *entry; /* This holds the body. It is NULL if the cache had no answer. */
    /* This is a response that an earlier request made for the answer, or NULL. A new one that is
     * put here is kept for later requests. */
    struct MHD_Response *response;
} cache_hit;

/* If the cache has the answer, this puts it in the call's reply. Release the result once the reply
 * has been sent. */
cache_hit cache_answer(const cache_key *key, call *c);
void cache_release(cache_hit hit);

/* Keeps a copy of the call's reply, if that is cacheable, whole in memory and not too large. */
void cache_keep(const cache_key *key, const call *c);

/* Returns how many requests the cache has answered. */
size_t cache_hits(void);

#endif
