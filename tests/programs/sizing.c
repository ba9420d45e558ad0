/* The default settings must fit in a memory limit, both by their own sum and by the kernel's count.
 */
#include <inttypes.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#include "programs/fixture.h"
#include "routes/count/query.h"
#include "runtime/budget.h"
#include "runtime/host.h"
#include "runtime/sizing.h"

TEST(the_defaults_fit_every_limit_that_the_service_starts_in)
{
    static const uint64_t cpu_counts[] = {1, 2, 3, 16, 192};
    ck_assert_uint_le(sizing_min_limit(), 32 << 20);
    for (uint64_t limit = sizing_min_limit(); limit < UINT64_C(1) << 36; limit += limit / 20) {
        for (size_t i = 0; i < LENGTH(cpu_counts); i++) {
            const sizing s = sizing_for(limit, cpu_counts[i], MAX_SERVED_COLOURS_N);
            ck_assert_uint_le(sizing_peak(&s), limit);
            ck_assert(s.workers >= 1 && s.workers <= cpu_counts[i]);
            ck_assert(s.memory_mb >= MIN_MEMORY_MB && s.max_connections >= MIN_CONNECTIONS);
            /* Heavy searches can never hold all the connections of a loop. */
            ck_assert_uint_le(2 * sizing_max_heavy(&s), s.max_connections / sizing_loops(&s));
        }
    }
}

TEST(the_defaults_are_those_in_the_manual)
{
    static const struct {
        uint64_t limit_mb, cpus, workers, memory_mb, max_connections;
    } rows[] = {
        {32, 16, 1, 5, 19},    {64, 16, 2, 17, 57},     {128, 16, 4, 42, 129},
        {512, 2, 2, 217, 620}, {1024, 2, 2, 256, 1148}, {8192, 16, 16, 256, 6000},
    };
    for (size_t i = 0; i < LENGTH(rows); i++) {
        const sizing s =
            sizing_for(rows[i].limit_mb * MEBIBYTE, rows[i].cpus, MAX_SERVED_COLOURS_N);
        ck_assert_uint_eq(s.workers, rows[i].workers);
        ck_assert_uint_eq(s.memory_mb, rows[i].memory_mb);
        ck_assert_uint_eq(s.max_connections, rows[i].max_connections);
    }
    const sizing s = sizing_for(UINT64_MAX, 192, MAX_SERVED_COLOURS_N);
    ck_assert(s.workers == 192 && s.memory_mb == 256 && s.max_connections == 6000);
    ck_assert(sizing_max_heavy(&s) == 64 && s.colours_n == 22 && sizing_loops(&s) == MAX_LOOPS);
}

/* A sanitizer's own memory would swamp what the next tests measure. */
#ifndef SANITIZED
static char output[4096], cgroup[4096];

/* Makes a memory cgroup below this process's own, and puts its folder in `cgroup`. Returns false
 * after saying that the test is skipped. Version 2 of cgroups has no such child for a cgroup that
 * holds processes, so this needs version 1. That version counts the sockets' buffers apart, and
 * only once they have a limit, so they get one that is out of reach. */
static bool make_cgroup(unsigned limit_mb)
{
    int status = process_run(cgroup, sizeof cgroup,
                             "set -e; own=$(grep :memory: /proc/self/cgroup | cut -d: -f3);"
                             "cd /sys/fs/cgroup/memory$own; mkdir nqueens-$$; cd nqueens-$$;"
                             "echo %uM >memory.limit_in_bytes; echo 0 >memory.swappiness;"
                             "echo 4G >memory.kmem.tcp.limit_in_bytes; printf %%s $PWD",
                             limit_mb);
    if (status != 0) {
        puts("== SKIPPED a test under a real memory limit, because no cgroup can be made here.");
        (void)fflush(stdout);
    }
    return status == 0;
}

static server start_in_cgroup(const char *flags)
{
    char *join = text_of("echo $$ >%s/cgroup.procs &&", cgroup);
    server s = server_start_with(join, flags);
    free(join);
    return s;
}

static uint64_t cgroup_figure(const char *name)
{
    process_run(output, sizeof output, "cat %s/memory.%s", cgroup, name);
    return strtoull(output, NULL, 10);
}

