/* Fails each allocation of a request in turn. The answer must be the right one or an error, and
 * nothing may leak. The right answer is made in zeroed memory and the others in dirty memory, so an
 * answer that depends on uninitialised memory fails too.
 *
 * This program defines malloc itself, on top of glibc's, so that the allocations of cJSON, stdio
 * and libmicrohttpd fail too. A sanitizer has its own malloc, so the sanitizer builds leave this
 * program out. */
#include <errno.h>
#include <sys/socket.h>

#include "call/stages.h"
#include "http/body.h"
#include "http/log.h"
#include "http/loop.h"
#include "http/metrics.h"
#include "programs/fixture.h"
#include "support/searches.h"

static atomic_long live_blocks;
/* When this is 3, the third allocation from now fails. At 0 or below, none does. */
static atomic_long countdown;
/* A thread that plays the client has its allocations neither counted down nor failed. */
static _Thread_local bool is_client;
/* malloc fills each block with this number, over and over. */
static _Atomic uint16_t filler;

static bool fails(void)
{
    if (is_client || atomic_fetch_sub(&countdown, 1) != 1)
        return false;
    errno = ENOMEM;
    return true;
}

static void *counted(void *block)
{
    if (block)
        live_blocks++;
    return block;
}

static void *filled(uint16_t *block, size_t bytes)
{
    const uint16_t value = filler;
    for (size_t i = 0; block && i < bytes / sizeof *block; i++)
        block[i] = value;
    return block;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*,readability-inconsistent-*): glibc's names */
void *__libc_malloc(size_t bytes), *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t bytes), *__libc_memalign(size_t alignment, size_t bytes);
void __libc_free(void *block);

void *malloc(size_t bytes)
{
    return fails() ? NULL : counted(filled(__libc_malloc(bytes), bytes));
}

void *calloc(size_t count, size_t size)
{
    return fails() ? NULL : counted(__libc_calloc(count, size));
}

void *aligned_alloc(size_t alignment, size_t bytes)
{
    return fails() ? NULL : counted(__libc_memalign(alignment, bytes));
}

void *realloc(void *block, size_t bytes)
{
    if (!block)
        return malloc(bytes);
    return fails() ? NULL : __libc_realloc(block, bytes);
}

void free(void *block)
{
    if (block)
        live_blocks--;
    __libc_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl*,readability-inconsistent-*) */

typedef struct {
    const char *path, *body;
    unsigned status; /* This is the status when no allocation fails. */
    bool wants_text;
    bool accepts_gzip;
} example;

typedef struct {
    unsigned status; /* This is 0 if the connection was closed. */
    char body[1 << 17];
    size_t gzip_bytes; /* This is the size of the body as it was sent, or 0 if it came plain. */
    bool has_failed;   /* The request reached the allocation that was to fail. */
} outcome;

typedef void runner(const example *e, long failing, outcome *result);

static const call_limits limits = {.max_boards = MAX_BOARDS,
                                   .max_timeout_ms = MAX_TIMEOUT_MS,
                                   .workers = 1,
                                   .has_no_default_timeout = true};

static void fail_each_allocation(runner *run, const example *e)
{
    static outcome right, got;
    filler = 0;
    run(e, 0, &right); /* This also fills the caches that glibc never frees. */
    ck_assert_msg(right.status == e->status, "%s %s: %.300s", e->path, e->body, right.body);
    filler = 2; /* A small number can pass for a valid setting, where a large one is ignored. */
    long failing = 0;
    do {
        long blocks_before = live_blocks;
        run(e, ++failing, &got);
        long leaked = live_blocks - blocks_before;
        bool is_right = got.status == right.status && strcmp(got.body, right.body) == 0 &&
                        (!got.gzip_bytes || got.gzip_bytes == right.gzip_bytes);
        bool is_error = got.status == 0 || (got.status >= 500 && strstr(got.body, "memory"));
        ck_assert_msg(leaked == 0 && (is_right || (is_error && got.has_failed)),
                      "%s %s, failing allocation %ld: %ld blocks leaked, status %u: %.300s",
                      e->path, e->body, failing, leaked, got.status, got.body);
    } while (got.has_failed);
    ck_assert(failing > 1);
}

static upload body;

static bool read_body(call *c)
{
    return body_read_arguments(c, &body);
}

static void run_call(const example *e, long failing, outcome *result)
{
    budget memory = {.total = 64 << 20};
    nq_workspace *workspace = workspace_at(0);
    call c;
    call_init(&c, &limits, &memory, endpoint_find(e->path)->route);
    c.read_body_arguments = read_body;
    c.wants_text = e->wants_text;
    countdown = failing;
    if (body_append(&c, &body, slice_of(e->body)) && stages_begin(&c, workspace)) {
        while (job_run(&c.job, workspace, NEVER))
            continue;
        stages_conclude(&c, STOP_FINISHED);
    }
    result->has_failed = atomic_exchange(&countdown, 0) <= 0;

    ck_assert(c.reply.status && c.reply.body.length < sizeof result->body);
    result->status = c.reply.status;
    size_t length = c.reply.body.length;
    if (c.reply.boards.n)
        length = writer_fill(&c.reply.boards, result->body, sizeof result->body - 1);
    else
        memcpy(result->body, c.reply.body.start, length);
    result->body[length] = '\0';
    body_drop(&c, &body);
    call_release(&c);
    ck_assert_uint_eq(memory.used, 0);
}

