#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include "programs/fixture.h"
#include "runtime/host.h"

static char output[8192];

TEST(a_bad_setting_stops_the_start_with_one_line)
{
    static const char *const cases[][2] = {
        {"nqueens --port 70000", "--port"},
        {"PORT=http nqueens", "PORT"},
        {"nqueens --workers", "--workers"},
        {"NQUEENS_MAX_TIMEOUT_MS=0 nqueens", "NQUEENS_MAX_TIMEOUT_MS"},
        {"nqueens --kernel mmx", "scalar"},
        {"nqueens --log=xml", "json, text or off"},
        {"nqueens --prot 1", "--prot"},
        {"nqueens --cors-origin ','", "--cors-origin"},
        {"nqueens --cors-origin example.org", "such as https://example.org"},
        {"nqueens --cors-origin 'https://a.example, https://b.example/page'", "--cors-origin"},
        {"nqueens --cors-origin 'https://*.example.org'", "--cors-origin"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        ck_assert_int_eq(process_run(output, sizeof output, "%s", cases[i][0]), 2);
        ck_assert_msg(strstr(output, cases[i][1]) && !strchr(output, '\n')[1], "%s", output);
    }
    ck_assert_int_eq(process_run(output, sizeof output, "nqueens --help"), 0);
    ck_assert(strstr(output, "NQUEENS_MEMORY_MB"));
}

TEST(flags_win_over_variables_and_kubernetes_does_no_harm)
{
    server s = server_start_with(
        "PORT=bad NQUEENS_PORT=tcp://10.0.0.1:80 NQUEENS_WORKERS=3 NQUEENS_MEMORY_MB=64",
        "--memory-mb=32 --max-timeout-ms 50");
    ck_assert(server_metric(&s, "workers") == 3 &&
              server_metric(&s, "memory_budget_bytes") == 32 << 20);
    client c = client_open(s.port);
    expect_error(&c, get(&c, "/count?n=8&timeout_ms=51"), 400, "invalid_parameter");
    client_close(&c);

    ck_assert_int_eq(process_run(output, sizeof output, "nqueens --port %d", s.port), 1);
    ck_assert(strstr(output, "in use"));
    ck_assert_int_eq(
        process_run(output, sizeof output, "nqueens --check-health --bind '*' --port %d", s.port),
        0);
    ck_assert_int_eq(server_stop(&s), 0);
    ck_assert_int_eq(process_run(output, sizeof output, "PORT=%d nqueens --check-health", s.port),
                     1);
}

TEST(it_serves_every_address_on_a_host_without_ipv6)
{
    /* Makes socket(AF_INET6, ...) fail as it does there, for this test and its children. */
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AF_INET6, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EAFNOSUPPORT),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {LENGTH(rules), rules};
    ck_assert(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
    ck_assert(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0);
    ck_assert(socket(AF_INET6, SOCK_STREAM, 0) < 0);

    server s = server_start("--bind '*'");
    ck_assert(server_metric(&s, "connections") == 1);
    ck_assert_int_eq(server_stop(&s), 0);
}

TEST(cgroup_limits_of_either_version_are_found)
{
    char root[] = "/tmp/nqueens-XXXXXX";
    ck_assert(mkdtemp(root));
    ck_assert_uint_eq(host_memory_limit(root), UINT64_MAX);
    static const char *const layouts[] = {
        "echo 0::/pod/app >$P; mkdir -p pod/app; echo max 100000 >pod/app/cpu.max; echo 50000 "
        "100000 >pod/cpu.max;"
        "echo 1000000 >pod/app/memory.max; echo max >memory.max",
        "printf '3:cpu,cpuacct:/docker/x\\n2:memory:/docker/x\\n' >$P; mkdir cpu,cpuacct memory;"
        "echo 100000 | tee cpu,cpuacct/cpu.cfs_quota_us >cpu,cpuacct/cpu.cfs_period_us;"
        "echo 1000000 >memory/memory.limit_in_bytes"};
    for (size_t i = 0; i < LENGTH(layouts); i++) {
        ck_assert_int_eq(process_run(output, sizeof output,
                                     "set -e; mkdir -p %s; cd %s; mkdir -p proc/self sys/fs/cgroup;"
                                     "P=$PWD/proc/self/cgroup; cd sys/fs/cgroup; %s",
                                     root, root, layouts[i]),
                         0);
        ck_assert_uint_eq(host_cpus(root), 1);
        ck_assert_uint_eq(host_memory_limit(root), 1000000);
        ck_assert_uint_eq(host_memory_available(root), 1000000);
        process_run(output, sizeof output, "echo 'MemAvailable:   900 kB' >%s/proc/meminfo", root);
        ck_assert_uint_eq(host_memory_available(root), 921600);
        process_run(output, sizeof output, "rm -r %s", root);
    }
}

TEST(draining_answers_what_is_running)
{
    static const int signals[] = {SIGTERM, SIGINT};
    for (size_t i = 0; i < LENGTH(signals); i++) {
        server s = server_start("--workers 1 --drain-ms 600000");
        client count = client_open(s.port), all = client_open(s.port);
        send_get(&count, "/count?n=24" LONG);
        send_get(&all, "/solve?n=26&limit=all" LONG);
        while (server_metric(&s, "queue_depth") + server_metric(&s, "workers_busy") < 2)
            pause_ms(1);
        kill(s.process.pid, signals[i]);
        for (int status = 200; status == 200;) {
            client probe = client_open(s.port);
            status = get(&probe, "/readyz");
            ck_assert(status == 200 || strcmp(member(&probe, "code"), "draining") == 0);
            client_close(&probe);
        }
        client late = client_open(s.port);
        expect_ok(&late, get(&late, "/solve?n=13" LONG));
        ck_assert_str_eq(header(&late, "Connection"), "close");

        kill(s.process.pid, signals[i]); /* The second signal ends the wait. */
        expect_ok(&count, receive(&count));
        ck_assert_str_ne(member(&count, "cursor"), "");
        expect_error(&all, receive(&all), 503, "draining");
        ck_assert_int_eq(process_wait(&s.process), 0);
        client_close(&count);
        client_close(&all);
        client_close(&late);
    }
}

TEST(draining_ends_by_itself_with_a_cursor)
{
    server s = server_start("--workers 1 --drain-ms 50");
    client c = client_open(s.port);
    send_get(&c, "/count?n=24" LONG);
    server_await_metric(&s, "workers_busy", 1);
    ck_assert_int_eq(server_stop(&s), 0);
    expect_ok(&c, receive(&c));
    ck_assert_str_eq(member(&c, "complete"), "false");
    client_close(&c);
}

SERVER_TEST(each_request_is_one_line_of_the_log, "--log json")
{
    get(c, "/solve?n=8&limit=3");
    get(c, "/solve?n=4&cursor=a%%0A%%1B%%FF%%22");
    static const char *const expected[] = {
        "\"route\":\"/"
        "solve\",\"params\":{\"n\":\"8\",\"limit\":\"3\"},\"status\":200,\"stop\":\"limit\","
        "\"ms\":",
        "\"cursor\":\"a\uFFFD\uFFFD\uFFFD\\\"\"},\"status\":400,\"stop\":\"rejected\""};
    for (size_t i = 0; i < LENGTH(expected); i++)
        ck_assert_msg(fgets(output, sizeof output, s->process.out) && strstr(output, expected[i]),
                      "%s", output);
    ck_assert(server_metric(s, "requests_total{route=\"/solve\",status=\"400\"}") == 1);
    ck_assert(server_metric(s, "request_duration_seconds_count{route=\"/solve\"}") == 2);
}

SERVER_TEST(the_log_explains_a_refusal_and_passes_over_probes_that_succeed, "--log json --bind '*'")
{
    expect_ok(c, get(c, "/healthz"));
    expect_ok(c, get(c, "/readyz"));
    expect_ok(c, get(c, "/metrics"));
    static const char *const series[] = {"cpu_seconds_total", "resident_memory_bytes", "open_fds",
                                         "max_fds", "start_time_seconds"};
    for (size_t i = 0; i < LENGTH(series); i++) {
        char *name = text_of("\nprocess_%s ", series[i]);
        ck_assert_msg(strstr(c->body, name) &&
                          strtod(strstr(c->body, name) + strlen(name), NULL) > 0,
                      "%s", name);
        free(name);
    }
    send_text(c, "GET /solve HTTP/1.1\r\nHost: test\r\nX-Request-Id: a-\"1\r\nX-Forwarded-For: "
                 "192.0.2.1\r\n\r\n");
    expect_status(c, receive(c), 400);
    ck_assert_str_eq(header(c, "X-Request-Id"), "a-\"1");
    ck_assert_msg(fgets(output, sizeof output, s->process.out) &&
                      strstr(output, "\"code\":\"missing_parameter\",\"client\":\"127.0.0.1\","
                                     "\"id\":\"a-\\\"1\",\"forwarded_for\":\"192.0.2.1\"}"),
                  "%s", output);

    char earlier[17] = "";
    for (int i = 0; i < 2; i++) { /* An id that is unfit to repeat is replaced. */
        send_text(c, "PUT /healthz HTTP/1.1\r\nHost: test\r\nX-Request-Id: %s\r\n\r\n",
                  i ? "a\x1b" : "");
        expect_status(c, receive(c), 405);
        const char *id = header(c, "X-Request-Id");
        ck_assert(strlen(id) == 16 && strcmp(id, earlier) != 0);
        ck_assert(fgets(output, sizeof output, s->process.out) && strstr(output, id));
        memcpy(earlier, id, sizeof earlier);
    }
}

SERVER_TEST(a_stuck_or_closed_log_costs_lines_only, "--log text")
{
    while (server_metric(s, "log_dropped_lines_total") == 0)
        for (int i = 0; i < 1000; i++)
            expect_ok(c, get(c, "/solve?n=%060d", 1));
    (void)fclose(s->process.out);
    s->process.out = NULL;
    for (int i = 0; i < 1000; i++)
        expect_ok(c, get(c, "/solve?n=1"));
}
