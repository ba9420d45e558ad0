/* An answer, before it is HTTP: a status, some headers and a body. */
#ifndef CALL_REPLY_H
#define CALL_REPLY_H

#include "call/json.h"
#include "call/writer.h"
#include "text/digest.h"

typedef enum {
    MISSING_PARAMETER,
    INVALID_PARAMETER,
    UNKNOWN_PARAMETER,
    INVALID_JSON,
    INVALID_CURSOR,
    UNREADABLE_BOARD,
    AMBIGUOUS_BOARD,
    MALFORMED_REQUEST,
    NOT_FOUND,
    METHOD_NOT_ALLOWED,
    BODY_TOO_LARGE,
    URL_TOO_LONG,
    HEADERS_TOO_LONG,
    UNSUPPORTED_CONTENT,
    UNSUPPORTED_TRANSFER,
    TOO_MANY_BOARDS,
    TIMED_OUT,
    OVER_BUDGET,
    INTERNAL_ERROR,
    OVERLOADED,
    DRAINING,
} error_kind;

/* Why the work on a request ended, for the log and the metrics. */
typedef enum {
    ENDED_COMPLETE,
    ENDED_LIMIT,
    ENDED_TIMEOUT,
    ENDED_REJECTED,
    ENDED_OVERLOADED,
    ENDED_DRAINING,
    ENDED_CANCELLED,
    ENDED_ERROR,
    ENDING_COUNT,
} ending;
extern const char *const ending_names[ENDING_COUNT];

#define ALLOWED_METHODS "GET, HEAD, POST, OPTIONS"

enum { REPLY_HEADER_BYTES = 4096 }; /* What nginx takes from an upstream by default. */

typedef struct {
    unsigned status; /* 0 until there is an answer. */
    ending ended;
    const char *content_type;
    const char *code; /* Of an error. */
    sentence detail;
    bool finds_fault; /* It is a verdict, and against what was sent. */
    bool cacheable;   /* The request alone decides the answer. */
    uint64_t digest;  /* Of the body, if cacheable. */
    slice body;       /* Unless there are boards to write. */
    char *owned_body; /* Freed with the reply. */
    board_writer boards;
    const char *next; /* The cursor that goes on from a partial answer or an error, or NULL. */
    size_t header_bytes;
    char headers[REPLY_HEADER_BYTES]; /* Names and values in turn, each with a NUL. */
} reply;

/* Leaves out a header that there is no room for. */
PRINTF_LIKE(3, 4) void reply_header(reply *r, const char *name, const char *format, ...);

void reply_text(reply *r, const char *content_type, slice body, bool cacheable);
/* Takes over `body`; NULL stands for an allocation that failed. */
void reply_owned(reply *r, const char *content_type, char *body, bool cacheable);
void reply_json(reply *r, json_builder *document, bool cacheable);
/* `columns_digest` covers the columns, which must outlive the reply. */
void reply_boards(reply *r, board_writer boards, uint64_t columns_digest, bool cacheable);

typedef struct {
    error_kind kind;
    const char *parameter, *cursor; /* Either may be NULL. */
    size_t line;                    /* Of pasted text, or 0. */
    uint64_t to_skip;
} error_report;

/* Replaces any answer so far. Returns false, for callers that report failure. */
PRINTF_LIKE(3, 4) bool reply_report(reply *r, error_report p, const char *detail_format, ...);
#define reply_error(r, error, name, ...)                                                           \
    reply_report(r, (error_report){.kind = (error), .parameter = (name)}, __VA_ARGS__)
bool reply_out_of_memory(reply *r);

void reply_release(reply *r);

#endif
