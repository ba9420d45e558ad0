/* Who gets gzip, with which headers, and that it holds the plain answer. */
#include "programs/fixture.h"

static bool is_gzipped(const client *c)
{
    return strcmp(header(c, "Content-Encoding"), "gzip") == 0;
}

static int ask(client *c, const char *method, const char *target, const char *headers)
{
    send_text(c, "%s %s HTTP/1.1\r\nHost: test\r\n%s\r\n\r\n", method, target, headers);
    return strcmp(method, "HEAD") == 0 ? receive_head(c) : receive(c);
}

static void expect_same_text(client *packed, const client *plain, const char *target)
{
    ck_assert_msg(is_gzipped(packed) && !*header(plain, "Content-Encoding"), "%s", target);
    ck_assert_msg(packed->length < plain->length && gunzip(packed), "%s", target);
    ck_assert_msg(packed->length == plain->length, "%s", target);
    ck_assert_msg(memcmp(packed->body, plain->body, plain->length) == 0, "%s", target);
}

/* The answers are lists and bodies, of one piece or of many, compressed inline or on a worker. */
SERVER_TEST(a_compressed_answer_holds_the_plain_one, PATIENT)
{
    static const char *const targets[] = {
        "/",
        "/openapi.yaml",
        "/solve?n=7",
        "/solve?n=10",
        "/solve?n=12",
        "/solve?n=11&format=text",
        "/solve?n=8&format=svg",
        "/solve/columns?n=13&limit=20000",
        "/solve/page?n=13",
        "/solve?n=300&limit=3",
        "/random?n=600000&seed=1&format=columns", /* Even compressed, this is streamed. */
        "/trace?n=8",
        "/heatmap?n=25&cap=1",
    };
    static const char *const same_headers[] = {"Content-Type", "Cache-Control", "Solve-Status",
                                               "Solve-Count",  "Solve-Cursor",  "Link"};
    client plain = client_open(s->port);
    for (size_t i = 0; i < LENGTH(targets); i++) {
        char *target = text_of("%s%s", targets[i], strchr(targets[i], '?') ? LONG : "");
        expect_ok(&plain, get(&plain, "%s", target));
        expect_ok(c, get_gzipped(c, target));
        expect_same_text(c, &plain, target);
        for (size_t h = 0; h < LENGTH(same_headers); h++) {
            char *wanted = strdup(header(&plain, same_headers[h]));
            ck_assert_str_eq(header(c, same_headers[h]), wanted);
            free(wanted);
        }
        free(target);
    }
    expect_ok(&plain, get(&plain, "/solve?n=9"));
    send_text(c, "POST /solve HTTP/1.1\r\nHost: test\r\nAccept-Encoding: gzip\r\n"
                 "Content-Length: 3\r\n\r\nn=9");
    expect_ok(c, receive(c));
    expect_same_text(c, &plain, "a POST");
    client_close(&plain);
    server_await_metric(s, "memory_used_bytes", 0);
}

SERVER_TEST(the_boards_of_twelve_become_eight_times_smaller, PATIENT)
{
    expect_ok(c, get_gzipped(c, "/solve?n=12" LONG));
    const size_t packed = c->length;
    ck_assert(gunzip(c));
    ck_assert_uint_ge(c->length, 8 * packed);
}

SERVER_TEST(the_weights_of_accept_encoding_decide, "")
{
    static const struct {
        const char *value;
        bool gets_gzip;
    } cases[] = {
        {"gzip, deflate, br, zstd", true},
        {"br,GZIP", true},
        {"x-gzip", true},
        {"*", true},
        {",, gzip ; Q=0.001 ,", true},
        {"gzip;q=1.0, identity;q=0.5, *;q=0", true},
        {"identity;q=0.5, gzip;q=0.5", true},
        {"identity;q=0, *", true},
        {"br\r\nAccept-Encoding: gzip", true},
        {"", false},
        {"identity", false},
        {"br, notgzip, gzip2", false},
        {"gzip;q=0", false},
        {"gzip;q=0.000, *", false},
        {"*;q=0", false},
        {"gzip;q=0.5, identity", false},
        {"gzip;q=0.5, *", false},
        {"gzip;", false},
        {"gzip;q=", false},
        {"gzip;q=2", false},
        {"gzip;q=nan", false},
        {"gzip;q=1x", false},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        char *line = text_of("Accept-Encoding: %s", cases[i].value);
        expect_ok(c, ask(c, "GET", "/solve?n=8", line));
        ck_assert_msg(is_gzipped(c) == cases[i].gets_gzip, "%s", line);
        ck_assert_msg((c->body[0] == '[') != cases[i].gets_gzip, "%s", line);
        ck_assert_str_eq(header(c, "Vary"), "Accept-Encoding");
        free(line);
    }
}

