/* Reads one note after another: stores its claims, and decides whether its words are harmless.
 * notes.h defines *note*, *claim*, *harmless* and *strange*.
 *
 * `note->has` holds a bit for each meaning that a token of the note has. For "No solution",
 * NEGATION and SOLUTIONS are among them. words.h explains each bit. */
#include "grade/notes.h"

/* SHORTEST_DIVIDER is the length of the shortest dividing line, such as "---". */
enum { WORK_PER_BYTE = 50, SHORTEST_DIVIDER = 3 };

static bool are_alike(claim a, claim b)
{
    return a.value == b.value && a.kind == b.kind && a.is_negated == b.is_negated;
}

/* A claim that is made again replaces the earlier claim, and so needs no room. */
static void add_claim(notes *result, claim added)
{
    const size_t count = smaller(result->claim_count, MAX_CLAIMS);
    size_t at = 0;
    while (at < count && !are_alike(result->claims[at], added))
        at++;
    if (at == count && count >= (added.kind == CLAIM_NAMED ? MAX_CLAIMS : CLAIM_LIMIT)) {
        keep_first(&result->overflow_line, true, added.line);
        return;
    }
    result->claims[at] = added;
    result->claim_count = larger(count, at + 1);
}

/* ---- Rule 3: which notes are harmless ---- */

/* "No solution" denies that there are boards. "No such file" denies something else. */
static bool denies_boards(const note_words *note)
{
    return note->has & NEGATION && note->has & (SOLUTIONS | RESULT | FOUND);
}

/* Examples are "None", "Result: false", and "NO" alone. This is weaker than a denial, because a
 * function may return None whatever it has found. */
static bool says_none(const note_words *note)
{
    return note->has & NONE || (note->has & ANY_WORD) == NEGATION;
}

/* An example is "Solution found". A heading such as "Solutions found:" leaves the answer open. */
static bool affirms_boards(const note_words *note)
{
    const bool is_heading = note->has & COLON && note->has & (SOLUTIONS | ASKS);
    return note->has & FOUND && !(note->has & (NEGATION | NONE)) && !is_heading;
}

/* Beside words, any single sign is punctuation. Without words, the signs must draw a dividing
 * line such as "-----". Anything else, such as "???", may be the noise of a crash. */
static bool has_harmless_signs(const note_words *note)
{
    const bool has_text = note->has & (ANY_WORD | FIGURE);
    size_t longest = 0;
    for (size_t at = 0; at < note->line->count; at++) {
        const token *t = token_at(note->line, at);
        const bool divides = is_one_of(t, "-=*_~#+.!>") || t->symbol == U'─' || t->symbol == U'═';
        if (t->kind == TOKEN_MARK && !divides && (t->repeats > 1 || !has_text))
            return false;
        longest = t->kind == TOKEN_MARK ? larger(longest, t->repeats) : longest;
    }
    return has_text || longest == 0 || longest >= SHORTEST_DIVIDER;
}

/* An example is "exit code 139". The 3 of "returned 3 ms" has a unit, and so is no status. */
static bool has_failed_exit(const note_words *note)
{
    for (size_t at = 0; at < note->line->count; at++) {
        const unsigned before = meaning_at(note, at - 1) | meaning_at(note, at - 2);
        const bool is_status = before & EXIT && !(meaning_at(note, at + 1) & UNIT);
        if (is_status && meaning_at(note, at) & FIGURE && token_at(note->line, at)->value != 0)
            return true;
    }
    return false;
}

/* "Found 0 solutions in 2 ms" is harmless. These notes are not: "Killed" has an unknown word, "row
 * 1" may be part of a board, and "not running" denies something other than boards. */
static bool is_harmless(const note_words *note)
{
    const bool negates_something_else =
        note->has & NEGATION && !denies_boards(note) && !says_none(note);
    return !(note->has & (UNKNOWN | PLACE)) && !negates_something_else &&
           has_harmless_signs(note) && !has_failed_exit(note);
}

/* ---- Reading the notes ---- */

/* At n = 1, the 1 of "Enter n: 1" may be the input, which a terminal echoed, or the board. If
 * exited_cleanly is set, the caller ran the program and captured its output, which then holds no
 * echo. So a 1 after a prompt was printed by the program. Nor is the 1 an echo in "queen in row 1",
 * which names a place, or in "Enter n: [1]", which is a list. */
