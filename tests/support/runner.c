/* This is the main program of every set of tests. In Check's terms each file is a suite and each
 * test is a case, so CK_RUN_SUITE=solve.c picks one file and CK_RUN_CASE=NAME picks one test. */
#include <stdio.h>
#include <string.h>

#include "support/test.h"

enum { HANG_SECONDS = 600 }; /* This limit only catches hangs: no test depends on speed. */

static SRunner *runner;

void test_register(const char *file, const TTest *test)
{
    static const char *current_file;
    static Suite *suite;
    if (!runner)
        runner = srunner_create(NULL);
    if (!suite || strcmp(file, current_file) != 0) {
        current_file = file;

        suite = suite_create(strrchr(file, '/') + 1);
        srunner_add_suite(runner, suite);
    }
    TCase *own = tcase_create(test->name);
    tcase_set_timeout(own, HANG_SECONDS);
    tcase_add_test(own, test);
    suite_add_tcase(suite, own);
}

int main(void)
{
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner) || srunner_ntests_run(runner) == 0;
    if (srunner_ntests_run(runner) == 0)
        puts("FAILED: no file or test has that name.");
    srunner_free(runner);
    return failed;
}
