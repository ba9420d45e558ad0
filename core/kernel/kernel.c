/* This file gives the library's version, and lists the kernels that this CPU can run, fastest
 * first. kernel.h says what a kernel is. */
#include "kernel/kernel.h"

#include <string.h>

const char *nq_version(void)
{
    return NQ_VERSION;
}

const nq_kernel *nq_kernel_at(size_t index)
{
    const nq_kernel *usable[4];
    size_t count = 0;
#ifdef NQ_X86_KERNELS
    /* A kernel is usable if the CPU has every feature that CMakeLists.txt compiles it for. */
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    bool avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw");
    if (avx512 && __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512bitalg"))
        usable[count++] = &nqi_avx512vbmi2;
    if (avx512)
        usable[count++] = &nqi_avx512;
    if (avx2)
        usable[count++] = &nqi_avx2;
#endif
    usable[count++] = &nqi_scalar;
    return index < count ? usable[index] : NULL;
}

const nq_kernel *nq_kernel_named(const char *name)
{
    for (size_t i = 0; name && nq_kernel_at(i); i++)
        if (strcmp(name, "auto") == 0 || strcmp(name, nq_kernel_at(i)->name) == 0)
            return nq_kernel_at(i);
    return NULL;
}

const char *nq_kernel_name(const nq_kernel *kernel)
{
    return kernel ? kernel->name : NULL;
}
