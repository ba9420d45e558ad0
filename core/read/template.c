#include "read/template.h"

#define ALL(array) array, sizeof(array) / sizeof *(array)

enum { MAX_CODED_N = 26, MAX_ROW_NUMBERS = 3 };

static const form list_forms[] = {
    {NUMBERS, NQ_NOTATION_COLUMNS, 1, 0, USUAL}, /* 1 3 0 2 */
    {NUMBERS, NQ_NOTATION_SQUARES, 2, 1, USUAL}, /* (0,1) (1,3) */
    {DIGITS, NQ_NOTATION_COLUMNS, 1, 0, USUAL},  {ALGEBRAIC, NQ_NOTATION_ALGEBRAIC, 2, 1, USUAL},
    {NUMBERS, NQ_NOTATION_SQUARES, 3, 2, RARE}, /* queen 1: row 0, column 1 */
    {NUMBERS, NQ_NOTATION_SQUARES, 3, 1, RARE}, /* x[0][1] = 1 */
    {NUMBERS, NQ_NOTATION_COLUMNS, 2, 1, RARE}, /* queen 7: column 1 */
    {BITS, NQ_NOTATION_COLUMNS, 1, 0, RARE},     {SQUARES, NQ_NOTATION_COLUMNS, 1, 0, RARE},
    {LETTERS, NQ_NOTATION_COLUMNS, 1, 0, RARE},
};

static const layout list_layouts[] = {
    {ONE_LINE, NO_EXTRA},   {WRAPPED, NO_EXTRA},    {UPRIGHT, NO_EXTRA},    {ONE_LINE, LABEL_FIRST},
    {ONE_LINE, LABEL_LAST}, {WRAPPED, LABEL_FIRST}, {UPRIGHT, LABEL_FIRST}, {UNBROKEN, NO_EXTRA},
};

static const form drawn_forms[] = {
    {MARKS, .use = USUAL}, {MIXED_MARKS, .use = USUAL}, {RUN_LENGTHS, .use = USUAL},
    {WALLS, .use = USUAL}, {OFFSETS, .use = RARE},
};

static const layout drawn_layouts[] = {
    {ONE_LINE, NO_EXTRA}, {UNBROKEN, NO_EXTRA}, {ONE_LINE, LABEL_FIRST}, {UNBROKEN, LABEL_FIRST},
    {ONE_LINE, RULES},    {ABREAST, NO_EXTRA},  {WRAPPED, NO_EXTRA},
};

static bool may_list(const template *t, nq_notation wanted)
{
    carrier by = t->form.carrier;
    if (wanted && wanted - t->form.notation > (by != ALGEBRAIC)) /* From 0, or from 1. */
        return false;
    if (by == DIGITS || t->n == 1)
        return t->form.use == USUAL && t->n <= MAX_SPELLED_N && is_simple(t);
    return by == NUMBERS || (t->n <= MAX_CODED_N && (by != ALGEBRAIC || !t->layout.extra));
}

static bool may_draw(const template *t, nq_notation wanted)
{
    const artwork *art = &t->art;
    carrier by = t->form.carrier;
    bool is_labelled = t->layout.extra == LABEL_FIRST,
         has_digits = art->empties[0] == '0' || art->queen == '1';
    if ((wanted && (by == RUN_LENGTHS) != (wanted == NQ_NOTATION_FEN)) ||
        (goes_by_cells(t) && (!t->length || by >= WALLS)))
        return false;
    if (by == RUN_LENGTHS || !art->rows)
        return art->queen == QUEEN && is_simple(t) &&
               (by == RUN_LENGTHS || (by == MARKS && *art->empties));
    if (by < WALLS)
        return art->empties[by == MIXED_MARKS] &&
               (is_labelled == art->has_labels || (is_labelled && has_digits));
    size_t spread = art->last[by == OFFSETS] - art->first[by == OFFSETS];
    return (by == WALLS ? art->walls >= larger(t->length, 2) - 1 && (spread || art->rows < 4)
                        : spread > 2) &&
           (art->queen == QUEEN || art->rows >= 4) && art->numbers <= MAX_ROW_NUMBERS &&
           is_labelled == art->has_labels;
}

/* Those of drawings come round again for each guess at the queen's mark. */
bool nqi_propose(proposer *p, template *t)
{
    static const struct family {
        const form *forms;
        unsigned form_count;
        const layout *layouts;
        unsigned layout_count;
    } families[] = {{ALL(list_forms), ALL(list_layouts)}, {ALL(drawn_forms), ALL(drawn_layouts)}};
    const struct family *f = &families[p->draws];
    const unsigned templates = f->form_count * f->layout_count;
    if (p->wanted && is_drawn_notation(p->wanted) != p->draws)
        return false;
    while (p->index < templates * (p->draws ? MAX_GUESSES : 1)) {
        unsigned i = p->index++ % templates;
        if (i == 0 && p->draws && (p->n > MAX_DRAWN_N || !nqi_guess_queen(p)))
            break;
        *t = (template){f->forms[p->draws ? i / f->layout_count : i % f->form_count],
                        f->layouts[p->draws ? i % f->layout_count : i / f->form_count], p->n,
                        p->length, .art = p->art};
        if ((p->draws ? may_draw : may_list)(t, p->wanted))
            return true;
    }
    return false;
}
