#include "support/client.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

server server_start_with(const char *environment, const char *flags)
{
    char *command = text_of("%s exec nqueens --port 0 --log off %s", environment, flags);
    server s = {process_start(command), 0};
    free(command);
    char line[512] = "";
    if (!fgets(line, sizeof line, s.process.err) || !strstr(line, "serves")) {
        (void)fprintf(stderr, "the server did not start: %s\n", line);
        abort();
    }
    s.port = (int)strtol(strrchr(line, ':') + 1, NULL, 10);
    return s;
}

server server_start(const char *flags)
{
    return server_start_with("", flags);
}

int server_stop(server *s)
{
    kill(s->process.pid, SIGTERM);
    return process_wait(&s->process);
}

double server_metric(const server *s, const char *name)
{
    client c = client_open(s->port);
    char *start = text_of("\nnqueens_%s ", name);
    const char *line = get(&c, "/metrics") == 200 ? strstr(c.body, start) : NULL;
    double value = line ? strtod(line + strlen(start), NULL) : -1;
    free(start);
    client_close(&c);
    return value;
}

void server_await_metric(const server *s, const char *name, double value)
{
    for (int tries = 0; server_metric(s, name) != value; tries++) {
        if (tries == 20000) {
            (void)fprintf(stderr, "%s stays at %g, not %g\n", name, server_metric(s, name), value);
            abort();
        }
        pause_ms(1);
    }
}

client client_open(int port)
{
    client c = {.socket = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    struct sockaddr_in address = {AF_INET, htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    setsockopt(c.socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (connect(c.socket, (struct sockaddr *)&address, sizeof address) != 0)
        shutdown(c.socket, SHUT_RDWR); /* Every request on it then fails. */
    return c;
}

static void forget_answer(client *c)
{
    free(c->body);
    cJSON_Delete(c->json);
    c->body = NULL;
    c->json = NULL;
    c->status = 0;
    c->head[0] = '\0';
    c->length = 0;
}

void client_close(client *c)
{
    forget_answer(c);
    close(c->socket);
}

bool send_bytes(client *c, const char *bytes, size_t length)
{
    return send(c->socket, bytes, length, MSG_NOSIGNAL) == (ssize_t)length;
}

bool send_text(client *c, const char *format, ...)
{
    char text[40000];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return send_bytes(c, text, strlen(text));
}

bool send_get(client *c, const char *target)
{
    return send_text(c, "GET %s HTTP/1.1\r\nHost: test\r\n\r\n", target);
}

int receive_head(client *c)
{
    forget_answer(c);
    for (size_t used = 0; used < 4 || memcmp(c->head + used - 4, "\r\n\r\n", 4) != 0;) {
        ssize_t seen = recv(c->socket, c->head + used, sizeof c->head - 1 - used, MSG_PEEK);
        if (seen <= 0)
            return 0;
        const char *end = memmem(c->head, used + seen, "\r\n\r\n", 4);
        used += recv(c->socket, c->head + used, end ? end + 4 - c->head - used : (size_t)seen, 0);
        c->head[used] = '\0';
    }
    return c->status = (int)strtol(c->head + strlen("HTTP/1.1"), NULL, 10);
}

int receive(client *c)
{
    receive_head(c);
    c->length = c->status == 304 ? 0 : strtoull(header(c, "Content-Length"), NULL, 10);
    c->body = calloc(c->length + 1, 1);
    if (c->length && recv(c->socket, c->body, c->length, MSG_WAITALL) != (ssize_t)c->length)
        c->status = 0;
    return c->status;
}

bool has_answer(const client *c)
{
    return poll(&(struct pollfd){c->socket, POLLIN, 0}, 1, 0) > 0;
}

int get(client *c, const char *target_format, ...)
{
    char target[36000];
    va_list arguments;
    va_start(arguments, target_format);
    (void)vsnprintf(target, sizeof target, target_format, arguments);
    va_end(arguments);
    send_get(c, target);
    return receive(c);
}

int post_bytes(client *c, const char *target, const char *body, size_t length)
{
    send_text(c, "POST %s HTTP/1.1\r\nHost: test\r\nContent-Length: %zu\r\n\r\n", target, length);
    send_bytes(c, body, length);
    return receive(c);
}

int post(client *c, const char *target, const char *body)
{
    return post_bytes(c, target, body, strlen(body));
}

int get_gzipped(client *c, const char *target)
{
    send_text(c, "GET %s HTTP/1.1\r\nHost: test\r\nAccept-Encoding: gzip\r\n\r\n", target);
    return receive(c);
}

bool gunzip(client *c)
{
    /* The files are not closed on exec, so the shell finds them under /dev/fd. */
    const int packed = memfd_create("packed", 0), plain = memfd_create("plain", 0);
    char complaint[256];
    bool is_valid = write(packed, c->body, c->length) == (ssize_t)c->length &&
                    process_run(complaint, sizeof complaint, "gzip -d </dev/fd/%d >/dev/fd/%d",
                                packed, plain) == 0;
    free(c->body);
    c->length = (size_t)lseek(plain, 0, SEEK_END);
    c->body = calloc(c->length + 1, 1);
    is_valid = is_valid && pread(plain, c->body, c->length, 0) == (ssize_t)c->length;
    close(packed);
    close(plain);
    return is_valid;
}

const char *header(const client *c, const char *name)
{
    static _Thread_local char value[4096];
    (void)snprintf(value, sizeof value, "\r\n%s: ", name);
    const char *found = strcasestr(c->head, value), *start = found ? found + strlen(value) : "";
    (void)snprintf(value, sizeof value, "%.*s", (int)strcspn(start, "\r"), start);
    return value;
}

const char *member(client *c, const char *name)
{
    static _Thread_local char value[8192];
    if (!c->json)
        c->json = cJSON_Parse(c->body);
    cJSON *item = cJSON_GetObjectItemCaseSensitive(c->json, name);
    if (cJSON_IsString(item))
        return item->valuestring;
    return item && cJSON_PrintPreallocated(item, value, sizeof value, false) ? value : "";
}

void add_columns(const client *c, boards *list)
{
    uint16_t columns[NQ_MAX_N];
    unsigned row = 0;
    for (const char *at = c->body; *(at += strspn(at, "[],\n"));) {
        for (columns[row] = 0; *at >= '0' && *at <= '9'; at++)
            columns[row] = columns[row] * 10 + (*at - '0');
        if (*at != ',' && *at != ']')
            abort();
        if (++row == list->n) {
            boards_add(list, columns);
            row = 0;
        }
    }
}
