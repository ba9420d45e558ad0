#include "runtime/budget.h"

enum { SMALL_ACCOUNT = 128 << 10, MEDIUM_ACCOUNT = 2 << 20 };

/* Returns how full the budget may become through an account of this size. */
static size_t share_open_to(const budget *b, size_t account_size)
{
    const size_t sixteenth = b->total / 16;
    if (account_size <= SMALL_ACCOUNT)
        return 16 * sixteenth;
    return (account_size <= MEDIUM_ACCOUNT ? 15 : 13) * sixteenth;
}

bool account_reserve(account *a, size_t bytes)
{
    size_t share = share_open_to(a->from, a->held + bytes), used = a->from->used;
    do {
        if (used + bytes > share)
            return false;
    } while (!atomic_compare_exchange_weak(&a->from->used, &used, used + bytes));
    a->held += bytes;
    if (budget_is_overdrawn(a->from))
        a->from->give_back(a->from);
    return true;
}

void account_release(account *a, size_t bytes)
{
    a->from->used -= bytes;
    a->held -= bytes;
}

size_t account_max_reservable(const account *a)
{
    size_t share = share_open_to(a->from, a->from->total);
    return share > a->held ? share - a->held : 0;
}
