/* Where every board arrives: it adds to its template's score, and takes its part of the text. */
#include <string.h>

#include "read/steps.h"

static fit fit_of_n_queens(const written_board *board)
{
    const unsigned shared = nqi_shared_lines(board, &(nq_clash){0});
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

bool nqi_found_board(pass *p, fit shape, bool is_plain, size_t items)
{
    static const uint8_t weights[2][FITS] = {{0, 1, 2, 4, 8}, {2, 2, 3, 4, 4}};
    written_board *board = &p->board;
    findings *f = &p->found;
    if (shape >= FITS || board->count > board->capacity)
        return false;
    shape = shape == SOUND && board->count == board->n ? fit_of_n_queens(board) : shape;
    board->solves = shape == SOLVED;
    uint64_t score = items * weights[p->wants_one][shape], print = board->rows, last = board->n - 1;
    f->score = p->wants_one ? larger(f->score, score) : f->score + score;
    for (const nq_queen *q = board->queens; q < board->queens + board->count; q++)
        print +=
            scramble(smaller(q->row, last - q->row)) * scramble(smaller(q->col, last - q->col));
    f->digest = scramble(f->digest ^ print);
    f->first_line = f->at_least[WILD] ? f->first_line : board->line;
    if (shape == WILD && !f->first_wild_line)
        f->first_wild_line = board->line;
    for (fit worse = WILD; worse <= shape; worse++)
        f->at_least[worse]++;
    bool is_telling = is_plain || (shape >= (p->wants_one ? FULL : SOLVED) && board->n >= 4);
    f->is_believed |= is_telling;
    if (p->taken)
        take_text(p, board);
    if (p->visit)
        p->visit(p->context, board);
    return is_telling && shape >= SOUND;
}
