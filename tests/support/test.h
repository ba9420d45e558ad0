/* TEST(name) { ... } defines a Check test, and adds it to the suite named after its file. */
#ifndef TEST_H
#define TEST_H

#include <check.h>
#include <stdlib.h>

/* SIZED picks the size of a test. Sanitizers and emulators are slow, and show nothing more on a
 * larger case, so they get the brief size unless the run is `scripts/test --thorough`. */
#ifdef SLOW_BUILD
#define SIZED(brief, full) (getenv("NQUEENS_THOROUGH") ? (full) : (brief))
#else
#define SIZED(brief, full) (full)
#endif

void test_register(const char *file, const TTest *test);

#define TEST(name)                                                                                 \
    static void name##_body(void);                                                                 \
    START_TEST(name)                                                                               \
    {                                                                                              \
        name##_body();                                                                             \
    }                                                                                              \
    END_TEST                                                                                       \
    __attribute__((constructor)) static void name##_register(void)                                 \
    {                                                                                              \
        test_register(__FILE__, name);                                                             \
    }                                                                                              \
    static void name##_body(void)

#endif
