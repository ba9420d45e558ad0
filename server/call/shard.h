/* A shard as text: "i/k". */
#ifndef CALL_SHARD_H
#define CALL_SHARD_H

#include "nqueens.h"
#include "text/slice.h"

typedef struct {
    char text[24];
} shard_name;

bool shard_read(slice text, nq_shard *shard);
bool shard_read_range(slice text, nq_shard *first, uint64_t *last); /* Also "a-b/k". */
shard_name shard_write(nq_shard shard);

#endif
