/* Looks over a sample for what its drawings are made of. The queen is the rare mark among the
 * cells, so each common symbol gets a turn at being it. */
#include "read/template.h"

/* The symbol's own, or else a rarest one. */
static size_t slot_of(const census *c, uint32_t symbol)
{
    size_t rarest = 0, slot = 0;
    for (; slot < CENSUS_SLOTS && c->symbols[slot] != symbol; slot++)
        rarest = c->counts[slot] < c->counts[rarest] ? slot : rarest;
    return slot < CENSUS_SLOTS ? slot : rarest;
}

static uint32_t count_of(const census *c, uint32_t symbol)
{
    return c->symbols[slot_of(c, symbol)] == symbol ? c->counts[slot_of(c, symbol)] : 0;
}

static void count_symbol(census *c, uint32_t symbol, uint32_t times)
{
    size_t slot = slot_of(c, symbol);
    c->counts[slot] = times + (c->symbols[slot] == symbol ? c->counts[slot] : 0);
    c->symbols[slot] = symbol;
    c->total += times;
}

/* Returns its count. */
static uint32_t remove_commonest(census *c, uint32_t *symbol)
{
    size_t best = 0;
    for (size_t slot = 1; slot < CENSUS_SLOTS; slot++)
        best = c->counts[slot] > c->counts[best] ? slot : best;
    uint32_t count = c->counts[best];
    *symbol = count ? c->symbols[best] : 0;
    c->counts[best] = 0;
    return count;
}

bool nqi_extend_outline(outline *line, const artwork *art, const token *t)
{
    if (line->is_worded && !line->queens && (t->symbol == ':' || t->symbol == '?')) {
        *line = (outline){.origin = t->x + 2}; /* That was a prompt, or a label. */
        return false;
    }
    bool is_label = art->has_labels && t->kind == TOKEN_NUMBER && !line->numbers;
    line->numbers += t->kind == TOKEN_NUMBER;
    if (is_queen(art, t) && !is_label) {
        line->place[BY_WALLS] = line->walls;
        line->place[BY_CHARACTERS] = t->x - smaller(t->x, line->origin);
        line->queens++;
        return true;
    }
    if (t->kind >= TOKEN_NEWLINE || t->kind == TOKEN_QUOTE)
        return false;
    bool may_vary = t->kind == TOKEN_NUMBER || (t->kind == TOKEN_MARK && is_letter(t->symbol));
    line->symbols |= UINT64_C(1) << (may_vary ? 0 : 1 + t->symbol % 63);
    line->walls += t->kind == TOKEN_SEPARATOR || t->kind == TOKEN_CLOSE;
    line->is_worded |= t->kind == TOKEN_WORD;
    line->is_framed |= t->symbol == '|' || t->kind == TOKEN_CLOSE || t->kind == TOKEN_NUMBER;
    return false;
}

/* A running vote: lines of another kind than the leading one cancel its lines. */
static void count_row(artwork *art, const outline *line, size_t *lead)
{
    if (*lead == 0) {
        art->rows = art->numbers = art->ever = art->last[0] = art->last[1] = 0;
        art->first[0] = art->first[1] = art->always = UINT64_MAX;
        art->walls = line->walls, art->is_worded = line->is_worded;
    }
    if (line->walls != art->walls || line->is_worded != art->is_worded) {
        --*lead;
        return;
    }
    ++*lead, art->rows++;
    for (int unit = BY_WALLS; unit <= BY_CHARACTERS; unit++) {
        art->first[unit] = smaller(art->first[unit], line->place[unit]);
        art->last[unit] = larger(art->last[unit], line->place[unit]);
    }
    art->numbers = larger(art->numbers, line->numbers);
    art->always &= line->symbols;
    art->ever |= line->symbols;
}

/* Describes the rows, and returns the symbols that stand next to a queen. */
static census look_around_queens(artwork *art, scanner in)
{
    census neighbours = {0};
    outline line = {0};
    size_t lead = 0, glued = 0;
    token t, before = {.kind = TOKEN_NEWLINE}, cell = before;
    for (size_t left = most_tokens(&in); left && before.kind != TOKEN_END; left--, before = t) {
        nqi_next_token(&in, &t);
        nqi_extend_outline(&line, art, &t);
        if (t.kind >= TOKEN_NEWLINE && line.queens)
            count_row(art, &line, &lead);
        if (t.kind >= TOKEN_NEWLINE)
            line = (outline){0};
        if (t.kind == TOKEN_SEPARATOR || t.kind == TOKEN_QUOTE ||
            (t.kind == TOKEN_NEWLINE && before.symbol == ','))
            continue;
        if (is_content(&t) && is_content(&cell) && is_queen(art, &t) != is_queen(art, &cell)) {
            count_symbol(&neighbours, is_queen(art, &t) ? cell.symbol : t.symbol, 1);
            glued += is_content(&before) && !t.spaced;
        }
        cell = t;
    }
    art->is_spaced = 2 * glued < neighbours.total;
    return neighbours;
}

static void choose_empties(proposer *p, census neighbours)
{
    uint32_t *empties = p->art.empties, first = remove_commonest(&neighbours, &empties[0]);
    if (8 * remove_commonest(&neighbours, &empties[1]) < first || empties[1] == ANY_NUMBER)
        empties[1] = 0;
    census all = p->seen;
    uint32_t queen = p->art.queen, queens = count_of(&all, queen);
    if (!first && queens)
        empties[0] = queen == QUEEN ? '.' : 0, empties[1] = ' ';
    else if (!first && 2 * remove_commonest(&all, empties) <= all.total && !is_dotted(&p->art))
        *empties = 0; /* Else there are only empty boards. */
    if (*empties == ANY_NUMBER || (first && queen != QUEEN && count_of(&all, *empties) < queens))
        empties[0] = empties[1] = 0;
}

static census count_symbols(scanner in)
{
    census seen = {0};
    token t = {0};
    for (size_t left = most_tokens(&in); left && t.kind != TOKEN_END; left--) {
        nqi_next_token(&in, &t);
        if (is_content(&t))
            count_symbol(&seen, t.symbol, t.kind == TOKEN_MARK ? t.repeats : 1);
    }
    return seen;
}

/* Q; the commonest symbols; any number; any number but a line's first. */
bool nqi_guess_queen(proposer *p)
{
    if (!p->guesses)
        p->untried = p->seen = count_symbols(p->sample);
    artwork *art = &p->art;
    for (uint32_t times = 0; !times;) {
        unsigned guess = p->guesses++;
        if (guess >= MAX_GUESSES || (guess && p->n == 1))
            return false;
        *art = (artwork){guess ? ANY_NUMBER : QUEEN, .has_labels = guess == MAX_GUESSES - 1};
        times = guess ? count_of(&p->seen, ANY_NUMBER) : p->seen.total;
        if (guess > RANKED_GUESSES)
            *art->empties = count_of(&p->seen, '0') > times ? '0' : 0;
        else if (guess)
            times = remove_commonest(&p->untried, &art->queen);
        bool is_own_guess = art->queen == QUEEN || art->queen == ANY_NUMBER;
        if (guess && guess <= RANKED_GUESSES && (is_own_guess || (times < 4 && art->queen != '1')))
            times = 0;
    }
    choose_empties(p, p->n == 1 ? (census){0} : look_around_queens(art, p->sample));
    return true;
}
