/* Turns a call's reply into HTTP. */
#ifndef HTTP_RESPONSE_H
#define HTTP_RESPONSE_H

#include "http/head.h"

/* Queues the reply for sending. The call must last until the request is completed. Returns MHD_NO
 * when out of memory. */
enum MHD_Result response_send(connection *to, const request_head *head, call *c);

#endif
