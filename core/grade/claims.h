/* Rule 1 of docs/notations.md: every whole number in a note is a claim about the total, unless
 * something sets it aside. */
#ifndef NQ_CLAIMS_H
#define NQ_CLAIMS_H

#include "grade/words.h"

/* A fallback counts only if there is no other claim. It is n itself, a number on a line about
 * another size, "None" or "[]". A named claim has a word beside it that names the total. */
typedef enum { CLAIM_FALLBACK, CLAIM_PLAIN, CLAIM_NAMED } claim_kind;

typedef struct {
    int64_t value;
    size_t line;
    claim_kind kind;
    bool is_of_classes; /* As in "12 unique". */
    bool is_negated;    /* As in "not 92" or "> 92". */
    bool is_in_harmless_note;
} claim;

/* Stores the claims of a note in an output with so many boards, and returns how many there are. */
size_t nqi_find_claims(const note *nt, unsigned n, size_t boards, claim claims[MAX_LINE_TOKENS]);

#endif
