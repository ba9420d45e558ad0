/* What clients cost each other: hard searches that crowd the workers, and the largest bodies. */
#include "bench/bench.h"

enum { MAX_BODY = 8 << 20 };

/* Asks for one board, and follows cursors and Retry-After until it has it. */
static void *persist(void *context)
{
    visitor *v = context;
    client c = client_open(v->port);
    char cursor[NQ_CURSOR_SIZE] = "";
    for (;;) {
        char *target = text_of("/solve?n=27&limit=1&blocked=%s&cursor=%s", (char *)v->with, cursor);
        ask_uncached(&c, target);
        free(target);
        if (c.status == 200)
            break;
        require((c.status == 422 || c.status == 503) && seconds_now() < v->until);
        if (*member(&c, "cursor"))
            (void)snprintf(cursor, sizeof cursor, "%s", member(&c, "cursor"));
        v->refused++;
        pause_ms(1000 * strtoul(header(&c, "Retry-After"), NULL, 10));
    }
    require(strcmp(header(&c, "Solve-Count"), "1") == 0);
    client_close(&c);
    return NULL;
}

void bench_sharing(void)
{
    enum { CLIENTS = 16, WORKERS = 2 };
    char band[1024], *out = band;
    for (int square = 0; square < 27 * 27; square++)
        if (abs(square / 27 - square % 27) < 3)
            out += sprintf(out, "%d:%d,", square / 27, square % 27);
    server s = server_start("--workers 2");
    double start = seconds_now();
    for (int i = 0; i < CLIENTS / WORKERS; i++)
        join_visitors(start_visitors(&s, WORKERS, 120, persist, band), WORKERS);
    double in_turn = seconds_now() - start;
    visitor sum = join_visitors(start_visitors(&s, CLIENTS, 120, persist, band), CLIENTS);
    double together = seconds_now() - start - in_turn;
    printf("\n16 hard searches took %.1f s two at a time, and %.1f s (%.2f×) all at once, with %zu "
           "refusals.\n",
           in_turn, together, together / in_turn, sum.refused);
    require(server_stop(&s) == 0);
}

typedef struct {
    const char *name, *target, *start, *piece, *end;
    size_t length; /* Before `end`. */
} shape;

static char body[MAX_BODY + 1];

static void *send_bodies(void *context)
{
    visitor *v = context;
    client c = client_open(v->port);
    for (size_t length = strlen(body); seconds_now() < v->until; v->answered++)
        require(post_bytes(&c, v->with, body, length) && c.status != 500);
    client_close(&c);
    return NULL;
}

static void probe_beside(const shape *form)
{
    enum { SENDERS = 10, SECONDS = 4, MOST = 4000 };
    static const char *const light[] = {"/validate?board=13042", "/solve?n=30&limit=1"};
    static double times[LENGTH(light)][MOST];
    (void)stpcpy(body + repeat(body, form->start, form->piece, form->length), form->end);
    server s = server_start("--workers 2");
    client c = client_open(s.port);
    visitor *senders = start_visitors(&s, SENDERS, SECONDS, send_bodies, form->target);
    size_t count = 0;
    for (; seconds_now() < senders->until && count < MOST; count++) {
        for (size_t i = 0; i < LENGTH(light); i++) {
            pause_ms(1);
            double start = seconds_now();
            require(ask_uncached(&c, light[i]) == 200);
            times[i][count] = 1000 * (seconds_now() - start);
        }
    }
    printf("| %s | %zu | %.1f | %.1f |\n", form->name, join_visitors(senders, SENDERS).answered,
           quantile(times[0], count, 0.99), quantile(times[1], count, 0.99));
    client_close(&c);
    require(server_stop(&s) == 0);
}

void bench_bodies(void)
{
    enum { FULL = MAX_BODY - 8 };
    static const shape shapes[] = {
        {"A million blocked squares, as a form", "/solve?n=1000&limit=1", "blocked=", "999:998,",
         "", 8000008},
        {"The same, in a JSON string", "/validate?n=1000&board=[]", "{\"blocked\":\"", "999:998,",
         "\"}", 8000012},
        {"240,000 JSON numbers", "/grade?n=12", "{\"boards\":[",
         "1.234567890123456789012345678901,", "0]}", 7920000},
        {"A JSON string of escapes", "/grade?n=12", "{\"boards\":\"", "\\u265b", "\"}", FULL},
        {"One word", "/grade?n=12", "", "Q", "", FULL},
        {"One `Q` a line", "/grade?n=12", "", "Q\n", "", FULL},
        {"`[0,0,0,…`", "/validate", "[", "0,", "", FULL},
        {"Spaces", "/solve?n=4", "", " ", "", FULL},
        {"`n=4&n=4&…`", "/solve", "", "n=4&", "", FULL},
    };
    puts("\n| Ten clients keep sending | Answered | p99 of a small `/validate` (ms) | Of a "
         "`/solve` on a worker (ms) |\n|---|--:|--:|--:|");
    for (size_t i = 0; i < LENGTH(shapes); i++)
        probe_beside(&shapes[i]);
}
