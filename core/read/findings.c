/* Receives every board that a pass finds: adds the board to its template's score, and marks the
 * board's text as taken. steps.h explains the qualities of a board, and what a plain board is. */
#include <string.h>

#include "read/steps.h"

static quality quality_of_n_queens(const written_board *board)
{
    const unsigned shared = nqi_clash_directions(board, &(nq_clash){0});
    if (shared & (bit(BY_ROW) | bit(BY_COLUMN)))
        return SOUND;
    return shared ? FULL : SOLVED;
}

/* Sets the bit of each byte that the board stands on. */
static void take_text(const pass *p, const written_board *board)
{
    if (board->start < p->in.text || board->end < board->start || board->end > p->in.end)
        return;
    size_t from = (size_t)(board->start - p->in.text), to = (size_t)(board->end - p->in.text);
    for (; from < to && from % 8; from++)
        p->taken[from / 8] |= (uint8_t)bit(from % 8);
    for (; from < to && to % 8; to--)
        p->taken[(to - 1) / 8] |= (uint8_t)bit((to - 1) % 8);
    memset(&p->taken[from / 8], UINT8_MAX, (to - from) / 8);
}

/* Hashes each queen's distances from the nearest edges, which no turn or reflection changes. So a
 * drawing and a list of one board agree, whichever way round the program drew it. */
static uint64_t fingerprint_of(const written_board *board)
{
    const uint64_t last = board->n - 1;
    uint64_t sum = board->rows;
    for (const nq_queen *q = board->queens; q < board->queens + board->count; q++)
        sum += scramble(smaller(q->row, last - q->row)) * scramble(smaller(q->col, last - q->col));
    return sum;
}

bool nqi_found_board(pass *p, quality rating, bool is_plain, size_t items)
{
    /* A board scores its items times the weight of its quality. Where a single board is wanted,
     * only the best board scores. It is often partial or wrong on purpose, so its quality weighs
     * less. */
    static const uint8_t weights[QUALITIES] = {0, 1, 2, 4, 8},
                         single_weights[QUALITIES] = {2, 2, 3, 4, 4};
    written_board *board = &p->board;
    findings *found = &p->found;
    if (rating >= QUALITIES || board->count > board->capacity)
        return false;
    rating = rating == SOUND && board->count == board->n ? quality_of_n_queens(board) : rating;
    board->solves = rating == SOLVED;
    if (p->wants_one)
        found->score = larger(found->score, items * single_weights[rating]);
    else
        found->score += items * weights[rating];
    found->digest = scramble(found->digest ^ fingerprint_of(board));
    keep_first(&found->first_line, true, board->line);
    keep_first(&found->first_garbled_line, rating == GARBLED, board->line);
    for (quality worse = GARBLED; worse <= rating; worse++)
        found->at_least[worse]++;
    /* A board that is not plain convinces only if it is too good for chance. */
    bool is_convincing =
        is_plain || (rating >= (p->wants_one ? FULL : SOLVED) && board->n >= CONVINCING_N);
    found->is_credible |= is_convincing;
    if (!p->is_trial)
        take_text(p, board);
    if (p->visit)
        p->visit(p->context, board);
    return is_convincing && rating >= SOUND;
}
