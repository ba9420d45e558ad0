/* Finds the numbers of a list, and the unit that repeats among them.
 *
 * How it works. Within a board, the gaps between numbers repeat with each queen. In "No. 7: (0,1)
 * (1,3) (2,0)" they are ":(", and then "," and ")(" in turn. A run is a stretch of numbers for
 * which that holds, so this run starts after the 7. The reader therefore needs no table of ways to
 * write a pair.
 *
 * steps.h describes a gap and a run. template.h describes a form's stride, and a layout's reach.
 * The reaches are compared by their order: ONE_LINE < WRAPPED < VERTICAL < UNBROKEN, where each
 * allows more than the one before. */
#include "read/steps.h"

/* Adds a token to the gap before the next number. A line break after a comma inside brackets only
 * wraps a long list, so it is not recorded. */
static void extend_gap(pass *p, const token *t)
{
    number_gap *gap = &p->runs.gap;
    token_kind previous = p->runs.previous;
    if (t->kind == TOKEN_NEWLINE) {
        bool list_goes_on = p->in.depth && previous == TOKEN_SEPARATOR && gap->separators & COMMA;
        if (previous == TOKEN_NEWLINE)
            gap->separators |= EMPTY_LINE;
        if (!list_goes_on)
            gap->separators |= LINE_BREAK;
        gap->opener = previous == TOKEN_OPEN ? gap->opener : 0;
        gap->has_word = false;
        gap->word = 0;
    } else if (t->kind == TOKEN_QUOTE) {
        gap->separators |= QUOTE;
    } else if (t->kind == TOKEN_SEPARATOR) {
        gap->separators |= t->symbol == ',' ? COMMA : WALL;
    } else {
        uint32_t symbol = t->kind == TOKEN_NUMBER ? ANY_NUMBER : t->symbol;
        gap->shape = shaped(gap->shape, symbol);
        gap->opener = t->kind == TOKEN_OPEN ? symbol : shaped(gap->opener, symbol);
        gap->has_word |= t->kind == TOKEN_WORD;
        gap->word = t->kind == TOKEN_WORD && t->symbol != FRACTION ? t->symbol : gap->word;
    }
}

/* Tells whether the layout ends the run at this gap. A full run ends at a line break, or at any new
 * kind of separator. A run that is not full can end only at a line break, and goes on if the
 * layout's reach allows that break. */
static bool ends_at_gap(const template *tpl, const number_run *run, const number_gap *gap)
{
    const bool is_full = run->count == (size_t)tpl->length * tpl->form.stride + labels_of(tpl);
    if (tpl->form.encoding == DIGITS || (is_full && tpl->layout.reach == UNBROKEN))
        return true;
    if (is_full)
        return gap->separators & (run->count > 1 ? LINE_BREAK | ~run->separators : LINE_BREAK);
    if (!(gap->separators & LINE_BREAK))
        return false;
    const number_gap *first = &run->head[0].before;
    /* The 7 of "Solution 7", with a column on each line below it, is no first column. */
    bool is_in_caption = first->has_word && !is_bracket(first->opener) && !gap->shape &&
                         !(gap->separators & (COMMA | WALL)) && tpl->layout.extra == NO_EXTRA;
    if (run->count == 1 && (tpl->layout.reach < VERTICAL || is_in_caption))
        return true;
    return tpl->layout.reach < (gap->separators & EMPTY_LINE ? UNBROKEN : WRAPPED);
}

/* Tells whether the gap is like the gap at the same place after the first queen of the run. In
 * algebraic notation, any gap without a word will do. */
static bool gap_repeats(const form *list_form, const number_run *run, const number_gap *gap)
{
    size_t place = list_form->stride == 1 ? 0 : (run->count - 1) % list_form->stride;
    return list_form->encoding == ALGEBRAIC
               ? !gap->has_word
               : run->count <= list_form->stride || gap->shape == run->head[1 + place].before.shape;
}

/* Stores the run's number at `index` as the row or the column of its queen. INT32_MAX stands for
 * a value that no board can have. */
static void store(pass *p, size_t index, int64_t value)
{
    const form *list_form = &p->template.form;
    /* The usual stride is 1, for which the slow division is skipped. */
    const size_t entry = list_form->stride == 1 ? index : index / list_form->stride;
    const size_t place = index - entry * list_form->stride;
    if (entry >= p->board.capacity)
        return;
    if (list_form->encoding == BITS)
        value = value > 0 && !(value & (value - 1)) ? lowest_index((uint64_t)value) : INT32_MAX;
    else if (list_form->encoding == SQUARES)
        value -= (int64_t)(entry * p->template.length);
    uint32_t held = value < NO_VALUE || value > INT32_MAX ? INT32_MAX : (uint32_t)value;
    nq_queen *queen = &p->board.queens[entry];
    if (place == list_form->column_at)
        *queen = (nq_queen){is_paired(list_form) ? queen->row : (uint32_t)entry, held};
    else if (place + 1 == list_form->column_at)
        queen->row = held;
}

