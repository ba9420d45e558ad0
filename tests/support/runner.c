/* CK_RUN_CASE=solve.c runs one file's tests. */
#include <string.h>

#include "support/test.h"

enum { HANG_SECONDS = 600 }; /* Only catches hangs: no test depends on speed. */

static Suite *suite;

void test_register(const char *file, const TTest *test)
{
    static const char *current_file;
    static TCase *current;
    if (!suite)
        suite = suite_create(SUITE_NAME);
    if (!current || strcmp(file, current_file) != 0) {
        current_file = file;
        current = tcase_create(strrchr(file, '/') + 1);
        tcase_set_timeout(current, HANG_SECONDS);
        suite_add_tcase(suite, current);
    }
    tcase_add_test(current, test);
}

int main(void)
{
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner) || srunner_ntests_run(runner) == 0;
    srunner_free(runner);
    return failed;
}
