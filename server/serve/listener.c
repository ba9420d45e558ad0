#include "serve/listener.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include "tools/cli/quit.h"

enum { SMALL_BUFFER_BYTES = 256 << 10, SMALL_SEGMENT_BYTES = 16 << 10, HEALTH_TIMEOUT_SECONDS = 3 };

/* Returns the addresses of a host, for freeaddrinfo to free. Exits if there are none. */
static struct addrinfo *resolve(const char *host, uint64_t port)
{
    char port_text[8] = "";
    append(port_text, sizeof port_text, "%u", (unsigned)port);
    struct addrinfo *found;
    int error =
        getaddrinfo(host, port_text, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (error)
        quit(EXIT_USAGE, "--bind must be an address or *, not \"%s\": %s", host,
             gai_strerror(error));
    return found;
}

/* Accepted sockets inherit these sizes. Without them, the kernel would hold megabytes for a client
 * that never reads. Linux doubles the size that it is given, so it is given half. */
static void fix_buffers(int fd, const sizing *sizes)
{
    setsockopt(fd, SOL_SOCKET, SO_SNDBUF, &(int){(int)sizes->send_buffer_bytes / 2}, sizeof(int));
    setsockopt(fd, SOL_SOCKET, SO_RCVBUF, &(int){(int)sizes->receive_buffer_bytes / 2},
               sizeof(int));
    /* On loopback one segment can fill a small send buffer. A client delays its acknowledgement of
     * a lone segment by 40 ms, so the segments are made small enough for the buffer to hold
     * several. */
    if (sizes->send_buffer_bytes < SMALL_BUFFER_BYTES)
        setsockopt(fd, IPPROTO_TCP, TCP_MAXSEG, &(int){SMALL_SEGMENT_BYTES}, sizeof(int));
}

/* Returns a listening socket, or -1 with errno set. */
static int listen_on(const char *host, uint64_t port, const sizing *sizes)
{
    struct addrinfo *address = resolve(host, port);
    int fd = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd >= 0) {
        setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
        fix_buffers(fd, sizes);
        if (address->ai_family == AF_INET6) /* A socket on "::" then takes IPv4 as well. */
            setsockopt(fd, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
        if (bind(fd, address->ai_addr, address->ai_addrlen) != 0 || listen(fd, SOMAXCONN) != 0) {
            close(fd);
            fd = -1;
        }
    }
    freeaddrinfo(address);
    return fd;
}

int listener_open(const config *settings, const sizing *sizes, char *url, size_t url_size)
{
    const char *host = strcmp(settings->bind, "*") == 0 ? "::" : settings->bind;
    int fd = listen_on(host, settings->port, sizes);
    if (fd < 0 && errno != EADDRINUSE && strcmp(host, "::") == 0) {
        host = "0.0.0.0"; /* The machine may have no IPv6. */
        fd = listen_on(host, settings->port, sizes);
    }
    if (fd < 0)
        quit(EXIT_FAILURE, "cannot listen on %s port %u: %s", host, (unsigned)settings->port,
             strerror(errno));

    /* With --port 0 the kernel has chosen the port, so the socket is asked for it. */
    struct sockaddr_storage address;
    socklen_t length = sizeof address;
    char port[NI_MAXSERV] = "";
    getsockname(fd, (struct sockaddr *)&address, &length);
    getnameinfo((struct sockaddr *)&address, length, NULL, 0, port, sizeof port, NI_NUMERICSERV);
    append(url, url_size, strchr(host, ':') ? "http://[%s]:%s" : "http://%s:%s", host, port);
    return fd;
}

bool listener_is_healthy(const config *settings)
{
    static const char request[] = "GET /healthz HTTP/1.0\r\n\r\n";
    static const char healthy[] = "HTTP/1.1 200";
    static const char *const wildcards[] = {"*", "::", "0.0.0.0", NULL};
    const bool is_wildcard = slice_find(slice_of(settings->bind), wildcards) >= 0;
    struct addrinfo *address = resolve(is_wildcard ? "127.0.0.1" : settings->bind, settings->port);

    /* Whichever step fails, the answer stays empty. */
    char answer[sizeof healthy] = "";
    const struct timeval timeout = {.tv_sec = HEALTH_TIMEOUT_SECONDS};
    int fd = socket(address->ai_family, SOCK_STREAM, 0);
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    if (connect(fd, address->ai_addr, address->ai_addrlen) == 0 &&
        send(fd, request, strlen(request), MSG_NOSIGNAL) > 0)
        recv(fd, answer, strlen(healthy), MSG_WAITALL);
    close(fd);
    freeaddrinfo(address);
    return strcmp(answer, healthy) == 0;
}
