/* A reply is a status, some headers and a body. It answers a "call", which is one use of a route,
 * by an HTTP request or from the command line. http/response.c sends a reply, and
 * tools/cli/route_command.c prints one. Every error is a JSON problem document (RFC 9457), made
 * from the table in reply.c. */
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
    TOO_MANY_BOARDS, /* The request asks for more boards than one answer may hold. */
    TIMED_OUT,
    OVER_BUDGET, /* The answer needs more memory than even an idle server would grant. */
    INTERNAL_ERROR,
    OVERLOADED, /* Other requests have the workers or the memory, so a retry may succeed. */
    DRAINING,   /* The server is shutting down. */
} error_kind;

/* The log and the metrics say why the work on a request ended. */
typedef enum {
    ENDED_COMPLETE,
    ENDED_LIMIT, /* It reached the request's `limit`, or a limit on an answer's size or memory. */
    ENDED_TIMEOUT,
    ENDED_REJECTED, /* The request itself was at fault, as with an invalid parameter. */
    ENDED_OVERLOADED,
    ENDED_DRAINING,  /* The server is shutting down. */
    ENDED_CANCELLED, /* The connection closed before the whole answer was sent. */
    ENDED_ERROR,     /* The server failed: see INTERNAL_ERROR. */
    ENDING_COUNT,
} ending;
extern const char *const ending_names[ENDING_COUNT];

#define ALLOWED_METHODS "GET, HEAD, POST, OPTIONS"

/* A reply's headers must fit in this many bytes, because nginx, as a proxy in front of the server,
 * by default refuses a response with longer headers. */
enum { REPLY_HEADER_BYTES = 4096 };

typedef struct {
    unsigned status; /* This is 0 until the call has been answered. */
    ending ended;
    const char *content_type;
    /* This names the error, as in "invalid_parameter". It is NULL for a success. */
    const char *code;
    sentence detail; /* This explains the error. */
    /* The validate or grade route has judged the user's boards, and they did not pass. The status
     * is still 200, but on the command line the exit code is 1. */
    bool finds_fault;
    bool cacheable;  /* The same request always gets this same answer. */
    uint64_t digest; /* This is a hash of a cacheable body, from which the ETag is made. */
    bool is_gzipped; /* The body has been compressed. `digest` is still that of the plain body. */
    slice body;
    char *owned_body;    /* This is the body's memory, if that is to be freed with the reply. */
    board_writer boards; /* If boards.n is not 0, these boards are written in place of `body`. */
    const char *next;    /* This is the cursor from which the client can go on, or NULL. */
    size_t header_bytes;
    /* This holds names and values in turn, each ending in a NUL. */
    char headers[REPLY_HEADER_BYTES];
} reply;

/* Adds a header, unless there is no room for it. */
PRINTF_LIKE(3, 4) void reply_header(reply *r, const char *name, const char *format, ...);

/* Each of the next four functions sets the status to 200, and sets the body. */

/* `body` is not copied, so it must outlive the reply. */
void reply_text(reply *r, const char *content_type, slice body, bool cacheable);
/* The reply will free `body`. If that is NULL, the answer is that memory ran out. */
void reply_owned(reply *r, const char *content_type, char *body, bool cacheable);
void reply_json(reply *r, json_builder *document, bool cacheable);
/* The boards' columns must outlive the reply. `columns_digest` is their hash. */
void reply_boards(reply *r, board_writer boards, uint64_t columns_digest, bool cacheable);

/* Returns the length of the body, or of the boards' text. Ask before any board is written. */
size_t reply_length(const reply *r);
/* Replaces the body or the boards with the same answer in another form: the gzipped body, or the
 * boards written out as text. The reply will free `body`. */
void reply_replace_body(reply *r, char *body, size_t length);

/* The members of an error's document. Those that are NULL or 0 are left out. */
typedef struct {
    error_kind kind;
    /* `parameter` names the parameter that is at fault. `cursor` records how far an unfinished
     * search has come, so that the client can send it back and go on from there. */
    const char *parameter, *cursor;
    size_t line;      /* This is the line of pasted text that could not be read. */
    uint64_t to_skip; /* This many boards of the request's offset are still to be skipped. */
} error_report;

/* These three replace any earlier answer with an error. They always return false, so that a
 * function can answer and report its failure in one statement. */
PRINTF_LIKE(3, 4) bool reply_report(reply *r, error_report report, const char *detail_format, ...);
#define reply_error(r, error, name, ...)                                                           \
    reply_report(r, (error_report){.kind = (error), .parameter = (name)}, __VA_ARGS__)
bool reply_out_of_memory(reply *r);

void reply_release(reply *r);

#endif
