/* Takes a request from its first header to its line in the log.
 *
 * How it works. libmicrohttpd calls request_handle several times for one request, always on the
 * loop's thread, and keeps a pointer to our `request` between the calls. For a POST to /solve:
 *
 * 1. The headers have arrived. begin_request checks them, finds the endpoint, and gives the URL's
 *    parameters to the call, which is one use of a route (see call/call.h).
 * 2. A piece of the body has arrived, and receive_body appends it. This repeats for each piece.
 * 3. The request is complete. run_request starts the call. A small call ends at once, and its reply
 *    is sent. Any other call goes to the pool, and the connection is suspended.
 * 4. A worker ends the call's job in job_ended, which has the loop resume the connection.
 *    libmicrohttpd then calls the handler as in step 3, and this time the reply is there to send.
 * 5. If the client accepts gzip, the reply is compressed before it is sent. A long reply goes to
 *    the pool for that, as a second job, and the connection is suspended and resumed once more.
 *
 * A GET looks in the cache at step 3. If its answer is there, it is sent at once. If not, the
 * answer is offered to the cache when it is sent.
 *
 * When the reply has been sent, or the client has gone, libmicrohttpd calls request_completed.
 *
 * Any step may put an error in the call's reply. The later steps then only discard the body and
 * send that error. A handler that returns MHD_NO makes libmicrohttpd close the connection. */
#include "http/request.h"

#include <stdlib.h>
#include <string.h>

#include "call/arguments.h"
#include "call/stages.h"
#include "http/body.h"
#include "http/cache.h"
#include "http/cors.h"
#include "http/gzip.h"
#include "http/log.h"
#include "http/metrics.h"
#include "http/response.h"

enum {
    /* The server reads this much of a refused body, and then hangs up. */
    MAX_DISCARDED_BYTES = 8 * MAX_BODY_BYTES,
    STATUS_CLIENT_GONE = 499, /* This status is never sent. nginx logs the same number. */
};

typedef struct {
    call call; /* This comes first, so a pointer to the call or its job points to the request. */
    connection *connection;
    request_head head;
    const endpoint *endpoint; /* This is NULL for an unknown path. */
    upload body;
    bool was_in_pool, answered;
    size_t uploaded;  /* This counts the bytes of the body, also those that were discarded. */
    job *compression; /* This is NULL unless the reply is being compressed. */
    cache_key key;
    cache_hit cached;
} request;

static enum MHD_Result accept_argument(void *context, enum MHD_ValueKind kind, const char *name,
                                       size_t name_length, const char *value, size_t value_length)
{
    (void)kind;
    request *r = context;
    slice parameter = {name, name_length}, text = {value ? value : "", value_length};
    cache_key_add(&r->key, parameter);
    cache_key_add(&r->key, text);
    return arguments_accept(&r->call, parameter, text) ? MHD_YES : MHD_NO;
}

/* libmicrohttpd's lookup would read n=4%00x as 4, and would silently pick one of n=4&n=8. So every
 * parameter is visited, with its length. A parameter with no "=" has a value of NULL. */
static void accept_url(request *r)
{
    call *c = &r->call;
    MHD_get_connection_values_n(r->connection->handle, MHD_GET_ARGUMENT_KIND, accept_argument, r);
    if (r->endpoint->format && !c->reply.status)
        arguments_accept(c, slice_of("format"), slice_of(r->endpoint->format));
}

/* Answers or refuses what the head alone decides. Otherwise this reads the URL's parameters. */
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

static bool wants_compression(const request *r)
{
    const reply *answer = &r->call.reply;
    return r->head.accepts_gzip && gzip_suits(answer) && !answer->is_gzipped;
}

static enum MHD_Result send_reply(request *r)
{
    r->answered = true;
    if (r->cached.entry)
        return response_send(r->connection, &r->head, &r->call, &r->cached.response);
    enum MHD_Result queued = response_send(r->connection, &r->head, &r->call, NULL);
    /* A reply that could not be compressed is not kept, so that the next request tries again. */
    if (r->head.is_get && !wants_compression(r))
        cache_keep(&r->key, &r->call);
    return queued;
}

static void ask_to_resume(const request *r)
{
    connections_post(r->connection->set, (message){RESUME, .suspended = r->connection});
}

/* This runs on a worker. */
static void job_ended(job *self, stop_reason why)
{
    request *r = (request *)self;
    stages_conclude(&r->call, why);
    ask_to_resume(r);
}

/* This runs on a worker too. */
static void compression_ended(job *self, stop_reason why)
{
    (void)why;
    ask_to_resume((request *)gzip_call_of(self));
}

/* Gives a job to the pool, and suspends the connection until the job ends. Returns STOP_NOT_YET,
 * or the pool's reason for refusing the job. */
static stop_reason wait_for_pool(request *r, job *j)
{
    stop_reason refusal = pool_submit(r->connection->set->service->workers, j);
    /* The job may have ended already. That is safe, because this thread only reads the message to
     * resume after the handler has returned. */
    if (!refusal)
        connection_suspend(r->connection, j);
    return refusal;
}

static enum MHD_Result send_after_compression(request *r)
{
    const bool has_hung_up = r->compression->cancelled;
    gzip_end(r->compression);
    r->compression = NULL;
    return has_hung_up ? MHD_NO : send_reply(r);
}

