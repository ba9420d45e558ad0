/* An event loop: a thread that serves connections with a libmicrohttpd daemon of its own. The
 * service runs several loops. loop.c says how one works. */
#ifndef HTTP_LOOP_H
#define HTTP_LOOP_H

#include "http/connection.h"

typedef struct loop loop;

/* Returns NULL if there is not enough memory, or no file or thread to be had. */
loop *loop_start(service *s, size_t max_connections);

/* Returns whether the loop may be given another socket. A full loop drops its stalest clients, so
 * it soon has room again, unless all its clients wait for jobs. Any thread may call this. */
bool loop_has_room(const loop *l);

/* Hands an accepted socket to the loop, which serves it and closes it. Any thread may call this. */
void loop_adopt(loop *l, int socket, client_address from);

/* Closes every connection, and frees the loop. Close the pool first, so that no connection is still
 * suspended: libmicrohttpd aborts if its daemon is stopped while one is. */
void loop_stop(loop *l);

#endif
