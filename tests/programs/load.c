/* Busy workers, rude clients and tight memory. These check what happens, and in what order; how
 * fast is for the benchmark. */
#include <arpa/inet.h>
#include <signal.h>
#include <sys/wait.h>

#include "programs/fixture.h"

static client *open_many(const server *s, size_t count, const char *text)
{
    client *many = calloc(count, sizeof *many);
    for (size_t i = 0; i < count; i++) {
        many[i] = client_open(s->port);
        send_text(&many[i], "%s", text);
    }
    return many;
}

static void close_many(client *many, size_t count)
{
    for (size_t i = 0; i < count; i++)
        client_close(&many[i]);
    free(many);
}

/* Stops the server until SIGCONT. It then finds all that was sent meanwhile at once, however long
 * the test took to send it. */
static void freeze(const server *s)
{
    int status;
    kill(s->process.pid, SIGSTOP);
    waitpid(s->process.pid, &status, WUNTRACED);
}

#define GET(target) "GET " target " HTTP/1.1\r\nHost: test\r\n\r\n"
#define ENDLESS_COUNT GET("/count?n=24" LONG)

SERVER_TEST(light_requests_overtake_heavy_ones_and_hanging_up_stops_the_work, "--workers 2")
{
    client *heavy = open_many(s, 6, ENDLESS_COUNT);
    server_await_metric(s, "workers_busy", 2);
    expect_ok(c, get(c, "/healthz"));
    expect_ok(c, get(c, "/solve?n=8"));
    expect_ok(c, get(c, "/solve?n=13" LONG));
    for (size_t i = 0; i < 6; i++)
        ck_assert(!has_answer(&heavy[i]));
    close_many(heavy, 6);
    server_await_metric(s, "stops_total{reason=\"cancelled\"}", 6);
    ck_assert(server_metric(s, "workers_busy") == 0 && server_metric(s, "queue_depth") == 0);
}

SERVER_TEST(heavy_work_past_the_bound_is_shed, "--workers 1 --max-heavy 2")
{
    client *heavy = open_many(s, 5, ENDLESS_COUNT);
    server_await_metric(s, "stops_total{reason=\"overloaded\"}", 3);
    int shed = 0;
    for (client *h = heavy; h < heavy + 5; h++) {
        if (has_answer(h)) {
            expect_error(h, receive(h), 503, "overloaded");
            ck_assert_str_eq(header(h, "Retry-After"), "1");
            ck_assert_str_ne(member(h, "cursor"), "");
            shed++;
        }
    }
    ck_assert_int_eq(shed, 3);
    expect_ok(c, get(c, "/validate?board=1302"));
    close_many(heavy, 5);
}

SERVER_TEST(the_longest_search_makes_room_and_keeps_its_work, "--workers 1 --max-heavy 1")
{
    static const char *const searches[] = {"/count?n=24", "/heatmap?n=20",
                                           "/solve?n=24&offset=1000000000000"};
    for (size_t i = 0; i < LENGTH(searches); i++) {
        /* Whichever search becomes heavy first is stopped, and the other then has the place. */
        client pair[] = {client_open(s->port), client_open(s->port)};
        for (size_t k = 0; k < LENGTH(pair); k++)
            send_text(&pair[k], GET("%s" LONG), searches[i]);
        while (!has_answer(&pair[0]) && !has_answer(&pair[1]))
            pause_ms(1);
        client *holder = has_answer(&pair[0]) ? &pair[1] : &pair[0];

        client *newcomer = open_many(s, 1, ENDLESS_COUNT);
        expect_error(holder, receive(holder), 503, "overloaded");
        ck_assert_str_ne(member(holder, "cursor"), "");
        ck_assert(!has_answer(newcomer));
        close_many(newcomer, 1);
        server_await_metric(s, "stops_total{reason=\"cancelled\"}", (double)i + 1);
        for (size_t k = 0; k < LENGTH(pair); k++)
            client_close(&pair[k]);
    }
}

