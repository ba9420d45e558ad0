/* Looks at the text that the boards left, so that no line which may be a board goes unnoticed. It
 * also lists the skipped lines that have a number or a queen. steps.h describes an audited_line. */
#include "read/steps.h"

/* Tells whether a line that gave no board may be one, or part of one:
 *   - It may be a list if it is mostly small numbers, as "1 3 x 2" is. Numbers that go up or down
 *     by one only label an edge or a table.
 *   - It may be a row if it has a queen among marks, and no word, as ".Q.?" has. On the line of a
 *     list, such marks are only decoration.
 *   - It may be the last of n empty rows.
 * If the user named a notation, a line of the other kind does not matter. */
static bool may_be_a_board(pass *p, const audited_line *line)
{
    size_t n = p->template.n, half = n / 2;
    bool is_drawing = p->template.style.queen, lists_wanted = !is_drawn_notation(p->wanted);
    bool may_be_list = line->small >= 3 && line->small > half && line->small > 2 * line->words &&
                       2 * line->small > line->numbers && line->is_irregular;
    bool may_be_row = line->queens && line->marks + line->queens > half && line->marks >= 2 &&
                      !line->words && line->numbers <= 1 && (is_drawing || !line->has_board);
    p->audit.empty_rows = line->empties == n && !line->queens ? p->audit.empty_rows + 1 : 0;
    return (may_be_list && lists_wanted) || (may_be_row && (!p->wanted || !lists_wanted)) ||
           (n > 2 && p->audit.empty_rows == n);
}

/* Adds the token to the counts of its line. A leading zero, as in 05, makes a number not count as
 * small. */
static void count_token(pass *p, const token *t)
{
    audited_line *line = &p->audit.line;
    const uint32_t *empties = p->template.style.empties;
    line->start = line->start ? line->start : t->start;
    if (t->kind == TOKEN_NUMBER) {
        int64_t step = t->value - line->latest;
        line->is_irregular |= line->numbers && ((step != 1 && step != -1) ||
                                                (line->numbers > 1 && step != line->step));
        line->latest = t->value;
        line->step = step;
        if ((uint64_t)t->value <= 1)
            line->binary++;
        if ((uint64_t)t->value <= p->template.n && (t->repeats < 2 || *t->start != '0'))
            line->small++;
    } else if (t->kind == TOKEN_MARK &&
               (t->symbol == QUEEN || t->symbol == p->template.style.queen)) {
        line->queens += t->repeats;
    } else if (t->kind == TOKEN_MARK) {
        line->marks += t->repeats;
    }
    if (t->kind == TOKEN_NUMBER || t->symbol == FRACTION)
        line->numbers++;
    if (is_content(t->kind) && (t->symbol == empties[0] || t->symbol == empties[1]))
        line->empties += t->repeats;
    if (t->kind == TOKEN_WORD)
        line->words++;
    line->has_board |= t->kind == TOKEN_TAKEN;
}

void nqi_audit(pass *p, const token *t)
{
    count_token(p, t);
    if (!ends_line(t))
        return;
    audited_line *line = &p->audit.line;
    nq_skipped *skipped = &p->audit.skipped;
    bool is_skipped = (line->numbers || line->queens) && !line->has_board;
    if (is_skipped && skipped->count < NQ_MAX_SKIPPED)
        skipped->lines[skipped->count] =
            (nq_line_of_text){t->line, line->start, (size_t)(t->start - line->start)};
    if (is_skipped)
        skipped->count++;
    if (!p->found.first_line && (line->words || line->numbers || line->queens || line->marks))
        p->found.first_line = t->line;
    if (may_be_a_board(p, line) && !p->audit.doubt_line) {
        p->audit.doubt_line = t->line;
        p->audit.doubt = *line;
    }
    *line = (audited_line){.has_board = t->kind == TOKEN_TAKEN};
}
