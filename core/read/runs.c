/* Steps 2 and 3 for lists: finds the numbers, and the unit that repeats among them.
 *
 * Within a board, the gaps between numbers repeat with each queen. In "No. 7: (0,1) (1,3) (2,0)"
 * they are ":(", and then "," and ")(" in turn. A run is a stretch of numbers for which that holds,
 * so it starts after the 7, and needs no list of ways to write a pair. */
#include "read/steps.h"

static void widen_gap(pass *p, const token *t)
{
    gap *g = &p->runs.gap;
    token_kind previous = p->runs.previous;
    if (t->kind == TOKEN_NEWLINE) {
        bool list_goes_on = p->in.depth && previous == TOKEN_SEPARATOR && g->parting & COMMA;
        g->parting |= previous == TOKEN_NEWLINE ? EMPTY_LINE | LINE_BREAK
                      : list_goes_on            ? 0
                                                : LINE_BREAK;
        g->opener = previous == TOKEN_OPEN ? g->opener : 0;
        g->is_worded = false;
        g->word = 0;
    } else if (t->kind == TOKEN_QUOTE || t->kind == TOKEN_SEPARATOR) {
        g->parting |= t->kind == TOKEN_QUOTE ? QUOTE : t->symbol == ',' ? COMMA : WALL;
    } else {
        uint32_t symbol = t->kind == TOKEN_NUMBER ? ANY_NUMBER : t->symbol;
        g->shape = shaped(g->shape, symbol);
        g->opener = t->kind == TOKEN_OPEN ? symbol : shaped(g->opener, symbol);
        g->is_worded |= t->kind == TOKEN_WORD;
        g->word = t->kind == TOKEN_WORD && t->symbol != FRACTION ? t->symbol : g->word;
    }
}

/* Whether the layout ends the run at this gap. */
static bool is_parted(const template *t, const run *r, const gap *g)
{
    bool is_full = r->count == (size_t)t->length * t->form.stride + (t->layout.extra != NO_EXTRA);
    if (is_full || t->form.carrier == DIGITS)
        return t->layout.reach == UNBROKEN || t->form.carrier == DIGITS ||
               g->parting & (r->count > 1 ? LINE_BREAK | ~r->parting : LINE_BREAK);
    if (!(g->parting & LINE_BREAK))
        return false;
    const gap *first = &r->head[0].before;
    bool is_in_caption = first->is_worded && !is_bracket(first->opener) && !g->shape &&
                         !(g->parting & (COMMA | WALL)) && t->layout.extra == NO_EXTRA;
    if (r->count == 1 && (t->layout.reach < UPRIGHT || is_in_caption))
        return true;
    return t->layout.reach < (g->parting & EMPTY_LINE ? UNBROKEN : WRAPPED);
}

static bool repeats(const form *f, const run *r, const gap *g)
{
    size_t place = f->stride == 1 ? 0 : (r->count - 1) % f->stride;
    return f->carrier == ALGEBRAIC
               ? !g->is_worded
               : r->count <= f->stride || g->shape == r->head[1 + place].before.shape;
}

static void store(pass *p, size_t index, int64_t value)
{
    const form *f = &p->template.form;
    size_t entry = f->stride == 1 ? index : index / f->stride, place = index - entry * f->stride;
    if (entry >= p->board.capacity)
        return;
    if (f->carrier == BITS)
        value = value > 0 && !(value & (value - 1)) ? lowest_index((uint64_t)value) : INT32_MAX;
    else if (f->carrier == SQUARES)
        value -= (int64_t)(entry * p->template.length);
    uint32_t held = value < NO_VALUE || value > INT32_MAX ? INT32_MAX : (uint32_t)value;
    nq_queen *queen = &p->board.queens[entry];
    if (place == f->column_at)
        *queen = (nq_queen){is_paired(f) ? queen->row : (uint32_t)entry, held};
    else if (place + 1 == f->column_at)
        queen->row = held;
}

static void append(pass *p, const gap *before, const token *t, size_t depth)
{
    run *r = &p->runs.run;
    bool label_leads = p->template.layout.extra == LABEL_FIRST;
    if (r->count < 2 * p->template.form.stride)
        r->head[r->count] = (number){*before, *t, depth};
    if (r->count || !label_leads)
        store(p, r->count - label_leads, t->file ? t->file : t->value);
    r->parting = r->count ? r->parting | before->parting : 0;
    r->label = r->count && label_leads ? r->label : t->value;
    r->end = t->end;
    r->count++;
}

/* One word of digits, such as 1302, may be a whole list. */
static void spell_out(pass *p, run *r)
{
    const template *t = &p->template;
    uint32_t digits = r->head[0].token.repeats;
    r->is_word = r->count == 1 && digits && digits <= MAX_SPELLED_N && t->form.stride == 1 &&
                 (t->form.carrier == DIGITS || (p->taken && digits == t->length && digits >= 4));
    for (int64_t rest = r->label, i = digits; r->is_word && i--; rest /= 10)
        store(p, (size_t)i, rest % 10);
    r->count = r->is_word ? digits : r->count;
}

/* Until its gaps have come round twice, a run may have begun too soon, at a label. */
static void end_run(pass *p, bool may_slide)
{
    run *r = &p->runs.run;
    gap *next = &p->runs.gap;
    size_t stride = p->template.form.stride, count = r->count;
    spell_out(p, r);
    bool is_text = count && !nqi_list_board(p, r);
    r->count = 0;
    if (is_text && may_slide && count > stride && count <= 2 * stride)
        for (size_t i = count - stride; i < count; i++)
            append(p, &r->head[i].before, &r->head[i].token, r->head[i].depth);
    else if (is_text && !is_bracket(next->opener) && !(next->parting & LINE_BREAK))
        next->opener = shaped(next->opener, r->head[0].before.opener);
}

static bool holds_a_place(pass *p, const token *t)
{
    carrier by = p->template.form.carrier;
    bool is_file = t->kind == TOKEN_WORD && t->file && (!p->template.n || t->file <= p->template.n);
    if (by != ALGEBRAIC)
        return by == LETTERS ? is_file : t->kind == TOKEN_NUMBER;
    bool awaits_rank = p->runs.run.count % 2;
    if (awaits_rank && (t->kind == TOKEN_WORD || t->kind >= TOKEN_NEWLINE)) {
        p->runs.run.count--; /* That letter was no file. */
        end_run(p, false);
    }
    return is_file || (t->kind == TOKEN_NUMBER && awaits_rank);
}

void nqi_extend_run(pass *p, const token *t)
{
    const template *with = &p->template;
    run *r = &p->runs.run;
    gap *g = &p->runs.gap;
    if (with->form.stride < 1 || with->form.stride > MAX_STRIDE)
        return; /* The run's head has room for no other. */
    if (with->form.carrier == SQUARES && t->kind == TOKEN_NUMBER && t->value < 0)
        return; /* A SAT solver's square without a queen. */
    if (holds_a_place(p, t)) {
        /* A run that slides past a label is short, so it cannot slide again when it ends. */
        for (int ends = 0; ends < 2 && r->count; ends++)
            if (!repeats(&with->form, r, g) || is_parted(with, r, g))
                end_run(p, !repeats(&with->form, r, g));
        append(p, g, t, p->in.depth);
        *g = (gap){.word = g->word};
        p->found.numbers++;
    } else if (t->kind >= TOKEN_TAKEN) {
        end_run(p, false);
        *g = (gap){0};
    } else {
        widen_gap(p, t);
    }
    p->runs.previous = t->kind;
}
