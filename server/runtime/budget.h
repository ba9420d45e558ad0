/* All requests share one budget of memory. A request reserves bytes in it before it allocates them,
 * and is refused if they are not to be had. */
#ifndef RUNTIME_BUDGET_H
#define RUNTIME_BUDGET_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

enum { MEBIBYTE = 1 << 20 };

typedef struct {
    size_t total;
    atomic_size_t used;
} budget;

/* An account records what one request has reserved. */
typedef struct {
    budget *from;
    size_t held;
} account;

/* Returns false if the bytes cannot be reserved. The more an account would hold, the more of the
 * budget it must leave free, so that large requests cannot shut out small ones. */
bool account_reserve(account *a, size_t bytes);
void account_release(account *a, size_t bytes);

/* Returns the most that the account could still reserve if no other account held anything. */
size_t account_max_reservable(const account *a);

#endif
