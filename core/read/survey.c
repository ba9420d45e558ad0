/* Works out from a sample what its drawings are made of.
 *
 * How it works. In "- * - -", nothing says which mark is the queen, so each common symbol gets a
 * turn. With "*" as the guess, the queen's commonest neighbour is "-", which is taken for the empty
 * square. The guess "-" is dropped, because a queen must be rarer than the empty squares.
 *
 * template.h defines *sample*, *mark* and *label*, and describes a style and an outline. */
#include "read/template.h"

/* Returns the symbol's own slot, or else the slot of the rarest symbol. */
static size_t slot_of(const symbol_counts *tally, uint32_t symbol)
{
    size_t rarest = 0, slot = 0;
    for (; slot < COUNTED_SYMBOLS && tally->symbols[slot] != symbol; slot++)
        rarest = tally->counts[slot] < tally->counts[rarest] ? slot : rarest;
    return slot < COUNTED_SYMBOLS ? slot : rarest;
}

static uint32_t count_of(const symbol_counts *tally, uint32_t symbol)
{
    const size_t slot = slot_of(tally, symbol);
    return tally->symbols[slot] == symbol ? tally->counts[slot] : 0;
}

static void count_symbol(symbol_counts *tally, uint32_t symbol, uint32_t times)
{
    size_t slot = slot_of(tally, symbol);
    tally->counts[slot] = times + (tally->symbols[slot] == symbol ? tally->counts[slot] : 0);
    tally->symbols[slot] = symbol;
    tally->total += times;
}

/* Removes the commonest symbol and stores it, or 0 if none is left. Returns its count. */
static uint32_t remove_commonest(symbol_counts *tally, uint32_t *symbol)
{
    size_t best = 0;
    for (size_t slot = 1; slot < COUNTED_SYMBOLS; slot++)
        best = tally->counts[slot] > tally->counts[best] ? slot : best;
    uint32_t count = tally->counts[best];
    *symbol = count ? tally->symbols[best] : 0;
    tally->counts[best] = 0;
    return count;
}

bool nqi_extend_outline(outline *line, const drawing_style *style, const token *t)
{
    if (line->has_word && !line->queens && (t->symbol == ':' || t->symbol == '?')) {
        *line = (outline){.origin = t->x + 2}; /* The words so far were a prompt or a label. */
        return false;
    }
    bool is_label = style->has_labels && t->kind == TOKEN_NUMBER && !line->numbers;
    if (t->kind == TOKEN_NUMBER)
        line->numbers++;
    if (is_queen(style, t) && !is_label) {
        line->place[BY_WALLS] = line->walls;
        line->place[BY_CHARACTERS] = t->x - smaller(t->x, line->origin);
        line->queens++;
        return true;
    }
    if (ends_line(t) || t->kind == TOKEN_QUOTE)
        return false;
    /* Numbers and single letters may be labels that differ from row to row, so they share bit 0. */
    bool may_vary = t->kind == TOKEN_NUMBER || (t->kind == TOKEN_MARK && is_letter(t->symbol));
    line->symbols |= UINT64_C(1) << (may_vary ? 0 : 1 + t->symbol % 63);
    if (t->kind == TOKEN_SEPARATOR || t->kind == TOKEN_CLOSE)
        line->walls++;
    line->has_word |= t->kind == TOKEN_WORD;
    line->is_framed |= t->symbol == '|' || t->kind == TOKEN_CLOSE || t->kind == TOKEN_NUMBER;
    return false;
}

/* Finds the commonest kind of line by the Boyer-Moore majority vote: each line of another kind
 * cancels one line of the leading kind. */
static void count_row(drawing_style *style, const outline *line, size_t *lead)
{
    if (*lead == 0) {
        style->rows = style->numbers = style->ever = style->last[0] = style->last[1] = 0;
        style->first[0] = style->first[1] = style->always = UINT64_MAX;
        style->walls = line->walls;
        style->has_word = line->has_word;
    }
    if (line->walls != style->walls || line->has_word != style->has_word) {
        --*lead;
        return;
    }
    ++*lead;
    style->rows++;
    for (int unit = BY_WALLS; unit <= BY_CHARACTERS; unit++) {
        style->first[unit] = smaller(style->first[unit], line->place[unit]);
        style->last[unit] = larger(style->last[unit], line->place[unit]);
    }
    style->numbers = larger(style->numbers, line->numbers);
    style->always &= line->symbols;
    style->ever |= line->symbols;
}

/* Describes the lines that have a queen in `style`, and returns the symbols that stand next to a
 * queen. Separators and quotes may stand between the two, and so may a line break after a comma. */
