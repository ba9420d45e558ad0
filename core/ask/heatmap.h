/* Holds the state of a heat map, which heatmap.c steps and heatmap_cursor.c saves. heatmap.c
 * explains how it works. A square is named by its index, row * n + col. */
#ifndef NQ_HEATMAP_H
#define NQ_HEATMAP_H

#include "list/shared_walk.h"

/* This is what is known of one square. */
typedef struct {
    uint64_t least;  /* At least this many boards have a queen here. */
    uint64_t tally;  /* The latest search to find any such boards has found this many. */
    uint64_t search; /* This is the number of that search. */
    bool exact;      /* No other board has a queen here. */
} heat;

struct nq_heatmap {
    uint64_t cap;
    grid *g;    /* This is the problem. */
    grid *node; /* This is the problem with queens added, for a search. */

    /* The first phase lists boards, by the shared walk if there is one, or else by `list`. */
    uint64_t boards_to_list; /* The phase ends when this reaches 0. */
    shared_walk *shared;
    ordered_walk walk;
    prover prover;
    nq_list *list;
    uint16_t *page;

    /* The second phase searches square by square. */
    position_search *search;
    uint64_t searches; /* This many have begun, and so this is the current search's number. */
    unsigned square;   /* This square is being searched, or is the next to be considered. */
    bool searching, is_shuffled;
    bool needs_another_round; /* This round has left a square undecided. */
    uint64_t waited; /* The search has done this much work since it began or last found a board. */
    uint64_t patience; /* A search that has waited this long is given up for this round. */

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
uint64_t nqi_search_square(nq_heatmap *h, bool is_shuffled);

/* Reads a cursor into a map that has just been made, and has no list yet. */
nq_error nqi_heatmap_load(nq_heatmap *h, const nq_problem *problem, const char *cursor);

#endif
