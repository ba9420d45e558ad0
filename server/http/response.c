/* Builds a libmicrohttpd response from a call's reply: the body, the headers, the entity tag and
 * the link to the next page. */
#include "http/response.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "http/cors.h"
#include "http/gzip.h"
#include "runtime/sizing.h"

enum {
    /* A longer list of boards is streamed. A shorter list is written to a buffer first, because
     * libmicrohttpd sends a buffer in one packet with the headers, but not a stream. */
    MAX_BUFFERED_LIST_BYTES = 16 << 10,
    /* Any longer body is streamed too, because only a stream shows that the client is still
     * reading. A client that has stopped could otherwise hold the memory for many minutes. */
    MAX_UNWATCHED_BYTES = MEBIBYTE,
    /* libmicrohttpd adds the status line, Date, Content-Length and Connection in this much room. */
    AUTOMATIC_HEADER_BYTES = 128,
    ETAG_SIZE = sizeof "W/\"-gzip\"" + DIGEST_DIGITS,
};

typedef struct {
    connection *to;
    reply *from;
} stream;

/* libmicrohttpd calls this whenever the client can take more of a streamed body. */
static ssize_t next_chunk(void *context, uint64_t position, char *buffer, size_t room)
{
    const stream *s = context;
    size_t length;
    if (s->from->boards.n) {
        length = writer_fill(&s->from->boards, buffer, room);
    } else {
        length = smaller(s->from->body.length - position, room);
        memcpy(buffer, s->from->body.start + position, length);
    }
    connection_progress(s->to, length);
    return length ? (ssize_t)length : MHD_CONTENT_READER_END_WITH_ERROR;
}

static bool is_streamed(const reply *r)
{
    return reply_length(r) > (r->boards.n ? MAX_BUFFERED_LIST_BYTES : MAX_UNWATCHED_BYTES);
}

static struct MHD_Response *create_stream(connection *to, reply *r)
{
    stream *s = malloc(sizeof *s);
    if (!s)
        return NULL;
    *s = (stream){to, r};
    struct MHD_Response *response =
        MHD_create_response_from_callback(reply_length(r), STREAM_CHUNK_BYTES, next_chunk, s, free);
    if (!response)
        free(s);
    return response;
}

/* The response points into the reply, which lasts until the request is completed. Returns NULL when
 * out of memory. */
static struct MHD_Response *create_body(connection *to, reply *r)
{
    if (is_streamed(r))
        return create_stream(to, r);
    const size_t length = reply_length(r);
    if (r->boards.n) {
        char *text = malloc(length + 1);
        if (!text)
            return NULL;
        reply_replace_body(r, text, writer_fill(&r->boards, text, length));
    }
    return MHD_create_response_from_buffer(length, (void *)r->body.start, MHD_RESPMEM_PERSISTENT);
}

typedef struct {
    struct MHD_Response *response;
    size_t room;
    bool failed;
} header_list;

/* Leaves out a header whose value is NULL, or for which there is no room. Only Link can be too
 * long: it is added last, and a client can do without it, because the reply also gives the cursor.
 */
static void add(header_list *list, const char *name, const char *value)
{
    size_t length = value ? strlen(name) + strlen(value) + strlen(": \r\n") : 0;
    if (!value || length > list->room)
        return;
    list->room -= length;
    list->failed |= MHD_add_response_header(list->response, name, value) != MHD_YES;
}

/* A browser must ask again for each file of the page. If it kept each file for an hour, it could
 * mix old and new files after an upgrade. */
static const char *cache_control(const call *c, const char *etag)
{
    if (!etag)
        return "no-store";
    return c->route ? "public, max-age=3600" : "no-cache";
}

/* Returns the request headers on which the answer depends, or NULL. */
static const char *vary(bool by_origin, bool by_encoding)
{
    if (by_origin)
        return by_encoding ? "Origin, Accept-Encoding" : "Origin";
    return by_encoding ? "Accept-Encoding" : NULL;
}

static bool must_close(const service *s, const request_head *head)
{
    return s->draining || head->must_close;
}

