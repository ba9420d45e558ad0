/* All requests share one budget of memory. A request reserves bytes in it before it allocates them,
 * and is refused if they are not to be had.
 *
 * The cache in http/cache.c may borrow the bytes that no request has reserved. Borrowing never
 * causes a request to be refused: if a reservation needs those bytes, the cache must give them back
 * at once. */
#ifndef RUNTIME_BUDGET_H
#define RUNTIME_BUDGET_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

enum { MEBIBYTE = 1 << 20 };

typedef struct budget budget;
struct budget {
    size_t total;
    atomic_size_t used;     /* Requests have reserved this much. */
    atomic_size_t borrowed; /* The cache holds this much. */
    /* account_reserve calls this function when the budget is overdrawn, and the function frees
     * cached memory until that is no longer so. The cache sets the pointer before it borrows. */
    void (*_Atomic give_back)(budget *self);
};

static inline bool budget_is_overdrawn(const budget *b)
{
    return b->used + b->borrowed > b->total;
}

/* An account records what one request has reserved. */
typedef struct {
    budget *from;
    size_t held;
} account;

/* Returns false if the bytes cannot be reserved. A reservation that leaves its account small may
 * fill the whole budget, but one that makes its account large must leave up to 3/16 of the budget
 * free. So large requests cannot shut out small ones. */
bool account_reserve(account *a, size_t bytes);
void account_release(account *a, size_t bytes);

/* Returns the most that the account could still reserve if no other account held anything. */
size_t account_max_reservable(const account *a);

#endif
