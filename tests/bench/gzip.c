/* What compression saves, what it costs, and whether it keeps other clients waiting. */
#include "bench/bench.h"

#define ALL_BOARDS "/solve?n=%u&limit=all&timeout_ms=30000"

typedef struct {
    client *connection;
    const char *coding;
    size_t length; /* The body must have this length. */
} download;

/* Returns the length of the compressed list, after checking that it holds the plain list. */
static size_t report_size(client *c, unsigned n, size_t *plain_length)
{
    char *target = text_of(ALL_BOARDS, n);
    require(get(c, "%s", target) == 200);
    char *plain = strdup(c->body);
    *plain_length = c->length;
    require(get_gzipped(c, target) == 200);
    const size_t packed_length = c->length;
    require(gunzip(c) && strcmp(c->body, plain) == 0);
    printf("| %u | %zu | %zu | %.2f× |\n", n, *plain_length, packed_length,
           (double)*plain_length / (double)packed_length);
    free(plain);
    free(target);
    return packed_length;
}

static void fetch(const contender *self)
{
    const download *d = self->with;
    char *target = text_of(ALL_BOARDS, self->n);
    send_uncached(d->connection, target, d->coding);
    require(receive_head(d->connection) == 200);
    require(strtoull(header(d->connection, "Content-Length"), NULL, 10) == d->length);
    discard_body(d->connection);
    free(target);
}

static void *fetch_large_lists(void *context)
{
    visitor *v = context;
    client c = client_open(v->port);
    char *target = text_of(ALL_BOARDS, 12 + v->index % 3);
    while (seconds_now() < v->until) {
        send_uncached(&c, target, "gzip");
        require(receive_head(&c) == 200 || c.status == 503);
        if (strcmp(header(&c, "Content-Encoding"), "gzip") == 0)
            v->answered++;
        else
            v->refused++;
        discard_body(&c);
    }
    free(target);
    client_close(&c);
    return NULL;
}

static void probe_beside_large_lists(const server *s, client *c)
{
    enum { CLIENTS = 24, SECONDS = 10, MAX_PROBES = 5000 };
    static double times[MAX_PROBES];
    visitor *others = start_visitors(s, CLIENTS, SECONDS, fetch_large_lists, NULL);
    size_t count = 0;
    for (; seconds_now() < others->until && count < MAX_PROBES; count++) {
        pause_ms(2);
        const double start = seconds_now();
        send_uncached(c, "/solve?n=8", "gzip");
        require(receive(c) == 200);
        times[count] = 1000 * (seconds_now() - start);
    }
    const visitor sum = join_visitors(others, CLIENTS);
    printf("\nBeside %d clients that fetch all of n = 12 to 14 in gzip, an uncached `/solve?n=8` "
           "took %.2f ms at the median, %.1f ms at p99 and %.1f ms at most.\n"
           "Those clients got %zu compressed lists, and %zu plain lists or refusals.\n",
           CLIENTS, quantile(times, count, 0.5), quantile(times, count, 0.99),
           quantile(times, count, 1), sum.answered, sum.refused);
}

void bench_gzip(void)
{
    enum { LARGE_N = 14, ROUNDS = 15 };
    server s = server_start("");
    client c = client_open(s.port);
    download plain = {&c, "identity", 0}, packed = {&c, "gzip", 0};
    puts("\n| All boards of n | Plain (bytes) | gzip (bytes) | Smaller |\n|--:|--:|--:|--:|");
    for (unsigned n = 8; n <= LARGE_N; n += 2)
        packed.length = report_size(&c, n, &plain.length);

    const contender codings[] = {{"Plain", fetch, LARGE_N, &plain},
                                 {"gzip", fetch, LARGE_N, &packed}};
    race("An uncached `/solve`", codings, LENGTH(codings), ROUNDS);
    probe_beside_large_lists(&s, &c);
    client_close(&c);
    require(server_stop(&s) == 0);
}
