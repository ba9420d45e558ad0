/* The cache of answers: what it keeps, what it never keeps, and how it gives way. */
#include "programs/fixture.h"

static int get_as(client *c, const char *target, bool accepts_gzip)
{
    return accepts_gzip ? get_gzipped(c, target) : get(c, "%s", target);
}

static bool comes_from_cache(const server *s, client *c, const char *target, bool accepts_gzip)
{
    const double hits = server_metric(s, "cache_hits_total");
    expect_ok(c, get_as(c, target, accepts_gzip));
    return server_metric(s, "cache_hits_total") > hits;
}

/* Overwrites the value of a header that differs from one answer to the next. */
static void blank_out(client *c, const char *name)
{
    char *line = strstr(c->head, name);
    ck_assert(line);
    memset(line, '-', strcspn(line, "\r"));
}

static void expect_same_answer(client *a, client *b, const char *target)
{
    client *both[] = {a, b};
    for (size_t i = 0; i < LENGTH(both); i++) {
        blank_out(both[i], "Date: ");
        blank_out(both[i], "X-Request-Id: ");
    }
    ck_assert_str_eq(a->head, b->head);
    ck_assert_msg(memcmp(a->body, b->body, a->length) == 0, "%s", target);
}

static const char *const repeatable[] = {
    "/solve?n=8" LONG,
    "/solve?n=3" LONG,
    "/solve?n=13&limit=20" LONG, /* This answer has a cursor and a Link. */
    "/solve?n=8&format=svg&limit=4" LONG,
    "/solve/columns?n=8" LONG,
    "/solve/page?n=13&limit=20" LONG,
    "/count?n=12" LONG,
    "/random?n=30&seed=1&limit=5" LONG,
    "/random/columns?n=30&seed=1&limit=5" LONG,
    "/heatmap?n=9&queens=0:0" LONG,
    "/puzzle?n=8&seed=1" LONG,
    "/validate?board=0123" LONG,
    "/grade?n=4&boards=1302" LONG,
    "/trace?n=6&limit=100" LONG,
    "/",
    "/openapi.yaml",
};

/* The second answer is compared with the first, and with one that a POST has computed afresh. */
SERVER_TEST(a_cached_answer_equals_a_computed_one_on_every_route, "")
{
    client again = client_open(s->port);
    for (int accepts_gzip = 0; accepts_gzip <= 1; accepts_gzip++) {
        for (size_t i = 0; i < LENGTH(repeatable); i++) {
            const char *target = repeatable[i];
            ck_assert_msg(!comes_from_cache(s, c, target, accepts_gzip), "%s", target);
            ck_assert_msg(comes_from_cache(s, &again, target, accepts_gzip), "%s", target);
            expect_ok(&again, get_as(&again, target, accepts_gzip)); /* This reuses a response. */
            expect_same_answer(c, &again, target);
            if (*header(&again, "Content-Encoding"))
                ck_assert(gunzip(&again));
            expect_ok(c, post(c, target, ""));
            ck_assert_msg(strcmp(c->body, again.body) == 0, "%s", target);
        }
    }
    client_close(&again);
}