SERVER_TEST(bursts_of_128_and_256_are_all_answered, PATIENT "--workers 1")
{
    for (size_t count = 128; count <= 256; count *= 2) {
        client *burst = open_many(s, count, "");
        server_await_metric(s, "connections", (double)count + 2);
        freeze(s);
        for (size_t i = 0; i < count; i++)
            send_get(&burst[i], "/solve?n=4");
        kill(s->process.pid, SIGCONT);
        for (size_t i = 0; i < count; i++)
            expect_ok(&burst[i], receive(&burst[i]));
        close_many(burst, count);
    }
}

SERVER_TEST(idle_slow_and_deaf_clients_are_closed, "--client-timeout-ms 300")
{
    static const char *const openings[] = {
        "", "GET /solve?n=4 HTT",
        "POST /grade?n=4 HTTP/1.1\r\nHost: test\r\nContent-Length: 99999\r\n\r\n",
        GET("/solve?n=13&limit=all" LONG)};
    client *rude[LENGTH(openings)];
    freeze(s);
    for (size_t i = 0; i < LENGTH(openings); i++)
        rude[i] = open_many(s, 5, openings[i]);
    kill(s->process.pid, SIGCONT);
    for (size_t trickled = 1; trickled <= 2; trickled++)
        while (send_text(rude[trickled], "x"))
            pause_ms(20);
    server_await_metric(s, "stops_total{reason=\"cancelled\"}", 10);
    server_await_metric(s, "connections", 1);
    server_await_metric(s, "memory_used_bytes", 0);
    ck_assert_int_eq(receive(rude[3]), 0); /* A cut answer falls short of its Content-Length. */
    for (size_t i = 0; i < LENGTH(openings); i++)
        close_many(rude[i], 5);
}

SERVER_TEST(a_client_that_leaves_in_mid_request_is_freed_without_a_timeout, PATIENT)
{
    static const char *const openings[] = {
        "GET /solve?n=4 HTT",
        "POST /grade?n=4 HTTP/1.1\r\nHost: test\r\nContent-Length: 99999\r\n\r\n1 3 0 2"};
    freeze(s); /* The server then finds the bytes and the end of the connection together. */
    for (size_t i = 0; i < LENGTH(openings); i++)
        close_many(open_many(s, 5, openings[i]), 5);
    kill(s->process.pid, SIGCONT);
    server_await_metric(s, "stops_total{reason=\"cancelled\"}", 5);
    server_await_metric(s, "connections", 2);
    server_await_metric(s, "memory_used_bytes", 0);
}

