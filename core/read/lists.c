/* Decides whether a run of numbers is a board, and places its queens.
 *
 * How it works. If most boards are printed as "Solution 3: [1, 3, 0, 2]", then any list in those
 * surroundings is a board, even "Solution 4: [9, 9, 9, 9]". A list in other surroundings is a board
 * only if it is a solution. A trial does not know the usual surroundings yet, so it finds them by a
 * vote.
 *
 * steps.h defines *run*, *gap*, *trial* and *plain*, and template.h defines *surroundings*. */
#include "read/steps.h"

/* These separators do not end a line. */
enum { ON_ONE_LINE = SPACE | COMMA | WALL | QUOTE | OPENING };

/* What is known of a run. An entry is the numbers of one queen. */
typedef struct {
    size_t entries;
    size_t filled;           /* This many entries have a column, and not -1 or "None". */
    size_t fitting;          /* This many entries have only numbers from 0 to n. */
    size_t sizes;            /* This many are pairs such as 2x2, which name the board's size. */
    size_t binary;           /* This many have the column 0 or 1. */
    bool has_0[2], has_n[2]; /* These tell whether 0 and n occur as a row, and as a column. */
    bool is_whole;           /* The run has just as many numbers as a board needs. */
    bool counts_up, is_bracketed; /* Columns that count up are 0 1 2 3, or 1 2 3 4. */
    surroundings around;
} list_facts;

static list_facts facts_of(const pass *p, const number_run *run)
{
    const form *list_form = &p->template.form;
    const size_t n = p->board.n, numbers = run->count - labels_of(&p->template);
    list_facts list = {numbers / list_form->stride,
                       .is_whole = numbers == (size_t)p->template.length * list_form->stride,
                       .counts_up = !is_paired(list_form),
                       .is_bracketed = is_bracket(run->head[0].before.opener),
                       .around = {run->head[0].before.opener, run->head[0].before.word,
                                  run->is_word, run->head[0].depth}};
    /* The gaps that follow the first queen's numbers show how the list is held together. Their hash
     * is 0 if they have only spaces and separators. A word of digits has no gaps, and keeps the 1
     * that it was given above, so that it differs from "1 3 0 2". */
    const size_t inner_gaps =
        list_form->encoding == ALGEBRAIC ? 1 : smaller(list_form->stride, MAX_STRIDE);
    for (size_t i = 1; i <= inner_gaps && i < run->count && !run->is_word; i++)
        list.around.inner_signs = 2 * list.around.inner_signs + run->head[i].before.shape;
    const nq_queen *first = p->board.queens;
    const nq_queen *end = first + smaller(list.entries, p->board.capacity);
    for (const nq_queen *q = first; q < end; q++) {
        if (q->col != (uint32_t)NO_VALUE)
            list.filled++;
        if (q->col <= n && (!is_paired(list_form) || q->row <= n))
            list.fitting++;
        if (is_paired(list_form) && q->row == n && q->col == n && n > 1)
            list.sizes++;
        if (q->col <= 1)
            list.binary++;
        list.counts_up &= q == first || q->col == q[-1].col + 1;
        list.has_0[ROW_AXIS] |= q->row == 0;
        list.has_n[ROW_AXIS] |= q->row == n && is_paired(list_form);
        list.has_0[COLUMN_AXIS] |= q->col == 0;
        list.has_n[COLUMN_AXIS] |= q->col == n;
    }
    return list;
}

/* Tells whether the text itself shows where the list ends, and which numbers go together. These
 * lists are plain: "[1, 3, 0, 2]", "1 3 0 2" on one line, "b4 d3" and "(0,1) (1,3)". These are not:
 * "1-3-0-2" with its signs, "0 1 1 3" read as pairs, and whatever needs a rare form or a label. */
static bool is_plain(const pass *p, const number_run *run, const list_facts *list)
{
    const template *tpl = &p->template;
    const run_number *head = run->head;
    /* Digits after a word are a time or an address as often as they are a board. */
    if (run->is_word && list->around.word && !p->wants_one && !p->wanted)
        return false;
    if (tpl->form.use == RARE || tpl->layout.extra || tpl->layout.reach == UNBROKEN ||
        run->count % tpl->form.stride)
        return false;
    if (p->wanted || tpl->form.encoding == ALGEBRAIC)
        return p->wanted || !list->around.inner_signs;
    bool has_ends = list->is_bracketed || tpl->layout.reach == ONE_LINE;
    if (!is_paired(&tpl->form))
        return has_ends &&
               (!list->around.inner_signs || (run->is_word && (list->is_whole || p->wants_one)));
    /* The signs show the pairs if those within a pair differ from those between two pairs. */
    const number_gap *within = &head[1].before, *between = &head[2].before;
    if (run->count == 2 || within->shape != between->shape)
        return list->around.inner_signs;
    /* In "0,1 1,3", only the separators show the pairs. Line breaks do not count for that. */
    const bool separators_differ = (within->separators ^ between->separators) & ON_ONE_LINE;
    return (has_ends || p->wants_one) && separators_differ &&
           within->separators == head[3].before.separators;
}

