/* Single requests to the real server: deadlines, memory, and bodies of awkward shapes. */
#include "bench/bench.h"

enum { MAX_BODY = 8 << 20 };

static void report_request(const char *target, double deadline)
{
    server s = server_start("--workers 1");
    client c = client_open(s.port);
    double start = seconds_now();
    require(get(&c, "%s", target) == 200);
    double taken = seconds_now() - start;
    printf("| `%s` | %.0f | ", target, 1000 * taken);
    if (deadline)
        printf("%.1f", 1000 * (taken - deadline));
    printf(" | %.1f |\n", process_megabytes(&s.process, "VmHWM"));
    client_close(&c);
    require(server_stop(&s) == 0);
}

/* A deadline waits for the task under way, so the longest task bounds how late it can be. */
static void report_longest_task(unsigned n, uint32_t every)
{
    nq_count *count = start_count(&(nq_problem){.n = n}, NQ_COUNT_AUTO, (nq_shard){0, every}, NULL);
    double longest = 0, before = seconds_now();
    while (nq_count_step(count, workspace_at(0), 1) == NQ_PAUSED) {
        double now = seconds_now();
        longest = now - before > longest ? now - before : longest;
        before = now;
    }
    nq_count_free(count);
    printf("The longest of one task in %u at n = %u took %.1f ms.\n", every, n, 1000 * longest);
}

void bench_service(void)
{
    puts("\n| Request, on one worker | Time (ms) | Past the deadline (ms) | Server's peak (MB) "
         "|\n|---|--:|--:|--:|");
    report_request("/healthz", 0);
    report_request("/solve?n=14&limit=all", 0);
    report_request("/solve?n=27&limit=1&queens=26:0,25:2", 0);
    report_request("/trace?n=10&limit=50000", 0);
    report_request("/count?n=27&timeout_ms=100", 0.1);
    report_request("/count?n=27&timeout_ms=100&queens=13:13", 0.1);
    report_request("/count?n=22&timeout_ms=5000", 5);
    puts("");
    report_longest_task(20, 17);
    report_longest_task(22, 499);

    server s = server_start("");
    client gone = client_open(s.port);
    send_get(&gone, "/count?n=24&timeout_ms=30000");
    pause_ms(500);
    require(server_metric(&s, "workers_busy") > 0);
    double start = seconds_now();
    client_close(&gone);
    server_await_metric(&s, "stops_total{reason=\"cancelled\"}", 1);
    require(server_metric(&s, "workers_busy") == 0);
    printf("The workers were idle %.1f ms after a count's client hung up.\n",
           1000 * (seconds_now() - start));
    require(server_stop(&s) == 0);
}

/* Posts a body to a new server, and probes /healthz until the answer comes. */
static void report_body(const char *name, const char *target, const char *body, size_t length,
                        int expected)
{
    server s = server_start("--workers 1");
    client c = client_open(s.port), probe = client_open(s.port);
    double start = seconds_now(), slowest_probe = 0;
    send_text(&c, "POST %s HTTP/1.1\r\nHost: test\r\nContent-Length: %zu\r\n\r\n", target, length);
    send_bytes(&c, body, length);
    do {
        double asked = seconds_now();
        require(get(&probe, "/healthz") == 200);
        slowest_probe =
            seconds_now() - asked > slowest_probe ? seconds_now() - asked : slowest_probe;
        pause_ms(1);
    } while (!has_answer(&c));
    require(receive(&c) == expected);
    printf("| %s | %.1f | %d | %.0f | %.1f | %.0f |\n", name, (double)length / 1e6, c.status,
           1000 * (seconds_now() - start), 1000 * slowest_probe,
           process_megabytes(&s.process, "VmHWM"));
    client_close(&c);
    client_close(&probe);
    require(server_stop(&s) == 0);
}

void bench_grade(void)
{
    static char body[MAX_BODY + 1];
    server s = server_start("");
    client c = client_open(s.port);
    require(get(&c, "/solve?n=12") == 200);
    char *all = strdup(c.body);
    require(post(&c, "/grade?n=12", all) == 200 && strcmp(member(&c, "correct"), "true") == 0);
    client_close(&c);
    require(server_stop(&s) == 0);

    puts("\n| Body for /grade?n=12 | MB | Status | Time (ms) | Slowest /healthz (ms) | Server's "
         "peak (MB) |\n"
         "|---|--:|--:|--:|--:|--:|");
    report_body("All boards", "/grade?n=12", all, strlen(all), 200);
    report_body("All boards, three times", "/grade?n=12", body, repeat(body, "", all, MAX_BODY),
                400);
    char *wrapped = text_of("{\"boards\":%s}", all);
    report_body("All boards, in a JSON object", "/grade?n=12", wrapped, strlen(wrapped), 200);
    free(wrapped);
    free(all);
    s = server_start("");
    c = client_open(s.port);
    require(get(&c, "/random?n=1000000&format=columns&seed=1") == 200 && server_stop(&s) == 0);
    report_body("A million queens, with `expect=one`", "/grade?n=1000000&expect=one", c.body,
                c.length, 200);
    report_body("The same to `/validate`, with no `n`", "/validate", c.body, c.length, 200);
    client_close(&c);
    static const struct {
        const char *name, *start, *piece;
        int status;
    } shapes[] = {{"`[0,0,0,…`", "[", "0,", 400},
                  {"`[[[[…`", "", "[", 400},
                  {"`]]]]…` after `[`", "[", "]", 400},
                  {"`QQQQ…`", "", "Q", 400},
                  {"A `Q` a line", "", "Q\n", 400},
                  {"`[1][1]…`", "", "[1]", 400},
                  {"`a:a:a:…`", "", "a:", 200},
                  {"Statements", "", "The total is 7.\n", 200},
                  {"Boards and remarks", "", "Look 1\n0 2 4 7 9 11 5 10 1 6 8 3\n", 200},
                  {"Empty lines", "Q", "\n", 400},
                  {"`{\"boards\":[0,0,…`", "{\"boards\":[", "0,", 413}};
    /* A quarter of the length first: the time should grow no faster than that. */
    for (size_t i = 0; i < LENGTH(shapes); i++)
        for (size_t length = MAX_BODY / 4; length <= MAX_BODY; length *= 4)
            report_body(shapes[i].name, "/grade?n=12&timeout_ms=30000", body,
                        repeat(body, shapes[i].start, shapes[i].piece, length), shapes[i].status);
}
