/* Finds the boards of any position, in an order that is arbitrary but the same every time. It
 * chooses between the searches of restarting.h and tight.h, as search.c explains. */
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

/* Returns the bytes to allocate for a search. The same block can then begin any number of times. */
size_t nqi_search_bytes(unsigned n, unsigned most_open_rows);

/* Borrows the grid. A seed other than 0 shuffles the order, and such a search cannot be saved. */
void nqi_search_begin(position_search *s, const grid *g, search_aim aim, uint64_t seed);

/* Returns NQ_FULL at the next board, and stays there until the board is taken or passed. Returns
 * NQ_DONE if no board is left. Otherwise it advances, however little effort remains, and returns
 * NQ_PAUSED. */
nq_status nqi_search_next(position_search *s, const nq_kernel *kernel, effort *e);
/* After NQ_FULL, this returns the board and moves past it. The board lasts until the next call. */
const uint16_t *nqi_search_take(position_search *s, const nq_kernel *kernel, effort *e);
/* After NQ_FULL, this moves past the board without writing it out. */
void nqi_search_pass(position_search *s, const nq_kernel *kernel, effort *e);

/* Estimates the share that is done. It is 0 unless the tight search runs alone. */
double nqi_search_progress(const position_search *s);

/* Returns whether only the restarting search runs, which is all that CURSOR_RESTARTING can hold. */
bool nqi_search_fits_restarting_cursor(const position_search *s);
/* Appends the search's fields to a cursor of the given kind. */
void nqi_search_save(const position_search *s, cursor_kind kind, cursor_fields *fields);
/* Reads those fields into a search that has just begun. Returns false if they are invalid. */
bool nqi_search_load(position_search *s, cursor_kind kind, cursor_fields *fields);

#endif
