#include "call/reply.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const ending_names[ENDING_COUNT] = {
    "complete", "limit", "timeout", "rejected", "overloaded", "draining", "cancelled", "error",
};

static const struct {
    const char *code, *title;
    unsigned status;
    ending ended;
    const char *header, *value; /* Some errors come with a header. */
} errors[] = {
    [MISSING_PARAMETER] = {"missing_parameter", "Bad Request", 400, .ended = ENDED_REJECTED},
    [INVALID_PARAMETER] = {"invalid_parameter", "Bad Request", 400, .ended = ENDED_REJECTED},
    [UNKNOWN_PARAMETER] = {"unknown_parameter", "Bad Request", 400, .ended = ENDED_REJECTED},
    [INVALID_JSON] = {"invalid_json", "Bad Request", 400, .ended = ENDED_REJECTED},
    [INVALID_CURSOR] = {"invalid_cursor", "Bad Request", 400, .ended = ENDED_REJECTED},
    [UNREADABLE_BOARD] = {"unreadable_board", "Bad Request", 400, .ended = ENDED_REJECTED},
    [AMBIGUOUS_BOARD] = {"ambiguous_board", "Bad Request", 400, .ended = ENDED_REJECTED},
    [MALFORMED_REQUEST] = {"malformed_request", "Bad Request", 400, .ended = ENDED_REJECTED},
    [NOT_FOUND] = {"not_found", "Not Found", 404, .ended = ENDED_REJECTED},
    [METHOD_NOT_ALLOWED] = {"method_not_allowed", "Method Not Allowed", 405, ENDED_REJECTED,
                            "Allow", ALLOWED_METHODS},
    [BODY_TOO_LARGE] = {"body_too_large", "Content Too Large", 413, .ended = ENDED_REJECTED},
    [URL_TOO_LONG] = {"request_too_long", "URI Too Long", 414, .ended = ENDED_REJECTED},
    [HEADERS_TOO_LONG] = {"request_too_long", "Request Header Fields Too Large", 431,
                          .ended = ENDED_REJECTED},
    [UNSUPPORTED_CONTENT] = {"unsupported_encoding", "Unsupported Media Type", 415, ENDED_REJECTED,
                             "Accept-Encoding", "identity"},
    [UNSUPPORTED_TRANSFER] = {"unsupported_encoding", "Not Implemented", 501,
                              .ended = ENDED_REJECTED},
    [TOO_MANY_BOARDS] = {"too_many_boards", "Unprocessable Content", 422, .ended = ENDED_LIMIT},
    [TIMED_OUT] = {"timeout", "Unprocessable Content", 422, .ended = ENDED_TIMEOUT},
    [OVER_BUDGET] = {"over_budget", "Unprocessable Content", 422, .ended = ENDED_LIMIT},
    [INTERNAL_ERROR] = {"internal_error", "Internal Server Error", 500, .ended = ENDED_ERROR},
    [OVERLOADED] = {"overloaded", "Service Unavailable", 503, ENDED_OVERLOADED, "Retry-After", "1"},
    [DRAINING] = {"draining", "Service Unavailable", 503, ENDED_DRAINING, "Retry-After", "1"},
};

void reply_header(reply *r, const char *name, const char *format, ...)
{
    size_t value_at = r->header_bytes + strlen(name) + 1;
    if (value_at >= sizeof r->headers)
        return;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(r->headers + value_at, sizeof r->headers - value_at, format, arguments);
    va_end(arguments);
    if (length < 0 || value_at + (size_t)length >= sizeof r->headers)
        return;
    memcpy(r->headers + r->header_bytes, name, strlen(name) + 1);
    r->header_bytes = value_at + (size_t)length + 1;
}

void reply_text(reply *r, const char *content_type, slice body, bool cacheable)
{
    r->status = 200;
    r->content_type = content_type;
    r->body = body;
    r->cacheable = cacheable;
    r->digest = cacheable ? digest(0, body.start, body.length) : 0;
}

void reply_owned(reply *r, const char *content_type, char *body, bool cacheable)
{
    if (body) {
        reply_text(r, content_type, slice_of(body), cacheable);
        r->owned_body = body;
    } else {
        reply_out_of_memory(r);
    }
}

void reply_json(reply *r, json_builder *document, bool cacheable)
{
    reply_owned(r, "application/json", json_print(document), cacheable);
}

void reply_boards(reply *r, board_writer boards, uint64_t columns_digest, bool cacheable)
{
    const size_t shape[] = {boards.format, boards.n, boards.boards};
    r->status = 200;
    r->content_type =
        boards.format == FORMAT_TEXT ? "text/plain; charset=utf-8" : "application/json";
    r->boards = boards;
    r->cacheable = cacheable;
    r->digest = digest(columns_digest, shape, sizeof shape);
}

size_t reply_length(const reply *r)
{
    return r->boards.n ? writer_length(&r->boards) : r->body.length;
}

void reply_replace_body(reply *r, char *body, size_t length)
{
    reply_release(r);
    r->owned_body = body;
    r->body = (slice){body, length};
    r->boards.n = 0;
}

static void begin_error(reply *r, error_kind kind, slice body)
{
    reply_release(r);
    *r = (reply){errors[kind].status, errors[kind].ended, "application/problem+json",
                 errors[kind].code, .body = body};
    if (errors[kind].header)
        reply_header(r, errors[kind].header, "%s", errors[kind].value);
}

/* The document is a constant, because building one would need memory. */
bool reply_out_of_memory(reply *r)
{
    begin_error(r, INTERNAL_ERROR,
                slice_of("{\"title\":\"Internal Server Error\",\"status\":500,"
                         "\"code\":\"internal_error\",\"detail\":\"out of memory\"}\n"));
    r->detail = (sentence){"out of memory"};
    return false;
}

bool reply_report(reply *r, error_report report, const char *detail_format, ...)
{
    va_list arguments;
    va_start(arguments, detail_format);
    sentence detail = sentence_of(detail_format, arguments);
    va_end(arguments);

    json_builder b = json_begin();
    json_add(&b, b.root, "title", cJSON_CreateString(errors[report.kind].title));
    json_add(&b, b.root, "status", json_whole(errors[report.kind].status));
    json_add(&b, b.root, "code", cJSON_CreateString(errors[report.kind].code));
    if (report.parameter)
        json_add(&b, b.root, "parameter", cJSON_CreateString(report.parameter));
    json_add(&b, b.root, "detail", cJSON_CreateString(detail.text));
    if (report.line)
        json_add(&b, b.root, "line", json_whole(report.line));
    if (report.cursor)
        json_add(&b, b.root, "cursor", cJSON_CreateString(report.cursor));
    if (report.to_skip)
        json_add(&b, b.root, "to_skip", json_whole(report.to_skip));
    char *body = json_print(&b);
    if (!body)
        return reply_out_of_memory(r);
    begin_error(r, report.kind, slice_of(body));
    r->owned_body = body;
    r->detail = detail;
    r->next = report.cursor;
    return false;
}

void reply_release(reply *r)
{
    free(r->owned_body);
    r->owned_body = NULL;
}
