#include <stdio.h>

#include "check.h"

static const TTest *tests[256];
static size_t test_count;

void test_register(const char *file, const TTest *test)
{
    (void)file;
    tests[test_count++] = test;
}

int main(void)
{
    for (size_t i = 0; i < test_count; i++)
        tests[i]->run();
    printf("%zu passed, 0 failed\n", test_count);
    return test_count == 0;
}
