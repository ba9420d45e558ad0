#include "programs/fixture.h"

static void expect_problem(client *c, const char *request, const char *code, const char *parameter)
{
    ck_assert_msg(strcmp(member(c, "code"), code) == 0 &&
                      strcmp(member(c, "parameter"), parameter) == 0,
                  "%.80s gave %s", request, c->body);
    ck_assert_int_eq(strtol(member(c, "status"), NULL, 10), c->status);
    ck_assert(*member(c, "detail") && *member(c, "title"));
    ck_assert_str_eq(header(c, "Content-Type"), "application/problem+json");
    ck_assert_str_eq(header(c, "Access-Control-Allow-Origin"), "*");
    ck_assert_str_eq(header(c, "Cache-Control"), "no-store");
    expect_ok(c, get(c, "/solve?n=4"));
    ck_assert_str_eq(c->body, FOUR_QUEENS);
}

SERVER_TEST(a_bad_query_names_its_cause_and_the_connection_lives, "")
{
    static const char *const invalid[][2] = {
        {"/solve?n=0", "n"},
        {"/solve?n=-1", "n"},
        {"/solve?n=", "n"},
        {"/solve?n", "n"},
        {"/solve?n=4.5", "n"},
        {"/solve?n=4x", "n"},
        {"/solve?n=4294967300", "n"},
        {"/solve?n=18446744073709551620", "n"},
        {"/solve?n=4%00x", "n"},
        {"/solve?n=4&n=8", "n"},
        {"/solve?n=1001", "n"},
        {"/solve?n=%FF%0D%0A", "n"},
        {"/solve?n=4&limit=0", "limit"},
        {"/solve?n=4&limit=1000001", "limit"},
        {"/solve?n=4&timeout_ms=30001", "timeout_ms"},
        {"/solve?n=4&format=xml", "format"},
        {"/solve?n=4&unique=maybe", "unique"},
        {"/solve?n=28&unique=true", "unique"},
        {"/solve?n=8&unique=true&queens=0:0", "unique"},
        {"/solve?n=4&queens=0:4", "queens"},
        {"/solve?n=4&queens=0,1", "queens"},
        {"/solve?n=4&queens=[0,1,2,3]", "queens"},
        {"/solve?n=4&queens=0:1:2", "queens"},
        {"/solve?n=4&blocked=-1:0", "blocked"},
        {"/solve?n=4&blocked=65536:0", "blocked"},
        {"/count?n=28", "n"},
        {"/count?n=8&part=2/2", "part"},
        {"/count?n=8&part=0/1000001", "part"},
        {"/random?n=1001", "n"},
        {"/trace?n=11", "n"},
        {"/grade?n=14&boards=1", "n"},
        {"/validate?board=1302&blocked=4:0", "blocked"},
    };
    for (size_t i = 0; i < LENGTH(invalid); i++) {
        expect_status(c, get(c, "%s", invalid[i][0]), 400);
        expect_problem(c, invalid[i][0], "invalid_parameter", invalid[i][1]);
    }
    static const char *const others[][3] = {
        {"/solve", "missing_parameter", "n"},
        {"/validate", "missing_parameter", "board"},
        {"/solve?n=4&size=4", "unknown_parameter", "size"},
        {"/solve?n=4&%3Cb%3E%1B=1", "unknown_parameter", "<b>\uFFFD"},
        {"/solve?%C3%A9%E5%85%AB%F0%9F%91%91=1", "unknown_parameter", "\u00E9\u516B\U0001F451"},
        /* These are a control character, a slash in too many bytes, a surrogate and a cut end. */
        {"/solve?a%C2%9Bb=1", "unknown_parameter", "a\uFFFDb"},
        {"/solve?a%C0%AFb=1", "unknown_parameter", "a\uFFFD\uFFFDb"},
        {"/solve?a%ED%A0%80b=1", "unknown_parameter", "a\uFFFD\uFFFD\uFFFDb"},
        {"/solve?a%E5%85=1", "unknown_parameter", "a\uFFFD\uFFFD"},
        {"/solve?n=4&cursor=nonsense", "invalid_cursor", "cursor"},
        {"/solv", "not_found", ""},
    };
    for (size_t i = 0; i < LENGTH(others); i++) {
        get(c, "%s", others[i][0]);
        expect_problem(c, others[i][0], others[i][1], others[i][2]);
    }
}

