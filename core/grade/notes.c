#include "grade/notes.h"

enum { WORK_PER_BYTE = 50 };

static void keep_first(size_t *first_line, bool holds, size_t line)
{
    if (holds && !*first_line)
        *first_line = line;
}

/* A claim that is made again takes the place of its twin. Half of the room is kept for named
 * totals, so that no trace can crowd one out. */
static void add_claim(notes *result, claim c)
{
    const size_t count = smaller(result->claim_count, MAX_CLAIMS);
    size_t at = 0;
    while (at < count &&
           (result->claims[at].value != c.value || result->claims[at].kind != c.kind ||
            result->claims[at].is_negated != c.is_negated))
        at++;
    if (at == count && count >= (c.kind == CLAIM_NAMED ? MAX_CLAIMS : MAX_CLAIMS / 2)) {
        keep_first(&result->overflow_line, true, c.line);
        return;
    }
    result->claims[at] = c;
    result->has_firm_claim |= c.kind != CLAIM_FALLBACK;
    result->claim_count += at == count;
}

/* ---- Rule 3: which notes are harmless ---- */

/* A negation about boards, as in "No solution". "No such file" is about something else. */
static bool denies_boards(const note *nt)
{
    return nt->has & NEGATION && nt->has & (SOLUTIONS | RESULT | FOUND);
}

/* "None", "Result: false", or "NO" alone. A function may return that whatever it has found. */
static bool says_none(const note *nt)
{
    return nt->has & NONE || (nt->has & ANY_WORD) == NEGATION;
}

/* As in "Solution found". A heading such as "Solutions found:" leaves the answer open. */
static bool affirms_boards(const note *nt)
{
    const bool is_heading = nt->has & COLON && nt->has & (SOLUTIONS | ASKS);
    return nt->has & FOUND && !(nt->has & (NEGATION | NONE)) && !is_heading;
}

/* Beside words, any single sign is punctuation. Alone, signs must draw a rule. */
static bool has_harmless_signs(const note *nt)
{
    const bool has_text = nt->has & (ANY_WORD | FIGURE);
    size_t longest = 0;
    for (size_t at = 0; at < nt->line->count; at++) {
        const token *t = token_at(nt, at);
        const bool may_rule = is_one_of(t, "-=*_~#+.!>") || t->symbol == U'─' || t->symbol == U'═';
        if (t->kind == TOKEN_MARK && !may_rule && (t->repeats > 1 || !has_text))
            return false;
        longest = t->kind == TOKEN_MARK ? larger(longest, t->repeats) : longest;
    }
    return has_text || longest == 0 || longest >= 3;
}

static bool has_failed_exit(const note *nt)
{
    for (size_t at = 0; at < nt->line->count; at++) {
        const unsigned before = meaning_at(nt, at - 1) | meaning_at(nt, at - 2);
        const bool is_status = before & EXIT && !(meaning_at(nt, at + 1) & UNIT);
        if (is_status && meaning_at(nt, at) & FIGURE && token_at(nt, at)->value != 0)
            return true;
    }
    return false;
}

static bool is_harmless(const note *nt)
{
    const bool negates_something_else = nt->has & NEGATION && !denies_boards(nt) && !says_none(nt);
    return !(nt->has & (STRANGE | PLACE)) && !negates_something_else && has_harmless_signs(nt) &&
           !has_failed_exit(nt);
}

/* ---- Reading the notes ---- */

/* The board for n = 1 may be a 0 or a 1, unless the words of its note give that another use. */
static bool is_one_cell(const note *nt)
{
    const unsigned other_uses = STRANGE | SOLUTIONS | TOTAL | (nt->has & PLACE ? 0 : OTHER);
    return nt->line->cell == CELL_MARK || (nt->line->cell && !(nt->has & other_uses));
}

static void read_note(notes *result)
{
    leftovers *text = &result->text;
    const text_line *line = &text->line;
    const size_t number = line->text.number;
    const note nt = nqi_look_up_words(line);
    if (!result->wants_count && is_one_cell(&nt)) {
        result->one_cell_line = number;
        result->cells += line->cell != CELL_ONE; /* A 1 may also be the size, or the count. */
        keep_first(&text->stray_board_line, result->cells > 1, number);
        return;
    }

    claim claims[MAX_LINE_TOKENS];
    size_t count = nqi_find_claims(&nt, text->n, text->boards, claims);
    const bool harmless = is_harmless(&nt), has_empty_list = text->empty_list_line == number;
    keep_first(&result->affirming_line, !count && affirms_boards(&nt), number);
    if (harmless && !count && denies_boards(&nt))
        claims[count++] = (claim){0, number, .kind = CLAIM_NAMED};
    else if (!count && !text->boards && (says_none(&nt) || has_empty_list))
        claims[count++] = (claim){0, number, .kind = CLAIM_FALLBACK};
    for (size_t i = 0; i < smaller(count, MAX_LINE_TOKENS); i++) {
        claims[i].is_in_harmless_note = harmless;
        add_claim(result, claims[i]);
    }
    result->between_boards += line->is_between_boards;
    result->has_start |= line->gap == 0 && (nt.has & (START | COLON | FIGURE)) == (START | COLON);

    const bool is_label = line->precedes_board || (line->follows_board && harmless);
    const bool is_answer = count && (result->wants_count || !text->boards);
    if (!is_label && !is_answer && nt.has & (ANY_WORD | FIGURE))
        result->remarks.lines[smaller(result->remarks.count++, NQ_MAX_SKIPPED - 1)] = line->text;
    keep_first(&result->first_strange_line, !is_label && !harmless, number);
    result->last_strange = !is_label && !harmless ? line->text : result->last_strange;
}

nq_status nqi_notes_step(notes *result, uint64_t work)
{
    nq_status status = NQ_PAUSED;
    for (uint64_t bytes = 0; bytes <= work / WORK_PER_BYTE && status != NQ_DONE; bytes++) {
        status = nqi_leftovers_step(&result->text, &bytes);
        if (status == NQ_FULL)
            read_note(result);
    }
    return status == NQ_DONE ? NQ_DONE : NQ_PAUSED;
}