TEST(a_call_of_any_route_gives_the_right_answer_or_an_error)
{
    static const example examples[] = {
        {"/solve", "n=6", .status = 200},
        {"/solve", "{\"n\":8,\"queens\":[[0,0]],\"format\":\"columns\"}", .status = 200},
        {"/solve", "n=11&offset=2000&limit=2&unique=false", .status = 200},
        {"/solve", "n=8&unique=true", .status = 200},
        {"/solve", "n=40&limit=1", .status = 200},
        {"/solve", "n=8&format=svg&blocked=0:0", .status = 200},
        {"/solve", "n=0", .status = 400},
        {"/solve", "{\"n\":4", .status = 400},
        {"/count", "n=9", .status = 200},
        {"/count", "n=9&part=1/3", .status = 200},
        {"/count", "n=9&blocked=1:1", .status = 200},
        {"/random", "n=200&seed=1&format=columns", .status = 200},
        {"/random", "n=8&seed=1&limit=3&uniform=true&queens=0:0", .status = 200},
        {"/heatmap", "n=5&queens=0:0", .status = 200},
        {"/puzzle", "n=7&seed=1", .status = 200},
        {"/trace", "n=6", .status = 200},
        {"/validate", "1302", .status = 200},
        {"/validate", "n=8&queens=0:0", .status = 200},
        {"/validate", "n=4&queens=0:0", .status = 200},
        {"/validate", "n=6&queens=0:0,1:1&blocked=1:1", .status = 200},
        {"/validate", "no board", .status = 400},
        {"/grade", "n=5&boards=02413%0A02413%0A01234%0Adone", .status = 200},
        {"/grade", "n=5&expect=count&boards=10", .status = 200},
    };
    for (size_t i = 0; i < LENGTH(examples); i++) {
        example e = examples[i];
        fail_each_allocation(run_call, &e);
        e.wants_text = true;
        fail_each_allocation(run_call, &e);
    }
}

/* Starts a whole service in this process, sends it one request over a pair of sockets, and stops
 * it. */
static void run_request(const example *e, long failing, outcome *result)
{
    service s = {
        .settings = {.kernel = nq_kernel_at(0),
                     .limits = limits,
                     .client_timeout_ms = 600000,
                     .cors_origin = "*"},
        .memory.total = 64 << 20,
        .workers =
            pool_new((pool_settings){.workers = 1, .max_heavy = 1, .kernel = nq_kernel_at(0)}),
        .metrics = metrics_new(),
        .log = log_new(!e->wants_text),
    };
    loop *l = loop_start(&s, 1);
    int sockets[2];
    ck_assert(socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) == 0);
    client c = {.socket = sockets[0]};
    countdown = failing;
    loop_adopt(l, sockets[1], (client_address){.v4.sin_family = AF_INET});
    send_text(
        &c,
        "POST %s HTTP/1.1\r\nHost: test\r\nAccept-Encoding: %s\r\nContent-Length: %zu\r\n\r\n%s",
        e->path, e->accepts_gzip ? "gzip" : "identity", strlen(e->body), e->body);
    result->status = (unsigned)receive(&c);
    result->gzip_bytes = *header(&c, "Content-Encoding") ? c.length : 0;
    if (result->gzip_bytes)
        ck_assert(gunzip(&c));
    (void)snprintf(result->body, sizeof result->body, "%s", c.body);
    client_close(&c);

    pool_close(s.workers);
    loop_stop(l);
    pool_free(s.workers);
    log_free(s.log);
    free(s.metrics);
    result->has_failed = atomic_exchange(&countdown, 0) <= 0;
    ck_assert(s.memory.used == 0 && s.requests_in_flight == 0 && s.connections == 0);
}

/* Without the memory for a connection or a response, the server can only hang up. */
TEST(a_request_gets_the_right_answer_or_an_error_or_is_hung_up_on)
{
    static const example examples[] = {
        {"/solve", "n=4", .status = 200},
        {"/solve", "n=9", .status = 200},       /* This answer is long enough to be streamed. */
        {"/trace", "{\"n\":1}", .status = 200}, /* This call goes to the pool. */
        {"/solve", "n=10", .status = 200, .accepts_gzip = true},
        /* This answer is long enough to be compressed in the pool. */
        {"/solve", "n=11", .status = 200, .accepts_gzip = true},
        {"/healthz", "", .status = 200},
        {"/nothing", "", .status = 404, .wants_text = true}, /* Here it is the log that is text. */
    };
    is_client = true;
    ck_assert(freopen("/dev/null", "w", stdout)); /* The log goes there. */
    for (size_t i = 0; i < LENGTH(examples); i++)
        fail_each_allocation(run_request, &examples[i]);
}
