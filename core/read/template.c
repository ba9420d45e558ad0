/* Lists the forms and layouts that programs use, and proposes each pair that fits a sample.
 * template.h defines the terms. */
#include "read/template.h"

#define LENGTH(array) (sizeof(array) / sizeof *(array))

/* Letters name 26 columns, and BITS and SQUARES are tried no further than letters. A row with blank
 * squares has at most MAX_ROW_NUMBERS numbers: a label at each end, and a numbered queen. */
enum { MAX_CODED_N = 26, MAX_ROW_NUMBERS = 3 };

/* The two numbers of each form are its stride and its column_at. */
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
    {ONE_LINE, NO_EXTRA},    {WRAPPED, NO_EXTRA},    {VERTICAL, NO_EXTRA},
    {ONE_LINE, LABEL_FIRST}, {ONE_LINE, LABEL_LAST}, {WRAPPED, LABEL_FIRST},
    {VERTICAL, LABEL_FIRST}, {UNBROKEN, NO_EXTRA},
};

static const form drawn_forms[] = {
    {MARKS, .use = USUAL}, {MIXED_MARKS, .use = USUAL}, {RUN_LENGTHS, .use = USUAL},
    {WALLS, .use = USUAL}, {OFFSETS, .use = RARE},
};

static const layout drawn_layouts[] = {
    {ONE_LINE, NO_EXTRA},    {UNBROKEN, NO_EXTRA}, {ONE_LINE, LABEL_FIRST},
    {UNBROKEN, LABEL_FIRST}, {ONE_LINE, DIVIDERS}, {SIDE_BY_SIDE, NO_EXTRA},
    {WRAPPED, NO_EXTRA},
};

/* Tells whether a template of lists is worth a trial. A word of digits, or the single number of
 * n = 1, is too easily found by chance, so it is tried only in a usual form and the simplest
 * layout. */
static bool may_list(const template *tpl, nq_notation wanted)
{
    encoding written_as = tpl->form.encoding;
    /* The notation that counts from 1 directly follows the one that counts from 0. */
    const bool is_from_1 = written_as != ALGEBRAIC && wanted == tpl->form.notation + 1;
    if (wanted && wanted != tpl->form.notation && !is_from_1)
        return false;
    if (written_as == DIGITS || tpl->n == 1)
        return tpl->form.use == USUAL && tpl->n <= MAX_SPELLED_N && is_simple(tpl);
    return written_as == NUMBERS ||
           (tpl->n <= MAX_CODED_N && (written_as != ALGEBRAIC || !tpl->layout.extra));
}

/* Tells whether a template of drawings is worth a trial, given what the sample has shown. */
static bool may_draw(const template *tpl, nq_notation wanted)
{
    const drawing_style *style = &tpl->style;
    encoding written_as = tpl->form.encoding;
    const bool is_labelled = tpl->layout.extra == LABEL_FIRST;
    /* Among cells that are digits, a label looks like a cell, so the style cannot show labels. */
    const bool has_digits = style->empties[0] == '0' || style->queen == '1';
    if (wanted && (written_as == RUN_LENGTHS) != (wanted == NQ_NOTATION_FEN))
        return false;
    /* A row can be seen to be full only if its length is known, and its cells can be counted. */
    if (row_ends_when_full(tpl) && (!tpl->length || has_blank_squares(tpl)))
        return false;
    /* FEN has only Q as its queen. A sample without any queen may still show empty boards. */
    if (written_as == RUN_LENGTHS || !style->rows)
        return style->queen == QUEEN && is_simple(tpl) &&
               (written_as == RUN_LENGTHS || (written_as == MARKS && *style->empties));
    if (!has_blank_squares(tpl))
        return style->empties[written_as == MIXED_MARKS ? 1 : 0] &&
               (is_labelled == style->has_labels || (is_labelled && has_digits));
    /* With blank squares, only the queens' places show the columns, so those places must differ. A
     * mark other than Q must also stand in enough rows to rule out chance. */
    const size_t unit = written_as == WALLS ? BY_WALLS : BY_CHARACTERS;
    const size_t spread = style->last[unit] - style->first[unit];
    const bool has_walls =
        style->walls >= larger(tpl->length, 2) - 1 && (spread || style->rows < CONVINCING_N);
    const bool shows_columns = written_as == WALLS ? has_walls : spread > 2;
    return shows_columns && (style->queen == QUEEN || style->rows >= CONVINCING_N) &&
           style->numbers <= MAX_ROW_NUMBERS && is_labelled == style->has_labels;
}

/* Every form gets its turn in the simplest layout before any form gets the next layout. */
static bool propose_list(proposer *p, template *tpl)
{
    while (p->index < LENGTH(list_forms) * LENGTH(list_layouts)) {
        const unsigned i = p->index++;
        *tpl = (template){list_forms[i % LENGTH(list_forms)], list_layouts[i / LENGTH(list_forms)],
                          p->n, .length = p->length};
        if (may_list(tpl, p->wanted))
            return true;
    }
    return false;
}

/* The templates of drawings come round again for each guess at the queen's mark. */
static bool propose_drawing(proposer *p, template *tpl)
{
    const unsigned layouts = LENGTH(drawn_layouts), per_guess = layouts * LENGTH(drawn_forms);
    while (p->index < per_guess * MAX_GUESSES && p->n <= MAX_DRAWN_N) {
        const unsigned i = p->index++ % per_guess;
        if (i == 0 && !nqi_guess_queen(p))
            break;
        *tpl = (template){drawn_forms[i / layouts], drawn_layouts[i % layouts], p->n, p->length,
                          .style = p->style};
        if (may_draw(tpl, p->wanted))
            return true;
    }
    return false;
}

bool nqi_propose(proposer *p, template *tpl)
{
    if (p->wanted && is_drawn_notation(p->wanted) != p->drawings)
        return false;
    return p->drawings ? propose_drawing(p, tpl) : propose_list(p, tpl);
}
