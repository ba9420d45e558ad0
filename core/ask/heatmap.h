/* A heat map gives each square's number of boards with a queen there, up to a "cap". This header
 * holds its state, which heatmap.c advances and explains, and heatmap_cursor.c saves. A square is
 * named by its index, row * n + col. */
#ifndef NQ_HEATMAP_H
#define NQ_HEATMAP_H

#include "list/shared_walk.h"

enum { PAGE_CELLS = 1 << 14 }; /* The list's page holds this many queens, n for each board. */

/* This is what is known of one square. The second phase's searches are numbered from 1. */
typedef struct {
    uint64_t least;  /* At least this many boards have a queen here. */
    uint64_t search; /* This is the latest search to have found a board with a queen here. */
    uint64_t tally;  /* That search has found this many such boards. */
    bool exact;      /* `least` is the true number. */
} heat;

struct nq_heatmap {
    uint64_t cap;
    grid *g;    /* This is the problem. */
    grid *node; /* This is the problem with queens added, for a search. */

    /* The first phase goes through the boards in one of two ways. If `shared` is not NULL, threads
     * count them with the ordered walk of list/shared_walk.h. Otherwise `list` lists them. */
    uint64_t boards_to_list; /* The phase ends when this reaches 0. */
    shared_walk *shared;
    ordered_walk walk;
    prover prover;
    nq_list *list;

    /* The second phase searches square by square. A "round" visits each undecided square once. */
    position_search *search;
    uint64_t searches; /* This many have begun, and so this is the current search's number. */
    unsigned square;   /* This square is being searched, or is the next to be considered. */
    /* These say whether that search is under way, and whether its order is random. */
    bool searching, is_shuffled;
    bool needs_another_round; /* This round has left a square undecided. */
    uint64_t waited; /* The search has done this much work since it began or last found a board. */
    uint64_t patience; /* When `waited` reaches this, the search is given up for this round. */

    uint16_t page[PAGE_CELLS]; /* `list` writes its boards here. */
    heat squares[];
};

static inline bool is_free(const nq_heatmap *h, unsigned square)
{
    return grid_is_free(h->g, square / h->g->n, square % h->g->n);
}

/* Returns whether the square's number is final: it is exact, or has reached the cap. */
static inline bool is_decided(const nq_heatmap *h, size_t square)
{
    return h->squares[square].exact || h->squares[square].least >= h->cap;
}

/* Begins to search the boards with a queen on h->square. Returns the work that this took. */
uint64_t nqi_heatmap_begin_square(nq_heatmap *h, bool is_shuffled);

/* Reads a cursor into a map that has just been made, and has no list yet. */
nq_error nqi_heatmap_load(nq_heatmap *h, const nq_problem *problem, const char *cursor);

#endif
