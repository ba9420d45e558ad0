/* Turns a call's reply into HTTP. */
#ifndef HTTP_RESPONSE_H
#define HTTP_RESPONSE_H

#include "http/head.h"

/* Queues the reply for sending. The call must last until the request is completed. Returns MHD_NO
 * when out of memory.
 *
 * `reusable` is NULL unless the reply came from the cache. It then points to a response that was
 * made for the same reply and is not in use, or to NULL, which this may replace with a new
 * response. The caller owns that response. */
enum MHD_Result response_send(connection *to, const request_head *head, call *c,
                              struct MHD_Response **reusable);

#endif
