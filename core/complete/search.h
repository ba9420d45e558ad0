/* Finds the boards of any grid (see board/grid.h), in an order that is arbitrary but the same every
 * time. It chooses between the searches of restarting.h and tight.h, as search.c explains. */
#ifndef NQ_SEARCH_H
#define NQ_SEARCH_H

#include "board/cursor.h"
#include "board/effort.h"
#include "board/grid.h"

typedef struct position_search position_search;

/* The aim says how many boards the caller wants. It affects their order and the speed. */
typedef enum {
    AIM_FIRST, /* The caller wants one board, or a few. */
    AIM_PAGES, /* The caller wants page after page of boards. */
    AIM_ALL,   /* The caller will run the search to its end. */
} search_aim;

/* Returns the bytes to allocate for a search. That memory can be used for one search after another,
 * on any grid of size n with up to `most_open_rows` open rows. */
size_t nqi_search_bytes(unsigned n, unsigned most_open_rows);

/* Begins a search, which keeps a pointer to the grid. A seed other than 0 shuffles the order, and
 * such a search cannot be saved. */
void nqi_search_begin(position_search *s, const grid *g, search_aim aim, uint64_t seed);

/* Searches on, and returns NQ_FULL if it has reached a board, NQ_DONE if no board is left, or
 * NQ_PAUSED if the effort is used up. Even with no effort left, it makes some progress. It returns
 * the same board again until nqi_search_take or nqi_search_pass is called. */
nq_status nqi_search_next(position_search *s, const nq_kernel *kernel, effort *e);
/* After NQ_FULL, this returns the board and moves past it. The board lasts until the next call. */
const uint16_t *nqi_search_take(position_search *s, const nq_kernel *kernel, effort *e);
/* After NQ_FULL, this moves past the board without writing it out. */
void nqi_search_pass(position_search *s, const nq_kernel *kernel, effort *e);

/* Estimates how much of the search is done, from 0 to 1. The result is 0 unless the tight search
 * runs alone. */
double nqi_search_progress(const position_search *s);

/* Returns whether only the restarting search runs, which is all that CURSOR_RESTARTING can hold. */
bool nqi_search_fits_restarting_cursor(const position_search *s);
/* Appends the search's fields to a cursor of the given kind. */
void nqi_search_save(const position_search *s, cursor_kind kind, cursor_fields *fields);
/* Reads those fields into a search that has just begun. Returns false if they are invalid. */
bool nqi_search_load(position_search *s, cursor_kind kind, cursor_fields *fields);

#endif