/* Sends a request over and over, for as long as the sockets' buffers take it. No answer is read. */
static void send_without_reading(client *c, const char *target, bool takes_gzip)
{
    char *request = text_of("GET %s" LONG " HTTP/1.1\r\nHost: test\r\nAccept-Encoding: %s\r\n"
                            "Padding: %020000d\r\n\r\n",
                            target, takes_gzip ? "gzip" : "identity", 0);
    for (int i = 0; i < 4; i++)
        send(c->socket, request, strlen(request), MSG_NOSIGNAL | MSG_DONTWAIT);
    free(request);
}

static void load_heavily(const server *s)
{
    /* A count fills the workers' workspaces, and a body of many values fills the heap. */
    client c = client_open(s->port);
    get(&c, "/count?n=22&part=1/2&timeout_ms=200");
    get(&c, "/random?n=1000000&format=columns" LONG);
    static char body[200000];
    for (size_t i = 0; i < sizeof body; i++)
        body[i] = i % 2 ? '0' : ',';
    body[0] = '[';
    post_bytes(&c, "/solve", body, sizeof body);
    client_close(&c);

    static const char *const targets[] = {"/solve?n=11",   "/solve?n=12",
                                          "/solve?n=100",  "/solve?n=13&limit=all",
                                          "/heatmap?n=20", "/random?n=1000000&format=columns",
                                          "/count?n=22"};
    const size_t wanted = getenv("NQUEENS_THOROUGH") ? 5000 : 1000;
    const size_t count = smaller(wanted, host_raise_file_limit() / 2);
    client *clients = calloc(count, sizeof *clients);
    for (size_t i = 0; i < count; i++) {
        clients[i] = client_open(s->port);
        send_without_reading(&clients[i], targets[i % LENGTH(targets)], i % 2);
    }
    pause_ms(
        1000); /* The last clients stay connected, and get time to have their buffers filled. */
    for (size_t i = 0; i < count; i++)
        client_close(&clients[i]);
    free(clients);
}

TEST(the_kernel_sees_the_server_stay_within_a_real_limit)
{
    for (unsigned limit_mb = 32; limit_mb <= 64 && make_cgroup(limit_mb); limit_mb *= 2) {
        /* This gives the defaults of a host with 16 CPUs. */
        const uint64_t limit = (uint64_t)limit_mb * MEBIBYTE;
        char *flags =
            text_of("--workers %" PRIu64, sizing_for(limit, 16, MAX_SERVED_COLOURS_N).workers);
        server s = start_in_cgroup(flags);
        free(flags);
        load_heavily(&s);
        const int status = server_stop(&s);
        const uint64_t peak =
            cgroup_figure("max_usage_in_bytes") + cgroup_figure("kmem.tcp.max_usage_in_bytes");
        rmdir(cgroup);
        ck_assert_int_eq(status, 0);
        ck_assert_uint_gt(peak, limit / 4);
        ck_assert_uint_le(peak, limit);
    }
}

TEST(a_limit_that_is_too_small_stops_the_start)
{
    if (!make_cgroup(16))
        return;
    const int status = process_run(
        output, sizeof output, "echo $$ >%s/cgroup.procs && timeout 60 nqueens --port 0", cgroup);
    rmdir(cgroup);
    ck_assert_int_eq(status, 1);
    ck_assert_msg(strstr(output, "limit is 16 MiB, and the service needs at least"), "%s", output);
}

/* With loopback's own segments of 64 KiB, a large answer would be sent 40 times more slowly. */
TEST(a_small_send_buffer_holds_several_segments)
{
    if (!make_cgroup(64))
        return;
    server s = start_in_cgroup("");
    client c = client_open(s.port);
    get(&c, "/solve?n=11" LONG);
    struct tcp_info seen = {0};
    getsockopt(c.socket, IPPROTO_TCP, TCP_INFO, &seen, &(socklen_t){sizeof seen});
    client_close(&c);
    server_stop(&s);
    rmdir(cgroup);
    ck_assert(seen.tcpi_rcv_mss > 0 && seen.tcpi_rcv_mss <= 16 << 10);
}

TEST(flags_that_do_not_fit_are_obeyed_with_a_warning)
{
    if (!make_cgroup(64))
        return;
    server s = start_in_cgroup("--memory-mb 100");
    const double budget_bytes = server_metric(&s, "memory_budget_bytes");
    kill(s.process.pid, SIGTERM);
    const bool warns = fgets(output, sizeof output, s.process.err) && strstr(output, "is 64 MiB");
    process_wait(&s.process);
    rmdir(cgroup);
    ck_assert(budget_bytes == 100 << 20 && warns);
}
#endif