/* The cache uses a response again, which must carry nothing over from the request before. */
SERVER_TEST(a_cached_answer_has_the_status_and_the_id_of_its_own_request, "")
{
    expect_ok(c, get(c, "/solve?n=4"));
    char *tag = strdup(header(c, "ETag"));
    for (int i = 0; i < 6; i++) {
        const bool has_tag = i % 3 == 1;
        send_text(c,
                  "GET /solve?n=4 HTTP/1.1\r\nHost: test\r\nX-Request-Id: id-%d\r\nIf-None-Match: "
                  "%s\r\n\r\n",
                  i, has_tag ? tag : "\"other\"");
        expect_status(c, receive(c), has_tag ? 304 : 200);
        ck_assert_str_eq(c->body, has_tag ? "" : FOUR_QUEENS);
        ck_assert_int_eq(header(c, "X-Request-Id")[strlen("id-")], '0' + i);
        ck_assert_ptr_null(strstr(strstr(c->head, "id-") + 1, "id-"));
    }
    free(tag);

    client doubtful = client_open(s->port);
    send_text(&doubtful, "GET /solve?n=4 HTTP/1.1\r\nHost: test\r\nContent-Length: 5\r\n"
                         "Transfer-Encoding: chunked\r\n\r\n0\r\n\r\n");
    expect_ok(&doubtful, receive(&doubtful));
    ck_assert_str_eq(header(&doubtful, "Connection"), "close");
    client_close(&doubtful);
    expect_ok(c, get(c, "/solve?n=4"));
    ck_assert_str_eq(header(c, "Connection"), "");
    ck_assert(server_metric(s, "cache_hits_total") == 8);
}

/* The 404 lists the service's paths, so a new route cannot be left out of the test above. */
SERVER_TEST(every_route_has_a_repeatable_example, "")
{
    expect_status(c, get(c, "/nowhere"), 404);
    char *list = strdup(strstr(member(c, "detail"), "use /") + strlen("use ")), *rest;
    size_t routes = 0;
    for (char *path = strtok_r(list, ", ", &rest); strcmp(path, "/healthz") != 0;
         path = strtok_r(NULL, ", ", &rest)) {
        bool is_covered = false;
        for (size_t i = 0; i < LENGTH(repeatable); i++)
            is_covered |= strncmp(repeatable[i], path, strlen(path)) == 0 &&
                          repeatable[i][strlen(path)] == '?';
        ck_assert_msg(is_covered, "%s", path);
        routes++;
    }
    ck_assert_uint_ge(routes, 11);
    free(list);
}

SERVER_TEST(chance_time_and_errors_are_never_kept, "")
{
    static const char *const targets[] = {
        "/random?n=40",
        "/puzzle?n=8",
        "/count?n=24&timeout_ms=20",
        "/heatmap?n=20&timeout_ms=20",
        "/solve/columns?n=20&limit=1000000&timeout_ms=20",
        "/solve/page?n=20&limit=1000000&timeout_ms=20",
        "/solve?n=20&limit=all&timeout_ms=20",
        "/solve?n=0",
        "/healthz",
        "/metrics",
    };
    for (size_t i = 0; i < LENGTH(targets); i++) {
        for (int accepts_gzip = 0; accepts_gzip <= 1; accepts_gzip++) {
            ck_assert(get_as(c, targets[i], accepts_gzip));
            ck_assert_msg(server_metric(s, "cache_bytes") == 0, "%s", targets[i]);
        }
    }
    /* The key has nothing of a POST's body, so a POST must neither fill the cache nor use it. */
    expect_ok(c, post(c, "/solve?n=6", "limit=1"));
    ck_assert(!comes_from_cache(s, c, "/solve?n=6", false));
    expect_ok(c, post(c, "/solve?n=6", "limit=2"));
    ck_assert_str_eq(header(c, "Solve-Count"), "2");
}

SERVER_TEST(requests_that_look_alike_are_told_apart, "")
{
    expect_ok(c, get(c, "/random?n=9&seed=1%%26limit=2"));
    expect_ok(c, get(c, "/random?n=9&seed=1&limit=2"));
    ck_assert_str_eq(header(c, "Solve-Count"), "2");
    /* These two differ only past the end of the longest key. */
    expect_ok(c, get(c, "/solve?n=%02000d", 5));
    expect_ok(c, get(c, "/solve?n=%02000d", 4));
    ck_assert_str_eq(c->body, FOUR_QUEENS);
    ck_assert(server_metric(s, "cache_hits_total") == 0);
}

/* Each request is sent twice, so that even a full cache keeps its answer. */
static void fill_cache(client *c, const char *target, unsigned count)
{
    for (unsigned i = 0; i < 2 * count; i++)
        expect_ok(c, get(c, "%s&timeout_ms=%u", target, 29000 - i / 2));
}

