/* Opens the socket that the service listens on, and probes that socket for --check-health. */
#ifndef SERVE_LISTENER_H
#define SERVE_LISTENER_H

#include "http/service.h"
#include "runtime/sizing.h"

/* Returns the listening socket, and appends its address to `url`. Exits if it cannot listen. */
int listener_open(const config *settings, const sizing *sizes, char *url, size_t url_size);

/* Returns whether a server with these settings answers /healthz with the status 200. */
bool listener_is_healthy(const config *settings);

#endif
