/* What /validate has found out about a board, and how that is written as an answer. */
#ifndef ROUTES_VALIDATE_REPORT_H
#define ROUTES_VALIDATE_REPORT_H

#include "call/call.h"

/* A report counts all conflicts and all queens on blocked squares, but lists only this many. */
enum { MAX_LISTED = 1000 };

typedef struct {
    nq_input input; /* This gives n and the notation, once the board has been read. */
    nq_queen *queens;
    size_t queen_count;
    nq_skipped skipped; /* These lines of the pasted text were not part of the board. */
    nq_problem problem; /* This is the position for the searches. Above NQ_MAX_N, its n is 0. */

    nq_clash *conflicts; /* A conflict is a pair of queens that attack each other. */
    uint64_t conflict_count;
    nq_queen *on_blocked;
    size_t on_blocked_count;

    /* If neither of these is set, it is not known whether the position can be completed. */
    bool has_completion, is_dead_end;
    uint16_t completion[NQ_MAX_N];
    /* These are the queens to take off a dead end. The pointer is NULL if none were found. */
    const nq_square *to_remove;
    size_t to_remove_count;
} board_report;

static inline bool report_is_solved(const board_report *r)
{
    return r->queen_count == r->input.n && !r->conflict_count && !r->on_blocked_count;
}

/* This pair of functions writes a board_report as JSON or as text. */
extern const printers report_printers;

#endif
