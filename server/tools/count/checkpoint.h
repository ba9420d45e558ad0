/* A count's cursor, kept in a file. docs/formats.md describes it. */
#ifndef TOOLS_COUNT_CHECKPOINT_H
#define TOOLS_COUNT_CHECKPOINT_H

#include "call/shard.h"
#include "routes/count/provenance.h"

typedef struct {
    unsigned n;
    nq_shard shard;
    char cursor[NQ_CURSOR_SIZE];
    maker made_by; /* Of a part, so far. */
} checkpoint;

enum { MAX_CHECKPOINT_BYTES = 4096 };

/* Returns NULL, or what is wrong with the text, which must be followed by a NUL. */
const char *checkpoint_parse(slice text, checkpoint *saved);

/* Returns false if there is no such file. Exits if there is one that cannot be used. */
bool checkpoint_read(const char *path, checkpoint *saved);

/* Replaces the file whole or not at all. On failure, returns false with errno set. */
bool checkpoint_write(const char *path, const checkpoint *saved);

#endif
