/* The listening socket, from both ends. */
#ifndef SERVE_LISTENER_H
#define SERVE_LISTENER_H

#include "http/settings.h"

/* Exits with one line if it cannot listen. Describes the address in `url`. */
int listener_open(const config *settings, char *url, size_t url_size);

/* Whether a server with these settings answers /healthz. */
bool listener_is_healthy(const config *settings);

#endif