static symbol_counts look_around_queens(drawing_style *style, scanner in)
{
    symbol_counts neighbours = {0};
    outline line = {0};
    size_t lead = 0, touching = 0;
    token t = {.kind = TOKEN_NEWLINE},
          cell = t; /* `cell` is the last token that was not passed over. */
    for (size_t left = most_tokens(&in); left && t.kind != TOKEN_END; left--) {
        const token before = t;
        nqi_next_token(&in, &t);
        nqi_extend_outline(&line, style, &t);
        if (ends_line(&t) && line.queens)
            count_row(style, &line, &lead);
        if (ends_line(&t))
            line = (outline){0};
        if (t.kind == TOKEN_SEPARATOR || t.kind == TOKEN_QUOTE ||
            (t.kind == TOKEN_NEWLINE && before.symbol == ','))
            continue;
        if (is_content(t.kind) && is_content(cell.kind) &&
            is_queen(style, &t) != is_queen(style, &cell)) {
            count_symbol(&neighbours, is_queen(style, &t) ? cell.symbol : t.symbol, 1);
            if (is_content(before.kind) && !t.spaced)
                touching++;
        }
        cell = t;
    }
    style->is_spaced = 2 * touching < neighbours.total;
    return neighbours;
}

/* Takes the queen's commonest neighbour for the empty square. A second neighbour counts too, as on
 * a chequered board, if it is at least an eighth as common. A queen without any neighbour stands
 * among blanks, or in a row by itself. */
static void choose_empties(proposer *p, symbol_counts neighbours)
{
    uint32_t *empties = p->style.empties;
    const uint32_t contacts = remove_commonest(&neighbours, &empties[0]);
    if (8 * remove_commonest(&neighbours, &empties[1]) < contacts || empties[1] == ANY_NUMBER)
        empties[1] = 0;
    symbol_counts all = p->seen;
    uint32_t queen = p->style.queen, queens = count_of(&all, queen);
    if (!contacts && queens) {
        empties[0] = queen == QUEEN ? '.' : 0;
        empties[1] = ' ';
    } else if (!contacts) {
        /* With no queen in sight, the boards may all be empty, and drawn in the commonest mark. */
        const uint32_t commonest = remove_commonest(&all, empties);
        if (2 * commonest <= all.total && !is_dotted(&p->style))
            empties[0] = 0;
    }
    /* Numbers that differ are no empty squares. Nor is a mark that is rarer than the queen. */
    if (*empties == ANY_NUMBER || (contacts && queen != QUEEN && count_of(&all, *empties) < queens))
        empties[0] = empties[1] = 0;
}

static symbol_counts count_symbols(scanner in)
{
    symbol_counts seen = {0};
    token t = {0};
    for (size_t left = most_tokens(&in); left && t.kind != TOKEN_END; left--) {
        nqi_next_token(&in, &t);
        if (is_content(t.kind))
            count_symbol(&seen, t.symbol, t.kind == TOKEN_MARK ? t.repeats : 1);
    }
    return seen;
}

/* Sets the style for one guess, and returns whether the guess is worth a trial. The guesses are Q,
 * then the commonest symbols, then any number, and last any number but the first of its line. */
static bool make_guess(proposer *p, unsigned guess)
{
    drawing_style *style = &p->style;
    *style = (drawing_style){guess ? ANY_NUMBER : QUEEN, .has_labels = guess == MAX_GUESSES - 1};
    if (guess == 0)
        return p->seen.total > 0;
    if (guess > RANKED_GUESSES) {
        const uint32_t numbers = count_of(&p->seen, ANY_NUMBER);
        style->empties[0] = count_of(&p->seen, '0') > numbers ? '0' : 0;
        return numbers > 0;
    }
    const uint32_t times = remove_commonest(&p->untried, &style->queen);
    const bool has_own_guess = style->queen == QUEEN || style->queen == ANY_NUMBER;
    /* An unusual mark is believed only in a solution, which has at least four queens. */
    return !has_own_guess && times >= (style->queen == '1' ? 1 : CONVINCING_N);
}

bool nqi_guess_queen(proposer *p)
{
    if (!p->guesses)
        p->untried = p->seen = count_symbols(p->sample);
    /* The board for n = 1 has no empty square to compare with, so only Q is tried. */
    while (p->guesses < (p->n == 1 ? 1 : MAX_GUESSES)) {
        if (make_guess(p, p->guesses++)) {
            choose_empties(p, p->n == 1 ? (symbol_counts){0}
                                        : look_around_queens(&p->style, p->sample));
            return true;
        }
    }
    return false;
}
