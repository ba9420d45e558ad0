/* The two functions that libmicrohttpd calls for a request. request.c says when it calls them. */
#ifndef HTTP_REQUEST_H
#define HTTP_REQUEST_H

#include "http/connection.h"

enum MHD_Result request_handle(void *unused, struct MHD_Connection *handle, const char *path,
                               const char *method, const char *version, const char *uploaded,
                               size_t *uploaded_size, void **context);
void request_completed(void *unused, struct MHD_Connection *handle, void **context,
                       enum MHD_RequestTerminationCode how);

#endif
