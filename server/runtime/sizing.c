/* How it works. sizing_peak adds up what each part of the service takes when all of them are at
 * their worst together: every workspace has been filled, the budget is spent, and every client has
 * stopped reading a large answer. sizing_for shares out the limit so that this sum fits:
 *
 * 1. The workers get up to a quarter of the limit.
 * 2. The budget gets half of what the process and its threads leave.
 * 3. The connections get the rest. Their sockets' buffers shrink first, and then their number.
 *
 * For example, 128 MiB on a host with 16 CPUs gives 4 workers, a budget of 42 MiB, and 129
 * connections. */
#include "runtime/sizing.h"

#include "nqueens.h"
#include "runtime/budget.h"
#include "text/slice.h"

enum {
    /* These are the defaults where memory is plentiful. */
    DEFAULT_MEMORY_MB = 256,
    DEFAULT_CONNECTIONS = 6000,
    DEFAULT_HEAVY = 64,
    MAX_SEND_BUFFER_BYTES = 512 << 10,

    /* A smaller send buffer slows down large answers, even to a proxy on the same machine. */
    MIN_SEND_BUFFER_BYTES = 64 << 10,
    /* The sockets' buffers shrink while there is room for fewer connections than this. */
    ENOUGH_CONNECTIONS = 1000,
    /* A loop has at least this many connections, so that heavy searches cannot hold them all. */
    MIN_CONNECTIONS_PER_LOOP = 2 * DEFAULT_HEAVY,
};

/* These are the costs, in bytes. They were measured, and then rounded up. */
enum {
    /* This covers the code that is in use, the libraries' data and the log's two buffers. */
    PROCESS_BYTES = 4 * MEBIBYTE,
    /* This covers the used part of a stack, and the kernel's records of a thread. */
    THREAD_BYTES = 128 << 10,
    /* A loop only runs small calls, so it never touches most of its workspace. */
    LOOP_WORKSPACE_BYTES = 3 * MEBIBYTE / 2,
    /* This covers the records that we, libmicrohttpd and the kernel keep of a connection. */
    CONNECTION_RECORD_BYTES = 12 << 10,
    /* The kernel lets a send buffer overflow by one segment. */
    SEGMENT_BYTES = 64 << 10,
};

static uint64_t worker_bytes(unsigned colours_n)
{
    return nq_workspace_memory(colours_n) + THREAD_BYTES;
}

static uint64_t connection_bytes(const sizing *s)
{
    const uint64_t in_process =
        CONNECTION_BUFFER_BYTES + STREAM_CHUNK_BYTES + CONNECTION_RECORD_BYTES;
    return in_process + s->send_buffer_bytes + SEGMENT_BYTES + s->receive_buffer_bytes;
}

size_t sizing_loops(const sizing *s)
{
    const size_t most = smaller(MAX_LOOPS, s->max_connections / MIN_CONNECTIONS_PER_LOOP);
    return most ? smaller(s->workers, most) : 1;
}

/* A heavy search holds its connection, so half of the connections are kept for others. */
size_t sizing_max_heavy(const sizing *s)
{
    return smaller(DEFAULT_HEAVY, s->max_connections / 2);
}

uint64_t sizing_peak(const sizing *s)
{
    /* Beside the workers, the pool has one thread for bulky steps. */
    const uint64_t pool_bytes = s->workers * worker_bytes(s->colours_n) + worker_bytes(0);
    const uint64_t loop_bytes =
        THREAD_BYTES + LOOP_WORKSPACE_BYTES + SPARE_CONNECTIONS * connection_bytes(s);
    /* A quarter is added for the memory that has been freed, but that malloc still holds. */
    const uint64_t budget_bytes = s->memory_mb * MEBIBYTE * 5 / 4;
    return PROCESS_BYTES + pool_bytes + sizing_loops(s) * loop_bytes + budget_bytes +
           s->max_connections * connection_bytes(s);
}

/* Requests are mostly shorter than answers, so the receive buffer is the smaller. */
static void set_buffers(sizing *s, size_t send_buffer_bytes)
{
    s->send_buffer_bytes = send_buffer_bytes;
    s->receive_buffer_bytes = send_buffer_bytes / 2;
}

static sizing smallest(void)
{
    sizing s = {.workers = 1, .memory_mb = MIN_MEMORY_MB, .max_connections = MIN_CONNECTIONS};
    set_buffers(&s, MIN_SEND_BUFFER_BYTES);
    return s;
}

uint64_t sizing_min_limit(void)
{
    const sizing s = smallest();
    return sizing_peak(&s);
}

/* A large workspace only speeds up the largest counts, so it is not worth the loss of a worker. */
static void add_workers(sizing *s, uint64_t limit, uint64_t cpus, unsigned colours_n)
{
    const uint64_t share = limit / 4;
    if (cpus * worker_bytes(colours_n) <= share)
        s->colours_n = colours_n;
    if (share >= worker_bytes(s->colours_n))
        s->workers = smaller(cpus, share / worker_bytes(s->colours_n));
}

static void add_budget(sizing *s, uint64_t limit)
{
    const uint64_t unused = limit - smaller(limit, sizing_peak(s));
    s->memory_mb = smaller(s->memory_mb + unused / 2 / MEBIBYTE, DEFAULT_MEMORY_MB);
}

static void add_connections(sizing *s, uint64_t limit)
{
    s->max_connections = ENOUGH_CONNECTIONS;
    set_buffers(s, MAX_SEND_BUFFER_BYTES);
    while (sizing_peak(s) > limit && s->send_buffer_bytes > MIN_SEND_BUFFER_BYTES)
        set_buffers(s, s->send_buffer_bytes / 2);

    s->max_connections = DEFAULT_CONNECTIONS;
    while (sizing_peak(s) > limit && s->max_connections > MIN_CONNECTIONS)
        s->max_connections--;
}

sizing sizing_for(uint64_t limit, uint64_t cpus, unsigned colours_n)
{
    sizing s = smallest();
    add_workers(&s, limit, cpus, colours_n);
    add_budget(&s, limit);
    add_connections(&s, limit);
    return s;
}