SERVER_TEST(requests_that_come_once_push_nothing_out, "")
{
    ck_assert(!comes_from_cache(s, c, "/solve?n=5", false));
    for (unsigned i = 1; i <= 600; i++)
        expect_ok(c, get(c, "/solve?n=1&timeout_ms=%u", 20000 + i));
    ck_assert(comes_from_cache(s, c, "/solve?n=5", false));
    for (int time = 1; time <= 3; time++)
        ck_assert_int_eq(comes_from_cache(s, c, "/solve?n=6", false), time == 3);
}

SERVER_TEST(the_least_recently_used_answers_make_room, "")
{
    ck_assert(!comes_from_cache(s, c, "/solve?n=5", false));
    ck_assert(!comes_from_cache(s, c, "/solve?n=6", false));
    fill_cache(c, "/solve?n=1", 200);
    ck_assert(comes_from_cache(s, c, "/solve?n=5", false));
    fill_cache(c, "/solve?n=2", 200);
    ck_assert(comes_from_cache(s, c, "/solve?n=5", false));
    ck_assert(!comes_from_cache(s, c, "/solve?n=6", false));
}

/* Opens a connection whose unfinished body makes the server reserve about twice `length` bytes. */
static client start_upload(const server *s, size_t length)
{
    client c = client_open(s->port);
    send_text(&c, "POST /grade?n=4 HTTP/1.1\r\nHost: test\r\nContent-Length: 99999\r\n\r\n%*s",
              (int)length, "");
    return c;
}

SERVER_TEST(the_cache_gives_way_to_requests, PATIENT "--memory-mb 4")
{
    enum { BUDGET = 4 << 20, MAX_UPLOADS = 1000 };
    /* This answer is as large as the budget allows, so any byte that the cache kept would show. */
    const char *largest = "/solve?n=100&limit=1000000&format=columns" LONG;
    expect_ok(c, get(c, "%s", largest));
    const size_t length = c->length;
    fill_cache(c, "/solve?n=8", 100);
    const double cached = server_metric(s, "cache_bytes");
    ck_assert(cached > BUDGET / 10.0 && cached <= BUDGET / 8.0);
    expect_ok(c, get(c, "%s", largest));
    ck_assert_uint_eq(c->length, length);

    /* Small requests may take the whole budget, and so they push the answers out. */
    static client uploads[MAX_UPLOADS];
    size_t count = 0;
    server_await_metric(s, "memory_used_bytes", 0);
    for (double used = 0; used < BUDGET - (128 << 10); count++) {
        ck_assert_uint_lt(count, MAX_UPLOADS);
        uploads[count] = start_upload(s, 16000);
        for (int waited = 0; server_metric(s, "memory_used_bytes") == used; waited++) {
            ck_assert_int_lt(waited, 20000);
            pause_ms(1);
        }
        used = server_metric(s, "memory_used_bytes");
    }
    for (int waited = 0; server_metric(s, "cache_bytes") > (128 << 10); waited++)
        ck_assert_int_lt(waited, 100);
    for (size_t i = 0; i < count; i++)
        client_close(&uploads[i]);
}

/* The answer is larger than the kernel's buffers, so most of it is still to send when it is
 * evicted. */
SERVER_TEST(an_answer_outlives_its_eviction_while_it_is_sent, PATIENT)
{
    const char *target = "/trace?n=9&limit=24000" LONG;
    client slow = client_open(s->port);
    expect_ok(c, get(c, "%s", target));
    char *whole = strdup(c->body);
    send_get(&slow, target);
    server_await_metric(s, "cache_hits_total", 1);
    fill_cache(c, "/solve?n=1", 300);
    ck_assert(!comes_from_cache(s, c, target, false));
    expect_ok(&slow, receive(&slow));
    ck_assert(strcmp(slow.body, whole) == 0);
    free(whole);
    client_close(&slow);
}