/* Tells whether a run of under four entries is only text. Any text has a few small numbers, so they
 * need brackets, or must fit the board exactly, to count as a list. Once a template of four or more
 * queens has won its trial, is_a_board decides instead. */
static bool is_too_short(const pass *p, const number_run *run, const list_facts *list)
{
    if (list->entries >= CONVINCING_N || (!p->is_trial && p->template.length >= CONVINCING_N))
        return false;
    const bool names_the_size = list->sizes == list->entries && !p->wants_one;
    const bool is_lone_nothing = !list->filled && list->entries < 2;
    if (!is_plain(p, run, list) || names_the_size || is_lone_nothing)
        return true;
    if (p->wants_one || (list->is_bracketed && (list->is_whole || p->board.n > 1)))
        return false;
    const bool fits_the_board =
        list->entries >= 2 && list->is_whole && list->fitting == list->entries;
    /* Columns count from 0 or from 1, so no board has both 0 and n. And "Total: 10" is no board. */
    const bool has_both_0_and_n = list->has_0[COLUMN_AXIS] && list->has_n[COLUMN_AXIS];
    return !fits_the_board || has_both_0_and_n || (run->is_word && run->head[0].before.has_word);
}

static bool are_same_surroundings(surroundings a, surroundings b)
{
    return a.opener == b.opener && a.word == b.word && a.inner_signs == b.inner_signs;
}

/* Tells whether the list has the usual surroundings. A trial does not know those yet, so there
 * every list passes. The first board may have another opener and word, because it may stand on the
 * prompt's line: "Enter n: 1 3 0 2". But it must then look like a board in every other way. */
static bool is_like_the_others(const pass *p, const number_run *run, const list_facts *list)
{
    const surroundings usual = p->template.usual;
    if (p->is_trial || are_same_surroundings(list->around, usual))
        return true;
    const bool is_first = !p->found.at_least[ANY];
    const bool is_labelled_word = run->is_word && list->around.word;
    return is_first && !is_labelled_word && !p->board.may_be_header &&
           list->around.inner_signs == usual.inner_signs && list->fitting == list->filled &&
           (list->is_whole || !run->is_word);
}

/* Tells whether a list that is written like the boards is long enough to be one. It must be whole,
 * or else be over half as long and clearly end, at a bracket or with its line. */
static bool is_a_board(const pass *p, const list_facts *list)
{
    const number_gap *after = &p->runs.gap;
    /* Once drawings have been read (p->in.taken), "0 1 2 3" only numbers their columns. */
    if (p->board.may_be_header)
        return list->is_whole && !p->in.taken;
    bool stands_alone =
        list->fitting == list->filled && (!after->shape || after->separators & LINE_BREAK);
    return list->is_whole ||
           (2 * list->entries > p->template.length && (list->is_bracketed || stands_alone));
}

/* A list that is written unlike the boards is a board only if it is a solution, and not the digits
 * of a figure such as "Time: 15863724". */
static bool is_too_good_for_chance(const pass *p, const number_run *run, const list_facts *list)
{
    const written_board *board = &p->board;
    if (run->is_word && list->around.word &&
        list->around.inner_signs != p->template.usual.inner_signs)
        return false;
    return list->is_whole && board->n >= CONVINCING_N && board->count == board->n &&
           !nqi_clash_directions(board, &(nq_clash){0});
}

/* Turns the written entries into the queens of the board, and returns its quality, up to SOUND. A
 * trial does not know yet where the numbers count from, so there a list that contains n is taken
 * to count from 1. */
