/* These functions are shared by the tests of `nqueens grade --submissions`. Each test works in a
 * temporary folder of its own. */
#ifndef CLASSROOM_H
#define CLASSROOM_H

#include <linux/landlock.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "programs/fixture.h"
#include "text/message.h"

static char output[1 << 16];

#define expect_shown(text) ck_assert_msg(strstr(output, text), "lacks %s: %.2000s", text, output)

/* This runs a shell command that must succeed. */
#define shell(...)                                                                                 \
    ck_assert_msg(process_run(output, sizeof output, __VA_ARGS__) == 0, "%.2000s", output)

static inline bool has_landlock(void)
{
    return syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION) > 0;
}

/* This defines a test that runs in the temporary folder, which is removed if the test passes. */
#define CLASS_TEST(name)                                                                           \
    static void name##_in_folder(void);                                                            \
    TEST(name)                                                                                     \
    {                                                                                              \
        enter_scratch();                                                                           \
        shell("mkdir tmp");                                                                        \
        name##_in_folder();                                                                        \
        leave_scratch();                                                                           \
    }                                                                                              \
    static void name##_in_folder(void)

/* Writes a file, and makes the folders on the way to it. */
static inline void hand_in(const char *path, const char *source)
{
    if (strchr(path, '/'))
        shell("mkdir -p \"$(dirname '%s')\"", path);
    FILE *file = fopen(path, "w");
    ck_assert(fputs(source, file) >= 0 && fclose(file) == 0);
}

/* Runs the grader after `prefix`, and checks its exit status. The status becomes 99 if anything was
 * left in the grader's temporary folder. On a kernel without Landlock, it runs unconfined. */
static inline void mark(const char *prefix, const char *arguments, int status)
{
    const int got = process_run(output, sizeof output,
                                "export TMPDIR=$PWD/tmp; (%s " BUILD_DIR "/nqueens grade %s %s); "
                                "status=$?; [ -z \"$(ls -A tmp)\" ] || status=99; exit $status",
                                prefix, arguments, has_landlock() ? "" : "--unconfined");
    ck_assert_msg(got == status, "the status is %d: %.2000s", got, output);
}

/* Reads the output as JSON records. Each case has a path, and its results at all the sizes, as in
 * "pass;fail;". */
static inline void expect_results(const char *const cases[][2], size_t count)
{
    cJSON *records = cJSON_Parse(output), *record;
    ck_assert_msg(records, "%.2000s", output);
    for (size_t i = 0; i < count; i++) {
        char results[256] = "";
        cJSON_ArrayForEach (record, records)
            if (strcmp(cJSON_GetObjectItem(record, "file")->valuestring, cases[i][0]) == 0)
                append(results, sizeof results, "%s;",
                       cJSON_GetObjectItem(record, "result")->valuestring);
        ck_assert_msg(strcmp(results, cases[i][1]) == 0, "%s: %s\n%.1500s", cases[i][0], results,
                      strstr(output, cases[i][0]));
    }
    cJSON_Delete(records);
}

#endif
