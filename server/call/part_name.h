/* Reads and writes the name of a part of a count. "3/8" is part 3 of 8, counted from 0. */
#ifndef CALL_PART_NAME_H
#define CALL_PART_NAME_H

#include "nqueens.h"
#include "text/message.h"

/* Returns false unless the text is "i/k", with i below k and k at most NQ_MAX_SHARDS. */
bool part_name_read(slice text, nq_shard *part);

/* Also accepts a range: "2-5/8" gives 2/8 as `first` and 5 as `last`. */
bool part_name_read_range(slice text, nq_shard *first, uint64_t *last);

phrase part_name_write(nq_shard part);

#endif