static quality place_queens(pass *p, const number_run *run, const list_facts *list)
{
    const form *list_form = &p->template.form;
    const bool *from_1 = p->is_trial ? list->has_n : p->template.from_1;
    written_board *board = &p->board;
    board->rows = is_paired(list_form) ? board->n : list->entries;
    /* Pairs may put many queens in one row, so they have a limit of their own. */
    const bool may_fill_board = is_paired(list_form) && board->n <= NQ_MAX_N;
    if (list->entries > (may_fill_board ? NQ_MAX_QUEENS : board->capacity))
        record_flaw(board, FLAW_TOO_MANY, 0, 0);
    for (size_t i = 0; i < smaller(list->entries, board->capacity); i++) {
        nq_queen written = board->queens[i];
        nq_queen queen = {written.row - (from_1[ROW_AXIS] ? 1 : 0),
                          written.col - (from_1[COLUMN_AXIS] ? 1 : 0)};
        if (list_form->encoding == ALGEBRAIC) /* As on a chessboard, a1 is at the bottom left. */
            queen = (nq_queen){board->n - written.col, written.row - 1};
        bool is_in_range = written.row < INT32_MAX && written.col < INT32_MAX;
        if (is_on_board(queen, board->n))
            board->queens[board->count++] = queen;
        else if (written.col != (uint32_t)NO_VALUE)
            record_flaw(board, is_in_range ? FLAW_OFF_BOARD : FLAW_NO_COLUMN, written.row,
                        written.col);
    }
    /* A template that drops numbers must drop only labels. In a trial, the number beside a list is
     * a label if it stays the same, counts up, or is too large to be part of a board. The 7 of
     * "queen 7: column 1" is a label if signs or words set it apart. */
    bool is_label = !p->is_trial || !p->found.at_least[ANY] || run->label > board->n ||
                    (uint64_t)(run->label - p->runs.label) <= 1;
    bool drops_only_labels =
        p->template.layout.extra
            ? is_label
            : list_form->stride == 1 || is_paired(list_form) || list->around.inner_signs;
    p->runs.label = run->label;
    if (list->is_whole && drops_only_labels && !board->flaw.kind && board->rows <= board->n &&
        !board->may_be_header)
        return SOUND;
    return 2 * list->fitting > list->filled || !list->filled ? FLAWED : GARBLED;
}

/* Finds the usual surroundings by the Boyer-Moore majority vote. A solution has more votes than
 * another board. A board that is no evidence for the template has none, so it wins only while no
 * other board leads.
 *
 * The list also votes on where its numbers count from: from 1 if it has n but no 0, and from 0 if
 * it has 0 but no n. */
static void vote(findings *found, const list_facts *list, bool is_evidence, bool solves)
{
    const size_t full_weight = solves ? 3 : 2, weight = is_evidence ? full_weight : 0;
    if (are_same_surroundings(found->usual, list->around)) {
        found->usual_votes += weight;
    } else if (found->usual_votes > weight) {
        found->usual_votes -= weight;
    } else {
        found->usual = list->around;
        found->usual_votes = weight;
    }
    for (int axis = ROW_AXIS; axis <= COLUMN_AXIS; axis++)
        if (list->has_n[axis] != list->has_0[axis])
            found->votes_from_1[axis] += (list->has_n[axis] ? 1 : -1) * (is_evidence ? 4 : 1);
}

bool nqi_list_board(pass *p, const number_run *run)
{
    const template *tpl = &p->template;
    const token *first = &run->head[0].token;
    if (!run->count || !tpl->form.stride)
        return false;
    /* Without n, the list's length is the size. But pairs may be a partial board of any size. */
    const unsigned shown_n = is_paired(&tpl->form) && p->wants_one ? NQ_MAX_RANDOM_N : tpl->length;
    begin_board(p, tpl->n ? tpl->n : shown_n);
    const list_facts list = facts_of(p, run);
    p->board.line = first->line;
    p->board.start = first->start;
    p->board.end = run->end;
    p->board.may_be_header =
        list.counts_up && run->count > 3 && !list.is_bracketed && !run->is_word && !p->wanted;
    if (is_too_short(p, run, &list))
        return false;
    p->found.longest = larger(p->found.longest, list.entries);
    /* Thousands of zeros and ones are a row of a drawing. The audit says that it is too wide. */
    const bool is_too_large_a_drawing =
        list.binary == list.entries && list.entries > MAX_DRAWN_N && !p->wants_one;
    const bool is_alike = is_like_the_others(p, run, &list);
    /* A template without a length only measures the lists. */
    if (!tpl->length || is_too_large_a_drawing || (is_alike && !is_a_board(p, &list)))
        return false;
    const quality rating = place_queens(p, run, &list);
    if (!is_alike && !is_too_good_for_chance(p, run, &list))
        return false;
    /* In "0 2 4 1 3", nothing sets the first number apart as a label. */
    p->found.may_lack_label |= run->head[1].before.separators == run->head[2].before.separators;
    bool plain = is_plain(p, run, &list);
    /* Pairs that only their separators show must outweigh the same numbers as columns. */
    size_t items = list.entries * tpl->form.stride *
                   (plain && is_paired(&tpl->form) && !list.around.inner_signs ? 2 : 1);
    const bool is_evidence = nqi_found_board(p, rating, plain, items);
    vote(&p->found, &list, is_evidence, p->board.solves);
    p->found.notation = tpl->form.notation;
    if (tpl->from_1[COLUMN_AXIS] && tpl->form.encoding != ALGEBRAIC)
        p->found.notation++; /* In nq_notation, COLUMNS1 follows COLUMNS, and SQUARES1 SQUARES. */
    return true;
}