SERVER_TEST(an_unread_last_answer_counts_as_a_connection_until_it_is_read, PATIENT)
{
    /* The answer fits in the server's send buffer, but not in this client's receive buffer. */
    client slow = {.socket = socket(AF_INET, SOCK_STREAM, 0)};
    setsockopt(slow.socket, SOL_SOCKET, SO_RCVBUF, &(int){2048}, sizeof(int));
    struct sockaddr_in address = {AF_INET, htons(s->port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    ck_assert(connect(slow.socket, (struct sockaddr *)&address, sizeof address) == 0);
    send_text(&slow, "GET /solve?n=10&limit=100 HTTP/1.0\r\n\r\n");
    server_await_metric(s, "stops_total{reason=\"limit\"}", 1);
    /* The three are `c`, `slow` and the one that asks. The loop looks at them every 100 ms. */
    for (int i = 0; i < 5; i++) {
        pause_ms(50);
        ck_assert(server_metric(s, "connections") >= 3);
    }
    expect_ok(&slow, receive(&slow));
    server_await_metric(s, "connections", 2);
    client_close(&slow);
}

SERVER_TEST(a_long_search_does_not_count_against_its_client, "--client-timeout-ms 200")
{
    freeze(s);
    client *patient = open_many(s, 1, GET("/count?n=24&timeout_ms=700"));
    kill(s->process.pid, SIGCONT);
    expect_ok(patient, receive(patient));
    close_many(patient, 1);
}

SERVER_TEST(idle_connections_cannot_lock_others_out, PATIENT "--workers 1 --max-connections 20")
{
    client *idle = open_many(s, 300, ""), *late = open_many(s, 1, GET("/solve?n=4"));
    expect_ok(late, receive(late));
    ck_assert_int_eq(receive(&idle[0]), 0);
    close_many(idle, 300);
    close_many(late, 1);
}

SERVER_TEST(searches_cannot_hold_every_connection, PATIENT "--max-connections 16 --max-heavy 99")
{
    client *searches[30];
    for (size_t i = 0; i < LENGTH(searches); i++) {
        searches[i] = open_many(s, 1, ENDLESS_COUNT);
        client *probe = open_many(s, 1, GET("/healthz"));
        expect_ok(probe, receive(probe));
        close_many(probe, 1);
    }
    client *last = searches[LENGTH(searches) - 1];
    expect_error(last, receive(last), 503, "overloaded");
    for (size_t i = 0; i < LENGTH(searches); i++)
        close_many(searches[i], 1);
}

SERVER_TEST(a_full_budget_refuses_large_answers_and_keeps_small_ones_going, PATIENT "--memory-mb 4")
{
    client *hoarder = open_many(s, 1, GET("/solve?n=100&limit=1000000" LONG));
    ck_assert_int_eq(receive_head(hoarder), 200);
    ck_assert_str_eq(header(hoarder, "Solve-Status"), "limit");
    expect_error(c, get(c, "/solve?n=13&limit=all" LONG), 503, "overloaded");
    expect_ok(c, get(c, "/solve?n=8"));
    close_many(hoarder, 1);
    server_await_metric(s, "memory_used_bytes", 0);
    expect_ok(c, get(c, "/solve?n=13&limit=all" LONG));
    expect_error(c, get(c, "/solve?n=14&limit=all" LONG), 422, "too_many_boards");
}

/* A sanitizer's own memory would swamp what this test measures. */
#ifndef SANITIZED
/* Returns the most memory that the server has ever had resident, as the kernel counts it. */
static long peak_resident_bytes(const server *s)
{
    char line[64];
    process_run(line, sizeof line, "grep VmHWM: /proc/%d/status", (int)s->process.pid);
    return strtol(line + strlen("VmHWM:"), NULL, 10) << 10;
}

/* Without a budget, the server would hold 48 unread answers of 1.9 MB and 48 unfinished bodies of
 * 2 MiB. */
SERVER_TEST(the_kernel_sees_the_server_stay_within_its_budget, PATIENT "--workers 1 --memory-mb 16")
{
    enum { CLIENTS = 48, BUDGET = 16 << 20, BODY_BYTES = 2 << 20 };
    /* This is for the connections, the worker and everything else. */
    enum { BESIDE_THE_BUDGET = CLIENTS * (32 << 10) + 8000000 + 10000000 };
    client *readers = open_many(s, CLIENTS, "");
    for (size_t i = 0; i < CLIENTS; i++) {
        send_get(&readers[i], "/solve?n=13&limit=all" LONG);
        receive_head(&readers[i]);
    }
    close_many(readers, CLIENTS);

    static char body[BODY_BYTES];
    client *senders = open_many(
        s, CLIENTS, "POST /grade?n=4 HTTP/1.1\r\nHost: test\r\nContent-Length: 8000000\r\n\r\n");
    for (size_t i = 0; i < CLIENTS; i++)
        ck_assert(send_bytes(&senders[i], body, sizeof body));
    close_many(senders, CLIENTS);

    long peak = peak_resident_bytes(s);
    ck_assert_int_gt(peak, BUDGET / 2);
    ck_assert_int_le(peak, BUDGET + BESIDE_THE_BUDGET);
}
#endif

SERVER_TEST(work_that_the_budget_could_never_hold_names_the_budget, "--memory-mb 4")
{
    expect_ok(c, get(c, "/trace?n=8" LONG));
    expect_error(c, get(c, "/random?n=1000000&format=columns" LONG), 422, "over_budget");
    ck_assert(strstr(member(c, "detail"), "--memory-mb"));
    static char crowded[100 * 101 + 1];
    for (size_t i = 0; i + 1 < sizeof crowded; i++)
        crowded[i] = i % 101 == 100 ? '\n' : 'Q';
    expect_error(c, post(c, "/validate?n=100" LONG, crowded), 422, "over_budget");
    server_await_metric(s, "memory_used_bytes", 0);
}
