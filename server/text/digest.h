/* A quick hash that is not cryptographic. */
#ifndef TEXT_DIGEST_H
#define TEXT_DIGEST_H

#include <stddef.h>
#include <stdint.h>

/* Returns `hash` with the bytes mixed in. Start with 0, and pass each result to the next call. The
 * results must never change, for two reasons. Users store counts whose checksums are such hashes,
 * and a seed such as "monday" is hashed to the number that picks its boards. */
uint64_t digest(uint64_t hash, const void *bytes, size_t length);

enum { DIGEST_DIGITS = 16 };

/* Writes the hash as DIGEST_DIGITS hexadecimal digits and a NUL. Returns the address of the NUL. */
char *digest_write(char *out, uint64_t hash);

#endif
