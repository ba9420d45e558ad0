/* The tight search finds every board of a position, by placing forced queens and looking ahead. It
 * is quick on a "tight" position, in which few squares are free. A "line" is a row or column
 * without a given queen, and each line numbers its own free squares from 0. */
#ifndef NQ_TIGHT_H
#define NQ_TIGHT_H

#include "board/cursor.h"
#include "board/effort.h"
#include "complete/tables.h"

/* A decision is a node of the search tree: it tries each remaining square of one line in turn. */
typedef struct {
    uint16_t line;
    uint16_t number;  /* The queen stands on the line's square with this number. */
    uint16_t done;    /* This many of the choices have been searched to their end. */
    uint16_t choices; /* The line had this many squares left. */
} decision;

typedef struct {
    layout layout;
    uint64_t seed;  /* If this is not 0, it shuffles the order, and the search cannot be saved. */
    bool ended;     /* No board is left. */
    unsigned depth; /* The path has this many decisions. */
    decision path[MAX_OPEN_ROWS];
} tight_search;

/* Begins a search, which keeps its tables in `memory`. nqi_layout_bytes gives that memory's size.
 * Returns false if the position has too many open rows or free squares. */
bool nqi_tight_begin(tight_search *s, const grid *g, unsigned char *memory, uint64_t seed);

/* Searches on, and returns NQ_FULL if it has reached a board, NQ_DONE if no board is left, or
 * NQ_PAUSED if the effort is used up. Even with no effort left, it makes some progress. It returns
 * the same board again until nqi_tight_pass is called. */
nq_status nqi_tight_next(tight_search *s, const nq_kernel *kernel, effort *e);
/* After NQ_FULL, this writes the board's columns, but only those of the open rows. */
void nqi_tight_board(const tight_search *s, uint16_t *columns);
/* After NQ_FULL, this moves past the board. */
void nqi_tight_pass(tight_search *s, const nq_kernel *kernel, effort *e);

/* Estimates how much of the search is done, from 0 to 1, as if all choices of a decision led to
 * equal subtrees. */
double nqi_tight_progress(const tight_search *s);

/* Appends the search's fields to a cursor. */
void nqi_tight_save(const tight_search *s, cursor_fields *fields);
/* Reads those fields into a search that has just begun. Returns false if they are invalid. */
bool nqi_tight_load(tight_search *s, cursor_fields *fields);

#endif