/* Adds all the headers but X-Request-Id. */
static bool add_headers(struct MHD_Response *response, const service *s, const request_head *head,
                        const call *c, const char *etag)
{
    const reply *r = &c->reply;
    const size_t id_bytes = strlen("X-Request-Id: \r\n") + strlen(head->id);
    header_list list = {response, .room = REPLY_HEADER_BYTES - AUTOMATIC_HEADER_BYTES - id_bytes};
    add(&list, "Content-Type", r->content_type);
    add(&list, "Content-Encoding", r->is_gzipped ? "gzip" : NULL);
    add(&list, "Cache-Control", cache_control(c, etag));
    add(&list, "ETag", etag);
    add(&list, "X-Content-Type-Options", "nosniff");
    cors_grant grant = cors_choose(s->settings.cors_origin, head->origin);
    add(&list, "Access-Control-Allow-Origin", grant.origin);
    add(&list, "Vary", vary(grant.varies, gzip_suits(r)));
    add(&list, "Access-Control-Expose-Headers",
        "Solve-Status, Solve-Count, Solve-Cursor, Solve-Seed, Solve-Device, Link, ETag, "
        "Retry-After, Allow, X-Request-Id");
    add(&list, "Connection", must_close(s, head) ? "close" : NULL);
    for (const char *name = r->headers; name < r->headers + r->header_bytes;) {
        const char *value = name + strlen(name) + 1;
        add(&list, name, value);
        name = value + strlen(value) + 1;
    }
    return !list.failed;
}

/* Adds a Link header to the next page, which is this request with the reply's cursor. */
static void add_next_link(call *c)
{
    char query[REPLY_HEADER_BYTES] = "";
    for (size_t i = 0; i < c->route->param_count; i++) {
        const argument *a = &c->args[i];
        if (!a->given || c->route->params[i].omit_from_next_link)
            continue;
        if (a->text.length >= sizeof query)
            return;
        append(query, sizeof query, "%s=", c->route->params[i].name);
        for (size_t at = 0; at < a->text.length; at++) {
            unsigned char byte = (unsigned char)a->text.start[at];
            bool is_plain = isalnum(byte) || strchr(":,/", byte);
            append(query, sizeof query, is_plain ? "%c" : "%%%02X", byte);
        }
        append(query, sizeof query, "&");
    }
    /* A query that was cut short fills the room for headers by itself, so it is never sent. */
    reply_header(&c->reply, "Link", "<?%scursor=%s>; rel=\"next\"", query, c->reply.next);
}

/* The tag of a compressed body is weak, because another CPU or another release of ISA-L may
 * compress the same text to other bytes. */
static void write_etag(const reply *r, char etag[ETAG_SIZE])
{
    char *out = stpcpy(etag, r->is_gzipped ? "W/\"" : "\"");
    out = digest_write(out, digest(r->digest, r->headers, r->header_bytes));
    (void)stpcpy(out, r->is_gzipped ? "-gzip\"" : "\"");
}

/* Returns NULL when out of memory. */
static struct MHD_Response *create_response(connection *to, const request_head *head, call *c,
                                            const char *etag)
{
    struct MHD_Response *response = create_body(to, &c->reply);
    if (response && !add_headers(response, to->set->service, head, c, etag)) {
        MHD_destroy_response(response);
        return NULL;
    }
    return response;
}

/* A response that is used again still has the id of an earlier request. */
static enum MHD_Result queue_with_id(connection *to, const request_head *head, const reply *r,
                                     struct MHD_Response *response)
{
    if (!response)
        return MHD_NO;
    const char *earlier_id = MHD_get_response_header(response, "X-Request-Id");
    if (earlier_id)
        MHD_del_response_header(response, "X-Request-Id", earlier_id);
    if (MHD_add_response_header(response, "X-Request-Id", head->id) != MHD_YES)
        return MHD_NO;
    connection_await(to, is_streamed(r) ? 0 : r->body.length);
    return MHD_queue_response(to->handle, r->status, response);
}

/* Returns whether the reply alone decides the headers, apart from X-Request-Id. Where
 * the headers are long, the length of that id decides whether there is room for Link. */
static bool has_usual_headers(const service *s, const request_head *head, const reply *r)
{
    return r->header_bytes < REPLY_HEADER_BYTES / 2 && !must_close(s, head) &&
           !cors_choose(s->settings.cors_origin, NULL).varies;
}

enum MHD_Result response_send(connection *to, const request_head *head, call *c,
                              struct MHD_Response **reusable)
{
    reply *r = &c->reply;
    if (head->is_get && r->next && !r->code)
        add_next_link(c);
    char text[ETAG_SIZE];
    const char *etag = head->is_get && r->cacheable ? text : NULL;
    if (etag) {
        write_etag(r, text);
        /* libmicrohttpd gives an empty 304 a Content-Length of 0, which RFC 9110 forbids. So the
         * reply keeps its body, which is not sent, and the length is the true one. A weak tag
         * matches with its W/ or without. */
        if (head_has_etag(to, strchr(etag, '"')))
            r->status = MHD_HTTP_NOT_MODIFIED;
    }
    if (reusable && has_usual_headers(to->set->service, head, r)) {
        if (!*reusable)
            *reusable = create_response(to, head, c, etag);
        return queue_with_id(to, head, r, *reusable);
    }
    struct MHD_Response *response = create_response(to, head, c, etag);
    enum MHD_Result queued = queue_with_id(to, head, r, response);
    if (response)
        MHD_destroy_response(response);
    return queued;
}
