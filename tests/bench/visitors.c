#include <sys/socket.h>

#include "bench/bench.h"

void send_uncached(client *c, const char *target, const char *coding)
{
    send_text(c,
              "POST %s HTTP/1.1\r\nHost: test\r\nAccept-Encoding: %s\r\nContent-Length: 0\r\n\r\n",
              target, coding);
}

int ask_uncached(client *c, const char *target)
{
    send_uncached(c, target, "identity");
    return receive(c);
}

void discard_body(client *c)
{
    for (size_t left = strtoull(header(c, "Content-Length"), NULL, 10); left;) {
        ssize_t got = recv(c->socket, NULL, left, MSG_TRUNC);
        require(got > 0);
        left -= (size_t)got;
    }
}

visitor *start_visitors(const server *s, size_t count, double seconds, void *(*visit)(void *),
                        const void *with)
{
    visitor *all = calloc(count, sizeof *all);
    for (unsigned i = 0; i < count; i++) {
        all[i] =
            (visitor){.port = s->port, .index = i, .until = seconds_now() + seconds, .with = with};
        require(pthread_create(&all[i].thread, NULL, visit, &all[i]) == 0);
    }
    return all;
}

visitor join_visitors(visitor *all, size_t count)
{
    visitor sum = {0};
    for (size_t i = 0; i < count; i++) {
        pthread_join(all[i].thread, NULL);
        sum.answered += all[i].answered;
        sum.refused += all[i].refused;
        sum.latest = all[i].latest > sum.latest ? all[i].latest : sum.latest;
    }
    free(all);
    return sum;
}

size_t repeat(char *body, const char *start, const char *piece, size_t length)
{
    char *at = stpcpy(body, start);
    while (at + strlen(piece) <= body + length)
        at = stpcpy(at, piece);
    return (size_t)(at - body);
}
