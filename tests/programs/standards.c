/* What RFC 9110 and 9112 ask of a server, where libmicrohttpd leaves it to us. */
#include <microhttpd.h>

#include "programs/fixture.h"

#define POST "POST /solve HTTP/1.1\r\nHost: test\r\n"
#define CHUNKS "\r\n3\r\nn=4\r\n0\r\n\r\n"

/* libmicrohttpd 1.0 refuses an unknown transfer coding itself, before the service sees it. */
enum { UNKNOWN_CODING_STATUS = MHD_VERSION < 0x01000000 ? 501 : 400 };

SERVER_TEST(doubtful_framing_is_answered_and_ends_the_connection, "")
{
    static const struct {
        int status;
        const char *request;
    } cases[] = {
        {400, POST "Content-Length: 3\r\nContent-Length: 4\r\n\r\nn=4"},
        {400, "GET /solve?n=4 HTTP/1.1\r\n\r\n"},
        {400, "GET /solve?n=4 HTTP/1.1\r\nHost: a\r\nHost: b\r\n\r\n"},
        {400, POST "Transfer-Encoding: gzip\r\n" CHUNKS},
        {400, POST "Transfer-Encoding: chunked\r\nTransfer-Encoding: gzip\r\n" CHUNKS},
        {UNKNOWN_CODING_STATUS, POST "Transfer-Encoding: gzip, chunked\r\n" CHUNKS},
        {200, POST "Transfer-Encoding: chunked\r\nContent-Length: 13\r\n" CHUNKS},
        {200, "GET /solve?n=4 HTTP/1.0\r\n\r\n"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        client one = client_open(s->port);
        send_text(&one, "%s", cases[i].request);
        ck_assert_msg(receive(&one) == cases[i].status, "%s gave %d", cases[i].request, one.status);
        send_get(&one, "/healthz");
        ck_assert_msg(receive(&one) == 0, "%s kept its connection", cases[i].request);
        client_close(&one);
    }
    send_text(c, POST "Content-Length: 3\r\nContent-Length: 3\r\n\r\nn=4");
    expect_ok(c, receive(c));
}

SERVER_TEST(a_target_may_be_a_whole_url, "")
{
    expect_ok(c, get(c, "HTTP://test:80/solve?n=4"));
    ck_assert_str_eq(c->body, FOUR_QUEENS);
    expect_ok(c, get(c, "http://test"));
}

SERVER_TEST(any_line_of_if_none_match_counts, "")
{
    expect_ok(c, get(c, "/solve?n=4"));
    send_text(c,
              "GET /solve?n=4 HTTP/1.1\r\nHost: test\r\nIf-None-Match: \"x\"\r\nIf-None-Match: "
              "%s\r\n\r\n",
              header(c, "ETag"));
    expect_status(c, receive(c), 304);
}

SERVER_TEST(a_compressed_body_is_refused_as_such, "")
{
    send_text(c, POST "Content-Encoding: GZIP\r\nContent-Length: 3\r\n\r\nn=4");
    expect_error(c, receive(c), 415, "unsupported_encoding");
    ck_assert_str_eq(header(c, "Accept-Encoding"), "identity");
    send_text(c, POST "Content-Encoding: UTF-8\r\nContent-Length: 3\r\n\r\nn=4");
    expect_ok(c, receive(c));
}

SERVER_TEST(a_bad_chunk_is_the_clients_mistake_and_not_its_leaving, "")
{
    send_text(c, POST "Transfer-Encoding: chunked\r\n\r\n2\r\nn=\r\nzz\r\n");
    expect_status(c, receive(c), 400);
    server_await_metric(s, "requests_total{route=\"/solve\",status=\"400\"}", 1);
    ck_assert(server_metric(s, "stops_total{reason=\"rejected\"}") == 1);
}

SERVER_TEST(each_origin_of_a_list_is_allowed,
            "--cors-origin 'https://a.example/, HTTPS://b.example'")
{
    static const char *const cases[][2] = {{"https://a.example", "https://a.example"},
                                           {"https://b.example", "https://b.example"},
                                           {"https://b.example.org", "https://a.example"}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        send_text(c,
                  "OPTIONS /nowhere HTTP/1.1\r\nHost: test\r\nOrigin: "
                  "%s\r\nAccess-Control-Request-Method: POST\r\n\r\n",
                  cases[i][0]);
        expect_status(c, receive(c), 204);
        ck_assert_str_eq(header(c, "Access-Control-Allow-Origin"), cases[i][1]);
        ck_assert_str_eq(header(c, "Vary"), "Origin");
    }
}
