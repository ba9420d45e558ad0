/* Step 4 for lists: makes a board of a run. One that stands where boards do is a board whatever its
 * numbers are. A trial does not know that place yet, and elects it. */
#include "read/steps.h"

typedef struct {
    size_t entries, filled, fitting; /* Those with a number; with one from 0 to n. */
    bool has_0[2], has_n[2];         /* Among its rows; its columns. */
    bool is_whole, counts_up, repeats, is_bracketed;
    setting place;
} list;

static list list_of(const pass *p, const run *r)
{
    const form *f = &p->template.form;
    const size_t n = p->board.n, numbers = r->count - (p->template.layout.extra != NO_EXTRA);
    list l = {numbers / f->stride, .is_whole = numbers == (size_t)p->template.length * f->stride,
              .counts_up = !is_paired(f), .is_bracketed = is_bracket(r->head[0].before.opener),
              .place = {r->head[0].before.opener, r->is_word, r->head[0].depth}};
    const size_t joints =
        r->is_word ? 0 : smaller(f->stride, MAX_STRIDE) - (f->carrier == ALGEBRAIC);
    for (size_t i = 1; i <= joints && i < r->count; i++)
        l.place.joints = 2 * l.place.joints + r->head[i].before.shape;
    const nq_queen *first = p->board.queens, *end = first + smaller(l.entries, p->board.capacity);
    uint64_t columns = 0;
    for (const nq_queen *q = first; q < end; q++) {
        l.filled += q->col != (uint32_t)NO_VALUE;
        l.fitting += q->col <= n && (!is_paired(f) || q->row <= n);
        l.counts_up &= q == first || q->col == q[-1].col + 1;
        l.repeats |= q->col < 64 && columns >> q->col & 1;
        columns |= (uint64_t)(q->col < 64) << q->col % 64;
        l.has_0[0] |= q->row == 0, l.has_n[0] |= q->row == n && is_paired(f);
        l.has_0[1] |= q->col == 0, l.has_n[1] |= q->col == n;
    }
    return l;
}

/* Whether the text itself shows where the list ends, and which numbers go together. */
static bool is_plain(const pass *p, const run *r, const list *l)
{
    const template *t = &p->template;
    const number *head = r->head;
    if (t->form.use == RARE || t->layout.extra || t->layout.reach == UNBROKEN ||
        r->count % t->form.stride)
        return false;
    if (p->wanted || t->form.carrier == ALGEBRAIC)
        return p->wanted || !l->place.joints;
    bool has_ends = l->is_bracketed || !t->layout.reach;
    if (!is_paired(&t->form))
        return has_ends && (!l->place.joints || (r->is_word && (l->is_whole || p->wants_one)));
    const gap *within = &head[1].before, *between = &head[2].before;
    if (r->count == 2 || within->shape != between->shape)
        return l->place.joints;
    return (has_ends || p->wants_one) && (within->parting ^ between->parting) % LINE_BREAK &&
           within->parting == head[3].before.parting;
}

/* Any text has a few small numbers. It takes more than that to make a list of them. */
static bool is_slight(const pass *p, const run *r, const list *l)
{
    if (l->entries >= 4 || (p->taken && p->template.length >= 4))
        return false;
    if (!is_plain(p, r, l) || (!l->filled && l->entries < 2))
        return true;
    if (p->wants_one || (l->is_bracketed && (l->is_whole || p->board.n > 1)))
        return false;
    return l->entries < 2 || !l->is_whole || l->fitting < l->entries ||
           (l->has_0[1] && l->has_n[1]) || (r->is_word && r->head[0].before.is_worded);
}

static bool is_a_board(const pass *p, const run *r, const list *l)
{
    const template *t = &p->template;
    const gap *after = &p->runs.gap;
    bool fits = l->fitting == l->filled,
         joins_alike = !p->taken || l->place.joints == t->usual.joints;
    bool may_follow_prompt = !p->found.at_least[WILD] && fits && (l->is_whole || !r->is_word);
    bool stands_alike = !p->taken || l->place.opener == t->usual.opener;
    if (p->board.may_be_header)
        return joins_alike && stands_alike && l->is_whole && !p->in.taken;
    if (!joins_alike || !(stands_alike || may_follow_prompt)) /* It must be too good for chance. */
        return l->is_whole && fits && !l->repeats && !l->counts_up && t->length >= 4;
    bool stands_alone = fits && (!after->shape || after->parting & LINE_BREAK);
    return l->is_whole || (2 * l->entries > t->length && (l->is_bracketed || stands_alone));
}

