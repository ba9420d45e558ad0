/* Makes malloc give freed memory back to the system. musl's malloc does so by itself, but glibc's
 * has to be told. */
#ifndef RUNTIME_HEAP_H
#define RUNTIME_HEAP_H

/* Has malloc map each large block by itself. Such a block goes back to the system when it is freed,
 * and grows without a copy. Call this before any thread is started. */
void heap_configure(void);

/* Gives back the pages that lie free between the smaller blocks. */
void heap_trim(void);

#endif
