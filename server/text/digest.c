/* Hashes bytes eight at a time, and then the last few one at a time. */
#include "text/digest.h"

#include <string.h>

/* The factor is 2^64 divided by the golden ratio. Multiplying spreads each bit upwards, and the
 * shift brings the high bits back down. */
static uint64_t absorb(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

uint64_t digest(uint64_t hash, const void *bytes, size_t length)
{
    const unsigned char *at = bytes;
    size_t done = 0;
    for (uint64_t word; done + sizeof word <= length; done += sizeof word) {
        memcpy(&word, at + done, sizeof word);
        hash = absorb(hash, word);
    }
    for (; done < length; done++)
        hash = absorb(hash, at[done]);
    return hash;
}

/* This avoids printf, which would take several times as long. Speed matters because the server
 * writes a hash for each request's id, and another for each ETag. */
char *digest_write(char *out, uint64_t hash)
{
    for (int shift = 4 * (DIGEST_DIGITS - 1); shift >= 0; shift -= 4)
        *out++ = "0123456789abcdef"[hash >> shift & 0xf];
    *out = '\0';
    return out;
}
