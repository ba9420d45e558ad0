/* Sizes the service to its memory limit, so that no load can get it killed. */
#ifndef RUNTIME_SIZING_H
#define RUNTIME_SIZING_H

#include <stddef.h>
#include <stdint.h>

enum { MAX_LOOPS = 8, MIN_MEMORY_MB = 4, MIN_CONNECTIONS = 16 };

enum {
    /* One request makes a connection's whole buffer resident, so the buffer is kept small. */
    CONNECTION_BUFFER_BYTES = 32 << 10,
    /* libmicrohttpd holds one chunk of this size for each answer that is being streamed. */
    STREAM_CHUNK_BYTES = 64 << 10,
    /* A loop holds up to this many sockets beyond its max_connections. They are those on their way
     * to the loop, and those that it has dropped but not yet freed. */
    SPARE_CONNECTIONS = 4,
};

/* A sizing holds every setting that decides how much memory the service can come to use. */
typedef struct {
    uint64_t workers, memory_mb, max_connections; /* Each of these has a flag. */
    unsigned colours_n; /* Each worker has the memory to count fast by colours up to this n. */
    /* The kernel buffers this much for each socket, in each direction. */
    size_t send_buffer_bytes, receive_buffer_bytes;
} sizing;

/* Returns the default settings for a limit in bytes, which is UINT64_MAX if there is none. They fit
 * in the limit, unless it is below sizing_min_limit(). The result has this colours_n if there is
 * room for it, and otherwise 0. */
sizing sizing_for(uint64_t limit, uint64_t cpus, unsigned colours_n);

/* Returns the smallest limit that the service can run in, in bytes. */
uint64_t sizing_min_limit(void);

/* Returns the most bytes that the service can use with these settings, as a cgroup counts them. */
uint64_t sizing_peak(const sizing *s);

/* Returns how many event loops share the connections. */
size_t sizing_loops(const sizing *s);

/* Returns the default of --max-heavy. */
size_t sizing_max_heavy(const sizing *s);

#endif
