/* Adds, writes and reads "wide" numbers, which have 128 bits, in standard C. It also adds tallies.
 * A tally is a number of boards with their `turns`, which is how often a rotation by 90, 180 or 270
 * degrees leaves one of those boards unchanged: see count/turns.h. */
#include <string.h>

#include "nqueens.h"

nq_wide nq_wide_add(nq_wide a, nq_wide b)
{
    const uint64_t carry = a.low > UINT64_MAX - b.low ? 1 : 0;
    return (nq_wide){a.low + b.low, a.high + b.high + carry};
}

void nq_wide_tally_add(nq_wide_tally *sum, nq_wide_tally more)
{
    *sum = (nq_wide_tally){nq_wide_add(sum->boards, more.boards), sum->turns + more.turns};
}

/* Divides the number in place, and returns the remainder. This is long division in three steps: the
 * high word, and then the upper and the lower half of the low word. Each step's remainder becomes
 * the top 32 bits of the next dividend. */
static uint64_t divide(nq_wide *number, uint32_t divisor)
{
    const uint64_t upper = (number->high % divisor) << 32 | number->low >> 32;
    const uint64_t lower = (upper % divisor) << 32 | (number->low & UINT32_MAX);
    *number = (nq_wide){(upper / divisor) << 32 | lower / divisor, number->high / divisor};
    return lower % divisor;
}

void nq_wide_write(nq_wide number, char digits[NQ_WIDE_SIZE])
{
    char *first = &digits[NQ_WIDE_SIZE - 1];
    *first = '\0';
    do
        *--first = (char)('0' + divide(&number, 10));
    while (number.low || number.high);
    memmove(digits, first, strlen(first) + 1);
}

bool nq_wide_read(const char *digits, size_t length, nq_wide *number)
{
    if (!digits || !length || !number)
        return false;
    nq_wide sum = {0};
    for (size_t i = 0; i < length; i++) {
        const uint64_t digit = (uint64_t)(digits[i] - '0');
        /* Multiplying the low word in halves shows what it carries into the high word. */
        const uint64_t lower = (sum.low & UINT32_MAX) * 10 + digit;
        const uint64_t carry = ((sum.low >> 32) * 10 + (lower >> 32)) >> 32;
        if (digit > 9 || sum.high > (UINT64_MAX - carry) / 10)
            return false;
        sum = (nq_wide){sum.low * 10 + digit, sum.high * 10 + carry};
    }
    *number = sum;
    return true;
}

/* Burnside's lemma: the number of symmetry classes is the mean, over the eight symmetries, of how
 * many boards each symmetry leaves unchanged. At n = 5 that is (10 + 3 * 2) / 8, because the
 * identity keeps all ten boards, and each of the three rotations keeps two. No reflection keeps any
 * board, except at n = 1, where all seven other symmetries keep the only board. */
bool nq_wide_classes(unsigned n, nq_wide_tally whole, nq_wide *classes)
{
    if (!classes)
        return false;
    *classes = nq_wide_add(whole.boards, (nq_wide){.low = n == 1 ? 7 : whole.turns});
    return divide(classes, 8) == 0;
}
