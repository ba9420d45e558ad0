#include "nqueens.h"
#include "support/test.h"

TEST(the_tests_beside_this_one_cover_all_four_kernels)
{
    ck_assert(nq_kernel_named("avx512vbmi2") && nq_kernel_named("avx512"));
    ck_assert(nq_kernel_named("avx2") && nq_kernel_named("scalar"));
}
