#include "runtime/heap.h"

#include <malloc.h>

enum { LARGE_BLOCK_BYTES = 256 << 10 };

void heap_configure(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES);
#endif
}

void heap_trim(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