SERVER_TEST(a_bad_body_names_its_cause_and_the_connection_lives, "")
{
    static const char *const cases[][3] = {
        {"{\"n\":4", "invalid_json", ""},
        {"{\"n\":4} x", "invalid_json", ""},
        {"[4]", "invalid_json", ""},
        {"{n:4}", "invalid_json", ""},
        {"{\"n\":\"4\\u0000x\"}", "invalid_json", ""},
        {"{\"n\":\"4\\uZZZZ\"}", "invalid_json", ""},
        {"{\"n\":\"\\", "invalid_json", ""},
        {"{\"n\":4,\"n\":8}", "invalid_parameter", "n"},
        {"{\"n\":4.5}", "invalid_parameter", "n"},
        {"{\"n\":1e999}", "invalid_parameter", "n"},
        {"{\"n\":4,\"queens\":[[0,1],1e999]}", "invalid_parameter", "queens"},
        {"{\"n\":[4]}", "invalid_parameter", "n"},
        {"{\"n\":true}", "invalid_parameter", "n"},
        {"n=4%00x", "invalid_parameter", "n"},
        {"{}", "missing_parameter", "n"},
        {"n=4&x=1", "unknown_parameter", "x"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        expect_status(c, post(c, "/solve", cases[i][0]), 400);
        expect_problem(c, cases[i][0], cases[i][1], cases[i][2]);
    }
}

SERVER_TEST(parameters_are_read_as_people_send_them, "")
{
    static const char *const queries[] = {"N=4",
                                          "n=+4+",
                                          "n=04&n=4",
                                          "n=4&limit=&cursor=&queens=&",
                                          "n=4&Format=BOARDS&LIMIT=All&unique=False",
                                          "&n=4"};
    static const char *const bodies[] = {"n=4", "n=%34&limit=\r\n", "{\"n\":4.0}",
                                         "\uFEFF{\"N\":\" 4\"}\r\n",
                                         "{\"n\":4,\"limit\":null,\"queens\":[],\"unique\":false}"};
    for (size_t i = 0; i < LENGTH(queries) + LENGTH(bodies); i++) {
        expect_ok(c, i < LENGTH(queries) ? get(c, "/solve?%s", queries[i])
                                         : post(c, "/solve", bodies[i - LENGTH(queries)]));
        ck_assert_str_eq(c->body, FOUR_QUEENS);
    }
    send_text(c, "POST /solve HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n"
                 "2\r\nn=\r\n1\r\n4\r\n0\r\n\r\n");
    expect_ok(c, receive(c));
    expect_ok(c, get(c, "/healthz?anything=goes"));
}

SERVER_TEST(methods_and_cors, "--cors-origin https://example.org")
{
    send_text(c, "OPTIONS /solve HTTP/1.1\r\nHost: test\r\n\r\n");
    expect_status(c, receive(c), 204);
    ck_assert_str_eq(header(c, "Access-Control-Allow-Origin"), "https://example.org");
    ck_assert(strstr(header(c, "Access-Control-Allow-Methods"), "POST"));
    send_text(c, "DELETE /solve?n=4 HTTP/1.1\r\nHost: test\r\n\r\n");
    expect_error(c, receive(c), 405, "method_not_allowed");
    ck_assert_str_eq(header(c, "Allow"), "GET, HEAD, POST, OPTIONS");
    send_text(c, "HEAD /solve?n=4 HTTP/1.1\r\nHost: test\r\n\r\n");
    ck_assert_int_eq(receive_head(c), 200);
    ck_assert_str_eq(header(c, "Content-Length"), "62");
    ck_assert(strstr(header(c, "Access-Control-Expose-Headers"), "Solve-Cursor"));
    expect_ok(c, get(c, "/readyz"));
}

SERVER_TEST(an_unchanged_answer_is_not_sent_again, "")
{
    static const char *const targets[] = {"/solve?n=4", "/solve?n=4&format=text", "/solve?n=13",
                                          "/count?n=8", "/openapi.yaml"};
    char tag[64] = "\"none\"", length[32];
    for (size_t i = 0; i < LENGTH(targets); i++) {
        send_text(c, "GET %s HTTP/1.1\r\nHost: test\r\nIf-None-Match: %s\r\n\r\n", targets[i], tag);
        expect_ok(c, receive(c));
        const bool is_file = strchr(targets[i], '.');
        ck_assert_str_eq(header(c, "Cache-Control"), is_file ? "no-cache" : "public, max-age=3600");
        (void)snprintf(tag, sizeof tag, "%s", header(c, "ETag"));
        (void)snprintf(length, sizeof length, "%s", header(c, "Content-Length"));
        send_text(c, "GET %s HTTP/1.1\r\nHost: test\r\nIf-None-Match: \"x\", W/%s\r\n\r\n",
                  targets[i], tag);
        expect_status(c, receive(c), 304);
        ck_assert_str_eq(header(c, "Content-Length"), length);
    }
    expect_ok(c, post(c, "/solve", "n=4"));
    ck_assert_str_eq(header(c, "Cache-Control"), "no-store");
}

SERVER_TEST(oversized_requests_are_refused_clearly, PATIENT)
{
    enum { LIMIT = 8 << 20 };
    expect_status(c, get(c, "/solve?n=%025000d", 4), 414);
    expect_problem(c, "a long URL", "request_too_long", "");
    send_text(c, "GET /solve?n=4 HTTP/1.1\r\nHost: test\r\nX-Padding: %025000d\r\n\r\n", 0);
    expect_status(c, receive(c), 431);
    expect_problem(c, "a long header", "request_too_long", "");

    char *body = malloc(LIMIT + 1);
    memset(body, ' ', LIMIT + 1);
    expect_ok(c, post_bytes(c, "/solve?n=4" LONG, body, LIMIT));
    expect_status(c, post_bytes(c, "/solve?n=4", body, LIMIT + 1), 413);
    expect_problem(c, "a long body", "body_too_large", "");
    for (char *at = stpcpy(body, "{\"queens\":["); at < body + LIMIT - 2; at += 2)
        (void)stpcpy(at, "0,");
    expect_status(c, post(c, "/solve?n=4", body), 413);
    expect_problem(c, "many values", "body_too_large", "");
    free(body);

    send_text(
        c,
        "POST /solve HTTP/1.1\r\nHost: test\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n",
        LIMIT + 1);
    expect_error(c, receive(c), 413, "body_too_large");
}