SERVER_TEST(short_answers_and_errors_stay_plain, "")
{
    expect_ok(c, get_gzipped(c, "/solve?n=4"));
    ck_assert_str_eq(c->body, FOUR_QUEENS);
    ck_assert_str_eq(header(c, "Vary"), "");
    expect_error(c, get_gzipped(c, "/solve?n=0"), 400, "invalid_parameter");
}

SERVER_TEST(vary_names_the_origin_too_where_that_matters,
            "--cors-origin https://a.example,https://b.example")
{
    for (int round = 0; round < 2; round++) { /* The second round comes from the cache. */
        const char *origin = round ? "https://b.example" : "https://a.example";
        char *headers = text_of("Accept-Encoding: gzip\r\nOrigin: %s", origin);
        expect_ok(c, ask(c, "GET", "/solve?n=8", headers));
        ck_assert_str_eq(header(c, "Vary"), "Origin, Accept-Encoding");
        ck_assert_str_eq(header(c, "Access-Control-Allow-Origin"), origin);
        free(headers);
    }
    expect_ok(c, get(c, "/solve?n=8"));
    ck_assert_str_eq(header(c, "Vary"), "Origin, Accept-Encoding");
    expect_ok(c, get_gzipped(c, "/solve?n=4"));
    ck_assert_str_eq(header(c, "Vary"), "Origin");
}

static int revalidate(client *c, const char *target, const char *coding, const char *tag)
{
    char *headers = text_of("Accept-Encoding: %s\r\nIf-None-Match: %s", coding, tag);
    int status = ask(c, "GET", target, headers);
    free(headers);
    return status;
}

SERVER_TEST(each_coding_has_its_own_tag_and_its_own_length, PATIENT)
{
    static const char *const targets[] = {"/", "/play.js", "/solve?n=8",
                                          "/solve?n=11&timeout_ms=30000"};
    for (size_t i = 0; i < LENGTH(targets); i++) {
        const char *target = targets[i];
        expect_ok(c, get(c, "%s", target));
        char *plain_tag = strdup(header(c, "ETag"));
        expect_ok(c, ask(c, "HEAD", target, "Accept-Encoding: gzip"));
        ck_assert(is_gzipped(c));
        char *tag = strdup(header(c, "ETag")), *length = strdup(header(c, "Content-Length"));

        expect_ok(c, revalidate(c, target, "gzip", plain_tag));
        ck_assert_str_eq(header(c, "ETag"), tag);
        ck_assert_str_eq(header(c, "Content-Length"), length);
        ck_assert(gunzip(c));
        expect_ok(c, revalidate(c, target, "identity", tag));
        expect_status(c, revalidate(c, target, "identity", plain_tag), 304);
        ck_assert_str_eq(header(c, "Vary"), "Accept-Encoding");
        expect_status(c, revalidate(c, target, "gzip", tag + strlen("W/")), 304);
        expect_status(c, revalidate(c, target, "gzip", tag), 304);
        ck_assert_str_eq(header(c, "ETag"), tag);
        ck_assert_str_eq(header(c, "Content-Length"), length);
        ck_assert_str_eq(header(c, "Vary"), "Accept-Encoding");
        ck_assert_str_eq(header(c, "Cache-Control"),
                         strchr(target, '?') ? "public, max-age=3600" : "no-cache");
        free(plain_tag);
        free(tag);
        free(length);
    }
}

/* The columns of n = 13 take 1.9 MB, and their compressed text would take 1.7 MB more. */
SERVER_TEST(an_answer_with_no_memory_for_compression_comes_plain, PATIENT "--memory-mb 4")
{
    expect_ok(c, get_gzipped(c, "/solve?n=13&limit=all" LONG));
    ck_assert(!is_gzipped(c));
    ck_assert_uint_eq(c->length, 73712 * (13 * 16 + 2) + 2);
    expect_ok(c, get_gzipped(c, "/solve?n=12" LONG));
    ck_assert(is_gzipped(c));
    server_await_metric(s, "memory_used_bytes", 0);
}

/* Whether a client leaves during the search, the compression or the sending, all is freed. */
SERVER_TEST(a_client_may_leave_at_any_time, PATIENT)
{
    enum { CLIENTS = 12 };
    for (unsigned i = 0; i < CLIENTS; i++) {
        client leaver = client_open(s->port);
        send_text(&leaver, "GET /solve?n=13&limit=all" LONG
                           " HTTP/1.1\r\nHost: test\r\nAccept-Encoding: gzip\r\n\r\n");
        pause_ms(1 + 4 * i);
        client_close(&leaver);
    }
    server_await_metric(s, "connections", 2);
    server_await_metric(s, "memory_used_bytes", 0);
}