static enum MHD_Result compress_and_send(request *r)
{
    r->compression = wants_compression(r) ? gzip_begin(&r->call) : NULL;
    if (!r->compression)
        return send_reply(r);
    r->compression->end = compression_ended;
    if (gzip_run_inline(r->compression, r->connection->set->workspace))
        return send_after_compression(r);
    stop_reason refusal = wait_for_pool(r, r->compression);
    return refusal ? send_after_compression(r) : MHD_YES;
}

static bool read_body(call *c)
{
    return body_read_arguments(c, &((request *)c)->body);
}

static enum MHD_Result begin_request(connection *from, const char *target, const char *method,
                                     const char *version, void **context)
{
    request *r = from ? malloc(sizeof *r) : NULL;
    if (!r)
        return MHD_NO;
    *context = r;
    service *s = from->set->service;
    *r = (request){.connection = from};
    call *c = &r->call;
    call_init(c, &s->settings.limits, &s->memory, NULL);
    c->job.end = job_ended;
    s->requests_in_flight++;
    connection_await(from, 0);

    bool is_valid = head_read(&r->head, from, method, target, version, &c->reply);
    r->endpoint = endpoint_find(r->head.path);
    c->route = r->endpoint ? r->endpoint->route : NULL;
    cache_key_start(&r->key, r->head.path, r->head.accepts_gzip);
    if (is_valid)
        dispatch(r);

    /* If the handler answers in its first call, libmicrohttpd closes the connection, and a client
     * that is still sending sees only a broken pipe. So an error waits for the end of the body,
     * unless the client waits for our consent, or the end is unknown or too far off. */
    bool cannot_wait =
        r->head.expects_continue || r->head.must_close || r->head.body_length > MAX_DISCARDED_BYTES;
    return c->reply.status && cannot_wait ? send_reply(r) : MHD_YES;
}

/* libmicrohttpd takes no answer in the middle of a body, so after an error the rest of the body is
 * read and discarded. */
static enum MHD_Result receive_body(request *r, slice bytes)
{
    call *c = &r->call;
    r->uploaded += bytes.length;
    connection_progress(r->connection, bytes.length);
    bool is_wanted = !c->reply.status && r->head.is_post && c->route;
    if (is_wanted && !body_append(c, &r->body, bytes))
        body_drop(c, &r->body);
    return r->uploaded > MAX_DISCARDED_BYTES ? MHD_NO : MHD_YES;
}

/* Answers for an endpoint that runs no route. That takes no worker, so it is never kept waiting. */
static void answer_without_route(const endpoint *e, const service *s, call *c)
{
    reply *r = &c->reply;
    if (e->kind == SERVES_FILE) {
        reply_header(r, "Content-Security-Policy",
                     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
                     "connect-src 'self'; base-uri 'none'; form-action 'none'; "
                     "frame-ancestors 'self'");
        reply_text(r, e->content_type, e->file, true);
    } else if (e->kind == SERVES_METRICS) {
        reply_owned(r, "text/plain; version=0.0.4; charset=utf-8", metrics_print(s), false);
    } else if (e->kind == PROBES_READINESS && s->draining) {
        call_give_up(c, STOP_DRAINING, NULL);
    } else {
        reply_text(r, "application/json", slice_of("{\"status\":\"ok\"}\n"), false);
    }
}

static enum MHD_Result run_request(request *r)
{
    call *c = &r->call;
    if (r->compression)
        return send_after_compression(r);
    if (r->was_in_pool) /* A job ends without a reply only if its client has hung up. */
        return c->reply.status ? compress_and_send(r) : MHD_NO;

    if (!c->reply.status && r->head.is_get)
        r->cached = cache_answer(&r->key, c);
    if (!c->reply.status && !c->route)
        answer_without_route(r->endpoint, r->connection->set->service, c);
    if (c->reply.status)
        return compress_and_send(r);

    c->read_body_arguments = r->head.is_post ? read_body : NULL;
    c->input_bytes = r->body.length;
    if (!stages_begin(c, r->connection->set->workspace))
        return compress_and_send(r);
    r->was_in_pool = true;
    stop_reason refusal = wait_for_pool(r, &c->job);
    if (!refusal)
        return MHD_YES;
    stages_conclude(c, refusal);
    return compress_and_send(r);
}

enum MHD_Result request_handle(void *unused, struct MHD_Connection *handle, const char *path,
                               const char *method, const char *version, const char *uploaded,
                               size_t *uploaded_size, void **context)
{
    (void)unused;
    if (!*context)
        return begin_request(connection_of(handle), path, method, version, context);
    slice bytes = {uploaded, *uploaded_size};
    *uploaded_size = 0; /* This tells libmicrohttpd that all of the bytes were taken. */
    return bytes.length ? receive_body(*context, bytes) : run_request(*context);
}

/* Corrects the reply to what the client really got, for the log and the metrics. */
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

/* Probes and scrapes of the metrics arrive every few seconds, so only failures are logged. */
static bool is_worth_logging(const request *r)
{
    bool is_monitoring = r->endpoint && !r->endpoint->route && r->endpoint->kind != SERVES_FILE;
    return !is_monitoring || r->call.reply.status >= MHD_HTTP_BAD_REQUEST;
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
    if (s->log && is_worth_logging(r))
        log_request(s->log, r->connection, &r->head, c, duration);

    connection_await(r->connection, 0);
    body_drop(c, &r->body);
    if (r->compression)
        gzip_end(r->compression);
    cache_release(r->cached);
    call_release(c);
    free(r);
    *context = NULL;
    s->requests_in_flight--;
}