/* Turns the entries, as they were written, into the queens of the board. */
static fit place_queens(pass *p, const run *r, const list *l)
{
    const form *f = &p->template.form;
    const bool *from_1 = p->taken ? p->template.from_1 : l->has_n;
    written_board *board = &p->board;
    board->rows = is_paired(f) ? board->n : l->entries;
    if (l->entries > (is_paired(f) && board->n <= NQ_MAX_N ? NQ_MAX_QUEENS : board->capacity))
        note_flaw(board, FLAW_TOO_MANY, 0, 0);
    for (size_t i = 0; i < smaller(l->entries, board->capacity); i++) {
        nq_queen written = board->queens[i];
        nq_queen queen = {written.row - from_1[0], written.col - from_1[1]};
        if (f->carrier == ALGEBRAIC) /* As on a chessboard, a1 is at the bottom left. */
            queen = (nq_queen){board->n - written.col, written.row - 1};
        bool is_held = written.row < INT32_MAX && written.col < INT32_MAX;
        if (queen.row < board->n && queen.col < board->n)
            board->queens[board->count++] = queen;
        else if (written.col != (uint32_t)NO_VALUE)
            note_flaw(board, is_held ? FLAW_OFF_BOARD : FLAW_NO_COLUMN, written.row, written.col);
    }
    /* A label stays the same, counts up, or is too large to be part of a board. */
    bool is_label = p->taken || !p->found.at_least[WILD] || r->label > board->n ||
                    (uint64_t)(r->label - p->runs.label) <= 1;
    bool drops_rightly =
        p->template.layout.extra ? is_label : f->stride == 1 || is_paired(f) || l->place.joints;
    p->runs.label = r->label;
    if (l->is_whole && drops_rightly && !board->flaw.kind && board->rows <= board->n &&
        !board->may_be_header)
        return SOUND;
    return 2 * l->fitting > l->filled || !l->filled ? FLAWED : WILD;
}

/* A running vote, in which a board that does not speak for the template only fills an empty seat.
 */
static void vote(findings *f, const list *l, bool speaks)
{
    if (f->usual_votes && f->usual.opener == l->place.opener && f->usual.joints == l->place.joints)
        f->usual_votes += speaks;
    else if (f->usual_votes > 1)
        f->usual_votes -= speaks;
    else if (speaks || !f->usual_votes)
        f->usual = l->place, f->usual_votes = speaks;
    for (int axis = 0; axis < 2; axis++)
        f->votes_from_1[axis] += (l->has_n[axis] - l->has_0[axis]) * (speaks ? 4 : 1);
}

bool nqi_list_board(pass *p, const run *r)
{
    const template *t = &p->template;
    const token *first = &r->head[0].token;
    if (!r->count || !t->form.stride)
        return false;
    begin_board(p, t->n ? t->n : is_paired(&t->form) && p->wants_one ? NQ_MAX_RANDOM_N : t->length);
    const list l = list_of(p, r);
    p->board.line = first->line, p->board.start = first->start, p->board.end = r->end;
    p->board.may_be_header =
        l.counts_up && r->count > 3 && !l.is_bracketed && !r->is_word && !p->wanted;
    if (is_slight(p, r, &l))
        return false;
    p->found.longest[1] = larger(p->found.longest[1], l.entries);
    if (!t->length || !is_a_board(p, r, &l))
        return false;
    p->found.may_lack_label |= r->head[1].before.parting == r->head[2].before.parting;
    bool plain = is_plain(p, r, &l);
    /* Pairs that only their separators show must outweigh the same numbers as columns. */
    size_t items =
        l.entries * t->form.stride * (plain && is_paired(&t->form) && !l.place.joints ? 2 : 1);
    vote(&p->found, &l, nqi_found_board(p, place_queens(p, r, &l), plain, items));
    p->found.notation = t->form.notation + (t->from_1[1] && t->form.carrier != ALGEBRAIC);
    return true;
}