static bool may_echo_one(const notes *result, const note_words *note)
{
    const bool is_bracketed = token_at(note->line, note->line->count - 1)->kind == TOKEN_CLOSE;
    return note->line->cell == CELL_ONE && note->has & (ASKS | SIZE) && !(note->has & PLACE) &&
           !is_bracketed && !(result->exited_cleanly && note->has & ASKS);
}

/* Returns whether the note may be the board for n = 1, which has a single square, or "cell". A
 * lone mark such as "Q" is that board. A final 0 or 1 may be too, unless the note's words give
 * the number another meaning, as in "Solutions: 1", or are unknown. "Row" and "column"
 * have the meaning OTHER too, but their number does belong to a board. */
static bool is_one_cell(const note_words *note)
{
    const unsigned other_uses = UNKNOWN | SOLUTIONS | TOTAL | (note->has & PLACE ? 0 : OTHER);
    return note->line->cell == CELL_MARK || (note->line->cell && !(note->has & other_uses));
}

/* Stores the note's claims, and returns how many there are. A note without a number can claim 0:
 * "No solution" is a named claim. "None" or "[]" is a weak one, and only if no board was read. */
static size_t add_claims(notes *result, const note_words *note, bool harmless)
{
    const leftovers *text = &result->text;
    const size_t number = note->line->text.number;
    claim claims[MAX_LINE_TOKENS];
    size_t count = nqi_find_claims(note, text->n, text->boards, claims);
    keep_first(&result->affirming_line, !count && affirms_boards(note), number);
    if (!count && harmless && denies_boards(note))
        claims[count++] = (claim){0, number, .kind = CLAIM_NAMED};
    else if (!count && !text->boards && (says_none(note) || text->empty_list_line == number))
        claims[count++] = (claim){0, number, .kind = CLAIM_FALLBACK};
    for (size_t i = 0; i < smaller(count, MAX_LINE_TOKENS); i++) {
        claims[i].is_in_harmless_note = harmless && claims[i].value != NOT_IN_DIGITS;
        add_claim(result, claims[i]);
    }
    return count;
}

/* Records all that the note in result->text.line tells: whether it is the board for n = 1, what it
 * claims, whether it is strange, and whether the user is shown it as a remark. */
static void read_note(notes *result)
{
    const text_line *line = &result->text.line;
    const size_t number = line->text.number;
    const note_words note = nqi_look_up_words(line);
    const bool may_echo = !result->wants_count && may_echo_one(result, &note);
    if (!result->wants_count && !may_echo && is_one_cell(&note)) {
        result->one_cell_line = number;
        result->sure_cells += line->cell == CELL_ONE ? 0 : 1; /* A 1 may also be the count. */
        /* n = 1 has a single board, so a second such line cannot be accounted for. */
        keep_first(&result->text.stray_board_line, result->sure_cells > 1, number);
        return;
    }
    const bool harmless = is_harmless(&note) && !may_echo && !line->caption_total_at;
    const bool has_claims = add_claims(result, &note, harmless);
    /* A caption such as "Solution 2 of 92" comes here only for the total that it claims. */
    if (line->caption_total_at)
        return;
    result->has_note_between_boards |= line->is_between_boards;
    /* A `gap` of 0 means that no board comes before the line. "Initial board:" names a start.
     * "Starting with n: 8" has a figure, and does not. */
    result->names_start |= !line->gap && (note.has & (START | COLON | FIGURE)) == (START | COLON);
    keep_first(&result->code_line, line->gap == 0 && note.has & CODE, number);

    /* Text on a board's own line, such as "Ergebnis:" before it, only labels that board. It is
     * neither a remark nor strange. Text after the board must be harmless to count as a label. */
    const bool is_label = line->precedes_board || (line->follows_board && harmless);
    const bool is_answer = has_claims && (result->wants_count || !result->text.boards);
    /* Once the remarks are full, each new one replaces the last. */
    if (!is_label && !is_answer && note.has & (ANY_WORD | FIGURE))
        result->remarks.lines[smaller(result->remarks.count++, NQ_MAX_SKIPPED - 1)] = line->text;
    keep_first(&result->first_strange_line, !is_label && !harmless, number);
    if (!is_label && !harmless)
        result->last_strange = line->text;
}

nq_status nqi_notes_step(notes *result, uint64_t work)
{
    nq_status status = NQ_PAUSED;
    for (uint64_t bytes = 0; bytes <= work / WORK_PER_BYTE && status != NQ_DONE; bytes++) {
        status = nqi_leftovers_step(&result->text, &bytes);
        if (status == NQ_FULL) /* A whole note is ready. */
            read_note(result);
    }
    return status == NQ_DONE ? NQ_DONE : NQ_PAUSED;
}
