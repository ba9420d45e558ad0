/* These helpers are shared by the tests that run the real programs. */
#ifndef FIXTURE_H
#define FIXTURE_H

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/client.h"
#include "support/test.h"

/* SERVER_TEST(name, flags) { ... } defines a test that has a server `s` and a connection `c` to it.
 * The server must then exit with 0, which it does not after a sanitizer's report. */
#define SERVER_TEST(name, flags)                                                                   \
    static void name##_served(__attribute__((unused)) server *s,                                   \
                              __attribute__((unused)) client *c);                                  \
    TEST(name)                                                                                     \
    {                                                                                              \
        server s = server_start(flags);                                                            \
        client c = client_open(s.port);                                                            \
        name##_served(&s, &c);                                                                     \
        client_close(&c);                                                                          \
        ck_assert_int_eq(server_stop(&s), 0);                                                      \
    }                                                                                              \
    static void name##_served(__attribute__((unused)) server *s, __attribute__((unused)) client *c)

/* Sanitizers slow the server many times over, so tests that are not about time allow plenty. */
#define PATIENT "--client-timeout-ms 600000 "
#define LONG "&timeout_ms=30000"

#define expect_status(c, got, wanted)                                                              \
    do {                                                                                           \
        int status = (got);                                                                        \
        ck_assert_msg(status == (wanted), "%s gave %d: %.300s", #got, status, (c)->body);          \
    } while (0)
#define expect_ok(c, got) expect_status(c, got, 200)
#define expect_error(c, got, wanted, code)                                                         \
    do {                                                                                           \
        expect_status(c, got, wanted);                                                             \
        ck_assert_str_eq(member(c, "code"), code);                                                 \
    } while (0)

/* This runs a shell command, and expects the exit status and the text `says` in its output. The
 * calling file must declare a char array named `output`. */
#define expect_run(status, says, ...)                                                              \
    do {                                                                                           \
        int got = process_run(output, sizeof output, __VA_ARGS__);                                 \
        ck_assert_msg(got == (status) && strstr(output, says), "wanted %s, got %d: %.600s", says,  \
                      got, output);                                                                \
    } while (0)

/* A test calls enter_scratch to work in a new, empty folder, and leave_scratch to remove it. */
static char scratch_folder[] = "/tmp/nqueens-XXXXXX";

static inline void enter_scratch(void)
{
    ck_assert(mkdtemp(scratch_folder) && chdir(scratch_folder) == 0);
}

static inline void leave_scratch(void)
{
    char output[512];
    expect_run(0, "", "rm -r %s", scratch_folder);
}

#define FOUR_QUEENS                                                                                \
    "[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"],[\"..Q.\",\"Q...\",\"...Q\",\".Q..\"]]\n"

#endif
