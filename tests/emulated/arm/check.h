/* As much of Check as the core's tests use: distributions ship no Check to cross-compile against.
 */
#ifndef CHECK_H
#define CHECK_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    void (*run)(void);
} TTest;

#define START_TEST(name)                                                                           \
    static void name##_run(void);                                                                  \
    static const TTest name[] = {{name##_run}};                                                    \
    static void name##_run(void)
#define END_TEST
#define ck_assert_msg(holds, ...)                                                                  \
    ((holds) ? (void)0 : (printf("%s:%d: ", __FILE__, __LINE__), printf(__VA_ARGS__), exit(1)))
#define ck_assert(holds) ck_assert_msg(holds, "%s\n", #holds)
#define ck_abort_msg(...) ck_assert_msg(0, __VA_ARGS__)
#define ck_assert_int_eq(a, b) ck_assert((a) == (b))
#define ck_assert_uint_eq(a, b) ck_assert((a) == (b))
#define ck_assert_uint_ge(a, b) ck_assert((a) >= (b))
#define ck_assert_uint_gt(a, b) ck_assert((a) > (b))
#define ck_assert_uint_le(a, b) ck_assert((a) <= (b))
#define ck_assert_uint_lt(a, b) ck_assert((a) < (b))
#define ck_assert_double_ge(a, b) ck_assert((a) >= (b))
#define ck_assert_double_gt(a, b) ck_assert((a) > (b))
#define ck_assert_double_eq_tol(a, b, gap) ck_assert((a) - (b) < (gap) && (b) - (a) < (gap))
#define ck_assert_mem_eq(a, b, size) ck_assert(memcmp(a, b, size) == 0)
#define ck_assert_str_eq(a, b) ck_assert(strcmp(a, b) == 0)

#endif