/* Adds a number to the run. A label that comes first is not stored as part of a queen. */
static void append(pass *p, const number_gap *before, const token *t, size_t depth)
{
    number_run *run = &p->runs.run;
    bool label_leads = p->template.layout.extra == LABEL_FIRST;
    if (run->count < 2 * p->template.form.stride)
        run->head[run->count] = (run_number){*before, *t, depth};
    if (run->count || !label_leads)
        store(p, label_leads ? run->count - 1 : run->count, t->file ? t->file : t->value);
    run->separators = run->count ? run->separators | before->separators : 0;
    run->label = run->count && label_leads ? run->label : t->value;
    run->end = t->end;
    run->count++;
}

/* One word of digits, such as 1302, may be a whole list. Outside a trial, that holds even among
 * lists such as "1 3 0 2", so that a board which is written in the other way is not overlooked. */
static void split_into_digits(pass *p, number_run *run)
{
    const template *tpl = &p->template;
    uint32_t digits = run->head[0].token.repeats;
    const bool fits_other_lists = !p->is_trial && digits == tpl->length && digits >= CONVINCING_N;
    run->is_word = run->count == 1 && digits && digits <= MAX_SPELLED_N && tpl->form.stride == 1 &&
                   (tpl->form.encoding == DIGITS || fits_other_lists);
    if (!run->is_word)
        return;
    int64_t rest = run->label; /* The run has one number, so this is its value. */
    for (size_t i = digits; i > 0; i--) {
        store(p, i - 1, rest % 10);
        rest /= 10;
    }
    run->count = digits;
}

/* Ends the run, and offers it as a board. Until its gaps have come round twice, a run may have
 * begun too soon, at a label. With `may_slide`, its last numbers then begin the next run.
 *
 * A run that is only text becomes part of what opens the next run on its line. */
static void end_run(pass *p, bool may_slide)
{
    number_run *run = &p->runs.run;
    number_gap *next = &p->runs.gap;
    size_t stride = p->template.form.stride, count = run->count;
    split_into_digits(p, run);
    bool is_text = count && !nqi_list_board(p, run);
    run->count = 0;
    if (is_text && may_slide && count > stride && count <= 2 * stride)
        for (size_t i = count - stride; i < count; i++)
            append(p, &run->head[i].before, &run->head[i].token, run->head[i].depth);
    else if (is_text && !is_bracket(next->opener) && !(next->separators & LINE_BREAK))
        next->opener = shaped(next->opener, run->head[0].before.opener);
}

/* Tells whether the token can be a queen's row or column. In algebraic notation, a letter that no
 * number follows also ends the run. */
static bool is_coordinate(pass *p, const token *t)
{
    encoding written_as = p->template.form.encoding;
    bool is_file = t->kind == TOKEN_WORD && t->file && (!p->template.n || t->file <= p->template.n);
    if (written_as != ALGEBRAIC)
        return written_as == LETTERS ? is_file : t->kind == TOKEN_NUMBER;
    bool awaits_rank = p->runs.run.count % 2;
    if (awaits_rank && (t->kind == TOKEN_WORD || ends_line(t))) {
        p->runs.run.count--; /* That letter was no file. */
        end_run(p, false);
    }
    return is_file || (t->kind == TOKEN_NUMBER && awaits_rank);
}

void nqi_extend_run(pass *p, const token *t)
{
    const template *tpl = &p->template;
    number_run *run = &p->runs.run;
    number_gap *gap = &p->runs.gap;
    if (tpl->form.stride < 1 || tpl->form.stride > MAX_STRIDE)
        return; /* The run's head has no room for a longer stride. */
    if (tpl->form.encoding == SQUARES && t->kind == TOKEN_NUMBER && t->value < 0)
        return; /* A SAT solver prints a square without a queen as a negative number. */
    if (is_coordinate(p, t)) {
        /* A run that slides past a label is short, so it cannot slide again when it ends. */
        for (int ends = 0; ends < 2 && run->count; ends++)
            if (!gap_repeats(&tpl->form, run, gap) || ends_at_gap(tpl, run, gap))
                end_run(p, !gap_repeats(&tpl->form, run, gap));
        append(p, gap, t, p->in.depth);
        *gap = (number_gap){.word = gap->word};
        p->found.numbers++;
    } else if (t->kind == TOKEN_TAKEN || t->kind == TOKEN_END) {
        end_run(p, false);
        *gap = (number_gap){0};
    } else {
        extend_gap(p, t);
    }
    p->runs.previous = t->kind;
}
