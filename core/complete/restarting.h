/* The restarting search finds every board of a problem of any size up to NQ_MAX_N, by backtracking
 * with random restarts. It is quick where many squares are free. */
#ifndef NQ_RESTARTING_H
#define NQ_RESTARTING_H

#include "board/cursor.h"
#include "board/effort.h"
#include "board/grid.h"

typedef struct restarting_search restarting_search;

/* Returns the bytes to allocate for a search. */
size_t nqi_restarting_bytes(void);
/* Borrows the grid, whose queens must not clash. With `needs_trial`, an attempt must find many
 * boards before it may give any. A search with a seed other than 0 cannot be saved. */
void nqi_restarting_begin(restarting_search *search, const grid *g, bool needs_trial,
                          uint64_t seed);

/* Returns NQ_FULL at the next board, and stays there until the board is passed. Returns NQ_DONE if
 * no board is left. Otherwise it advances, however little effort remains, and returns NQ_PAUSED. */
nq_status nqi_restarting_next(restarting_search *search, effort *e);
/* After NQ_FULL, this returns the board, which lasts until the next nqi_restarting_next. */
const uint16_t *nqi_restarting_board(const restarting_search *search);
/* After NQ_FULL, this moves past the board. */
void nqi_restarting_pass(restarting_search *search);

/* Appends the search's fields to a cursor. If `packed`, choices take fewer bits where they can, so
 * that even the longest path leaves room in the cursor for other fields. */
void nqi_restarting_save(const restarting_search *search, bool packed, cursor_fields *fields);
/* Reads those fields into a search that has begun. Returns false if they are invalid. */
bool nqi_restarting_load(restarting_search *search, bool packed, cursor_fields *fields);

#endif
