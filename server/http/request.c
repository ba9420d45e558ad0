/* A request's way: check its head, take its body, run its call, send the reply, account for it. */
#include "http/request.h"

#include <stdlib.h>
#include <string.h>

#include "call/arguments.h"
#include "call/stages.h"
#include "http/body.h"
#include "http/cors.h"
#include "http/log.h"
#include "http/metrics.h"
#include "http/plain_endpoints.h"
#include "http/response.h"

enum {
    MAX_DISCARDED_BYTES = 8 * MAX_BODY_BYTES,
    STATUS_CLIENT_GONE = 499, /* Only ever logged, as nginx does. */
};

typedef struct {
    call call; /* First, so that a job is its request. */
    connection *connection;
    request_head head;
    const endpoint *endpoint;
    upload body;
    bool was_in_pool, answered;
    size_t uploaded;
} request;

static enum MHD_Result accept_argument(void *context, enum MHD_ValueKind kind, const char *name,
                                       size_t name_length, const char *value, size_t value_length)
{
    (void)kind;
    slice text = {value ? value : "", value_length};
    return arguments_accept(context, (slice){name, name_length}, text) ? MHD_YES : MHD_NO;
}

static void accept_url(request *r)
{
    call *c = &r->call;
    MHD_get_connection_values_n(r->connection->handle, MHD_GET_ARGUMENT_KIND, accept_argument, c);
    if (r->endpoint->format && !c->reply.status)
        arguments_accept(c, slice_of("format"), slice_of(r->endpoint->format));
}

static void dispatch(request *r)
{
    call *c = &r->call;
    const request_head *head = &r->head;
    /* A page can only read the 404 of an unknown path if its preflight passes. */
    if (strcmp(head->method, "OPTIONS") == 0 && (r->endpoint || head->is_preflight))
        cors_answer_preflight(&c->reply);
    else if (!r->endpoint)
        endpoint_not_found(&c->reply, head->path);
    else if (!head->is_post && !head->is_get)
        reply_error(&c->reply, METHOD_NOT_ALLOWED, NULL, "%s is not allowed; use " ALLOWED_METHODS,
                    excerpt_of(slice_of(head->method)).text);
    else if (c->route && head->is_post && head->compression)
        reply_error(&c->reply, UNSUPPORTED_CONTENT, NULL,
                    "Content-Encoding \"%s\" is not supported; send the body uncompressed",
                    excerpt_of(slice_of(head->compression)).text);
    else if (body_check_length(c, head->body_length) && c->route)
        accept_url(r);
}

static enum MHD_Result send_reply(request *r)
{
    r->answered = true;
    return response_send(r->connection, &r->head, &r->call);
}

static void job_ended(job *self, stop_reason why)
{
    request *r = (request *)self;
    stages_conclude(&r->call, why);
    connection_wake(r->connection);
}

static enum MHD_Result begin(connection *from, const char *target, const char *method,
                             const char *version, void **context)
{
    request *r = *context = from ? malloc(sizeof *r) : NULL;
    if (!r)
        return MHD_NO;
    service *s = from->set->service;
    *r = (request){.connection = from};
    call *c = &r->call;
    call_init(c, &s->settings.limits, &s->memory, NULL);
    c->job.end = job_ended;
    s->requests_in_flight++;
    connection_await(from, 0);

    bool sound = head_read(&r->head, from, method, target, version, &c->reply);
    r->endpoint = endpoint_find(r->head.path);
    c->route = r->endpoint ? r->endpoint->route : NULL;
    if (sound)
        dispatch(r);

    /* An answer now closes the connection, and a client that is still sending would see only a
     * broken pipe. So a refusal waits for the body's end, unless the client asked first. */
    bool cannot_wait =
        r->head.expects || r->head.closes || r->head.body_length > MAX_DISCARDED_BYTES;
    return c->reply.status && cannot_wait ? send_reply(r) : MHD_YES;
}

static enum MHD_Result take_upload(request *r, slice bytes)
{
    call *c = &r->call;
    r->uploaded += bytes.length;
    connection_progress(r->connection, bytes.length);
    if (!c->reply.status && r->head.is_post && c->route && !body_append(c, &r->body, bytes))
        body_drop(c, &r->body);
    return r->uploaded > MAX_DISCARDED_BYTES ? MHD_NO : MHD_YES;
}

static bool read_body(call *c)
{
    return body_read_arguments(c, &((request *)c)->body);
}

static enum MHD_Result run(request *r)
{
    call *c = &r->call;
    service *s = r->connection->set->service;
    if (!c->reply.status && !c->route)
        plain_endpoint_answer(r->endpoint, s, c);
    c->gather = r->head.is_post ? read_body : NULL;
    c->input_bytes = r->body.length;
    if (!c->reply.status && !r->was_in_pool && stages_begin(c, r->connection->set->workspace)) {
        r->was_in_pool = true;
        stop_reason refusal = pool_submit(s->workers, &c->job);
        if (!refusal) { /* Its waking reaches this thread only after the handler returns. */
            connection_sleep(r->connection, &c->job);
            return MHD_YES;
        }
        stages_conclude(c, refusal);
    }
    return c->reply.status ? send_reply(r) : MHD_NO;
}

enum MHD_Result request_handle(void *unused, struct MHD_Connection *handle, const char *path,
                               const char *method, const char *version, const char *uploaded,
                               size_t *uploaded_size, void **context)
{
    (void)unused;
    if (!*context)
        return begin(connection_of(handle), path, method, version, context);
    slice bytes = {uploaded, *uploaded_size};
    *uploaded_size = 0;
    return bytes.length ? take_upload(*context, bytes) : run(*context);
}

static void note_outcome(request *r, struct MHD_Connection *handle,
                         enum MHD_RequestTerminationCode how)
{
    reply *answer = &r->call.reply;
    const union MHD_ConnectionInfo *sent =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_HTTP_STATUS);
    if (sent && !r->answered) { /* libmicrohttpd met a bad chunk, and answered by itself. */
        reply_error(answer, MALFORMED_REQUEST, NULL, "bad chunk");
        answer->status = sent->http_status;
    } else if (how != MHD_REQUEST_TERMINATED_COMPLETED_OK) {
        answer->status = answer->status ? answer->status : STATUS_CLIENT_GONE;
        answer->ended = ENDED_CANCELLED;
    }
}

void request_completed(void *unused, struct MHD_Connection *handle, void **context,
                       enum MHD_RequestTerminationCode how)
{
    (void)unused;
    request *r = *context;
    if (!r)
        return;
    call *c = &r->call;
    service *s = r->connection->set->service;
    note_outcome(r, handle, how);
    nanos duration = clock_now() - c->arrival;
    metrics_record(s->metrics, r->endpoint, &c->reply, duration);
    if (s->log && !(endpoint_is_probe(r->endpoint) && c->reply.status < MHD_HTTP_BAD_REQUEST))
        log_request(s->log, r->connection, &r->head, c, duration);

    connection_await(r->connection, 0);
    body_drop(c, &r->body);
    call_release(c);
    free(r);
    *context = NULL;
    s->requests_in_flight--;
}
