/* Reads everything that the boards left of an output, and gathers what the judge needs from it. */
#ifndef NQ_NOTES_H
#define NQ_NOTES_H

#include "grade/claims.h"
#include "read/leftovers.h"

enum { MAX_CLAIMS = 64 };

/* What the notes say. A line's number is 0 where there is no such line. */
typedef struct {
    /* The caller sets these two, and zeroes the rest. */
    leftovers text;
    bool wants_count;

    claim claims[MAX_CLAIMS]; /* They all differ. */
    size_t claim_count;
    bool has_firm_claim;  /* Some claim is more than a fallback. */
    size_t overflow_line; /* The first line whose claim found no room. */

    /* These are for rule 3. A strange note is one that is not harmless. */
    nq_line_of_text last_strange;
    size_t first_strange_line;
    size_t affirming_line; /* It says that there is a board. */

    /* These are for rule 4. */
    size_t one_cell_line;  /* It is the board for n = 1, which is too slight for the reader. */
    size_t cells;          /* How many lines can only be that board. */
    size_t between_boards; /* How many notes stand there. */
    bool has_start;        /* A note announces the board from which the search begins. */

    nq_skipped remarks; /* The first few notes and the last one, for the user to see. */
} notes;

nq_status nqi_notes_step(notes *result, uint64_t work);

#endif
