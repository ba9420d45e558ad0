/* Step 5: looks at what the boards left, so that nothing which may be one goes unnoticed. */
#include "read/steps.h"

/* Numbers that go up or down by one only label the edge of a drawing or a table. */
static bool may_be_a_board(pass *p, const leftover *l)
{
    size_t n = p->template.n, half = n / 2;
    bool is_drawing = p->template.art.queen, lists_wanted = !is_drawn_notation(p->wanted);
    bool lists = l->small >= 3 && l->small > half && l->small > 2 * l->words &&
                 2 * l->small > l->numbers && l->is_irregular;
    bool draws = l->queens && l->marks + l->queens > half && l->marks >= 2 && !l->words &&
                 l->numbers <= 1 && (is_drawing || !l->has_board);
    p->audit.empty_rows = l->empties == n && !l->queens ? p->audit.empty_rows + 1 : 0;
    return (lists && lists_wanted) || (draws && (!p->wanted || !lists_wanted)) ||
           (n > 2 && p->audit.empty_rows == n);
}

void nqi_audit(pass *p, const token *t)
{
    leftover *l = &p->audit.line;
    const uint32_t *empties = p->template.art.empties;
    l->start = l->start ? l->start : t->start;
    if (t->kind == TOKEN_NUMBER) {
        int64_t step = t->value - l->latest;
        l->is_irregular |=
            l->numbers && ((step != 1 && step != -1) || (l->numbers > 1 && step != l->step));
        l->latest = t->value, l->step = step;
        l->binary += (uint64_t)t->value <= 1;
        l->small += (uint64_t)t->value <= p->template.n && (t->repeats < 2 || *t->start != '0');
    } else if (t->kind == TOKEN_MARK) {
        *(t->symbol == QUEEN || t->symbol == p->template.art.queen ? &l->queens : &l->marks) +=
            t->repeats;
    }
    l->numbers += t->kind == TOKEN_NUMBER || t->symbol == FRACTION;
    l->empties +=
        is_content(t) && (t->symbol == empties[0] || t->symbol == empties[1]) ? t->repeats : 0;
    l->words += t->kind == TOKEN_WORD;
    l->has_board |= t->kind == TOKEN_TAKEN;
    if (t->kind < TOKEN_NEWLINE)
        return;
    nq_skipped *skipped = &p->audit.skipped;
    bool is_skipped = (l->numbers || l->queens) && !l->has_board;
    if (is_skipped && skipped->count < NQ_MAX_SKIPPED)
        skipped->lines[skipped->count] =
            (nq_line_of_text){t->line, l->start, (size_t)(t->start - l->start)};
    skipped->count += is_skipped;
    if (!p->found.first_line && (l->words || l->numbers || l->queens || l->marks))
        p->found.first_line = t->line;
    if (may_be_a_board(p, l) && !p->audit.doubt_line) {
        p->audit.doubt_line = t->line;
        p->audit.doubt = *l;
    }
    *l = (leftover){.has_board = t->kind == TOKEN_TAKEN};
}
