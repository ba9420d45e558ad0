/* Step 4 for lists: makes a board of a run. One that stands where boards do is a board whatever its
 * numbers are. A trial does not know that place yet, and elects it. */
#include "read/steps.h"

typedef struct {
    size_t entries, filled, fitting; /* Those with a number; with one from 0 to n. */
    size_t sizes;                    /* Pairs such as 2x2, which name the board's size. */
    size_t binary;                   /* Those with 0 or 1. */
    bool has_0[2], has_n[2];         /* Among its rows; its columns. */
    bool is_whole, counts_up, is_bracketed;
    setting place;
} list;

static list list_of(const pass *p, const run *r)
{
    const form *f = &p->template.form;
    const size_t n = p->board.n, numbers = r->count - (p->template.layout.extra != NO_EXTRA);
    list l = {
        numbers / f->stride, .is_whole = numbers == (size_t)p->template.length * f->stride,
        .counts_up = !is_paired(f), .is_bracketed = is_bracket(r->head[0].before.opener),
        .place = {r->head[0].before.opener, r->head[0].before.word, r->is_word, r->head[0].depth}};
    const size_t joints =
        r->is_word ? 0 : smaller(f->stride, MAX_STRIDE) - (f->carrier == ALGEBRAIC);
    for (size_t i = 1; i <= joints && i < r->count; i++)
        l.place.joints = 2 * l.place.joints + r->head[i].before.shape;
    const nq_queen *first = p->board.queens, *end = first + smaller(l.entries, p->board.capacity);
    for (const nq_queen *q = first; q < end; q++) {
        l.filled += q->col != (uint32_t)NO_VALUE;
        l.fitting += q->col <= n && (!is_paired(f) || q->row <= n);
        l.sizes += is_paired(f) && q->row == n && q->col == n && n > 1;
        l.binary += q->col <= 1;
        l.counts_up &= q == first || q->col == q[-1].col + 1;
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
    /* Digits after a word are a time or an address as often as they are a board. */
    if (r->is_word && l->place.word && !p->wants_one && !p->wanted)
        return false;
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
    if (!is_plain(p, r, l) || (l->sizes == l->entries && !p->wants_one) ||
        (!l->filled && l->entries < 2))
        return true;
    if (p->wants_one || (l->is_bracketed && (l->is_whole || p->board.n > 1)))
        return false;
    return l->entries < 2 || !l->is_whole || l->fitting < l->entries ||
           (l->has_0[1] && l->has_n[1]) || (r->is_word && r->head[0].before.is_worded);
}

static bool is_same_setting(setting a, setting b)
{
    return a.opener == b.opener && a.word == b.word && a.joints == b.joints;
}

/* A trial does not know yet how the boards are written, so there every list is like the others. The
 * first board may stand on the prompt's line. */
static bool is_like_the_others(const pass *p, const run *r, const list *l)
{
    const setting usual = p->template.usual;
    if (!p->taken || is_same_setting(l->place, usual))
        return true;
    const bool is_first = !p->found.at_least[WILD], is_figure = r->is_word && l->place.word;
    return is_first && !is_figure && !p->board.may_be_header && l->place.joints == usual.joints &&
           l->fitting == l->filled && (l->is_whole || !r->is_word);
}

/* Whether a list that is written like the boards is long enough to be one. */
static bool is_a_board(const pass *p, const list *l)
{
    const gap *after = &p->runs.gap;
    if (p->board.may_be_header)
        return l->is_whole && !p->in.taken;
    bool stands_alone = l->fitting == l->filled && (!after->shape || after->parting & LINE_BREAK);
    return l->is_whole ||
           (2 * l->entries > p->template.length && (l->is_bracketed || stands_alone));
}

/* A list that is written unlike the boards is one only if it is too good for chance: it is a
 * solution, and not the digits of a figure such as "Time: 15863724". */
static bool is_a_stray_solution(const pass *p, const run *r, const list *l)
{
    const written_board *board = &p->board;
    if (r->is_word && l->place.word && l->place.joints != p->template.usual.joints)
        return false;
    return l->is_whole && board->n >= 4 && board->count == board->n &&
           !nqi_shared_lines(board, &(nq_clash){0});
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
        if (is_on_board(queen, board->n))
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

/* Elects the usual setting by a running vote. A solution counts for more than another board, and a
 * board that does not speak for the template only fills an empty seat. */
static void vote(findings *f, const list *l, bool speaks, bool solves)
{
    const size_t weight = speaks ? 2U + solves : 0;
    if (is_same_setting(f->usual, l->place)) {
        f->usual_votes += weight;
    } else if (f->usual_votes > weight) {
        f->usual_votes -= weight;
    } else {
        f->usual = l->place;
        f->usual_votes = weight;
    }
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
    const bool is_too_large_a_drawing = l.binary == l.entries && l.entries > MAX_DRAWN_N && !p->wants_one;
    const bool is_alike = is_like_the_others(p, r, &l);
    if (!t->length || is_too_large_a_drawing || (is_alike && !is_a_board(p, &l)))
        return false;
    const fit shape = place_queens(p, r, &l);
    if (!is_alike && !is_a_stray_solution(p, r, &l))
        return false;
    p->found.may_lack_label |= r->head[1].before.parting == r->head[2].before.parting;
    bool plain = is_plain(p, r, &l);
    /* Pairs that only their separators show must outweigh the same numbers as columns. */
    size_t items =
        l.entries * t->form.stride * (plain && is_paired(&t->form) && !l.place.joints ? 2 : 1);
    const bool speaks = nqi_found_board(p, shape, plain, items);
    vote(&p->found, &l, speaks, p->board.solves);
    p->found.notation = t->form.notation + (t->from_1[1] && t->form.carrier != ALGEBRAIC);
    return true;
}
