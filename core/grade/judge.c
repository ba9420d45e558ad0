/* Judges an output by rules 2 to 4 of docs/notations.md.
 *
 * notes.h defines the terms. In short, a *note* is a line that is neither a board nor a board's
 * caption. A note is *harmless* if nothing in it suggests a crash, and otherwise it is *strange*. A
 * *claim* is a number in a note that may be meant as the total. The kinds of claim are ranked, so
 * that a greater kind is more surely meant as the total:
 *
 *   weak ("Lab 4")  <  plain ("Soluciones: 92")  <  likely ("Boards: 92")  <  named ("Total: 92")
 *
 * How it works. nqi_judge picks one of three cases: the output has the boards that were asked for
 * (judge_boards), it lacks them (judge_absence), or the answer is a number (judge_count). Each case
 * weighs the claims against the true answer, and returns at the first doubt. In the examples, n is
 * 8 unless they say otherwise: that size has 92 boards, in 12 classes. */
#include "grade/judge.h"

/* Every size from ALWAYS_SOLVABLE_N on has a board. Up to QUICKLY_COUNTED_N, a count is cheap
 * enough to run just to test a claim that is not named, or to suggest another question. */
enum { ALWAYS_SOLVABLE_N = 4, QUICKLY_COUNTED_N = 16 };

#define TOO_MANY "exceeds the limit of 32 numbers that may be totals"
_Static_assert(CLAIM_LIMIT == 32, "TOO_MANY and docs/limits.md state the limit");

/* Returns the number of boards or of classes. If that is not known yet, sets e->n_to_count so that
 * the caller counts and judges again. The value returned is then meaningless. */
static int64_t true_total(evidence *e, unsigned n, bool of_classes)
{
    const nq_count_result *known = &e->totals[smaller(n, MAX_COUNTED_N)];
    if (!known->complete && !e->n_to_count)
        e->n_to_count = (unsigned)smaller(n, MAX_COUNTED_N);
    return (int64_t)(of_classes ? known->unique : known->boards);
}

uint64_t nqi_right_count(evidence *e, nq_question q)
{
    if (q.expect == NQ_EXPECT_ONE && q.n >= ALWAYS_SOLVABLE_N)
        return 1;
    return (uint64_t)true_total(e, q.n, q.unique);
}

static ruling unreadable(size_t line, const char *cause)
{
    return (ruling){NO_VERDICT, line, .error = NQ_UNREADABLE, cause};
}

static ruling ambiguous(size_t line, const char *cause)
{
    return (ruling){NO_VERDICT, line, .error = NQ_AMBIGUOUS, cause};
}

/* ---- Rule 2: the claims must bear out the answer ---- */

/* The claims about one question: the right claim and the wrong claim that are most surely meant as
 * the total, and the last negated claim. A claim's line is 0 if there is no such claim. */
typedef struct {
    claim right, wrong, negated;
    bool wrong_ones_differ;
} weighed_claims;

/* A claim is right if it equals `answer`. So is a printed -1 where there is no board, unless it is
 * named, as in "Total: -1". Where only one board was asked for, "92 solutions" is right too. */
static bool is_right_claim(evidence *e, nq_question q, claim c, int64_t answer)
{
    const bool is_countable = q.n <= (c.kind == CLAIM_NAMED ? MAX_COUNTED_N : QUICKLY_COUNTED_N);
    return c.value == answer || (answer == 0 && c.value == -1 && c.kind != CLAIM_NAMED) ||
           (q.expect == NQ_EXPECT_ONE && is_countable && c.value == true_total(e, q.n, false));
}

/* An output may also state the total that was not asked for: "12 unique" if boards were asked for,
 * or "92 solutions" if classes were. Such a claim is neither right nor wrong. */
static bool is_the_other_total(evidence *e, nq_question q, claim c)
{
    return c.is_of_classes != q.unique && q.n <= MAX_COUNTED_N &&
           c.value == true_total(e, q.n, c.is_of_classes);
}

/* Tells whether the claim is ignored because of the other one. Only a weak claim can be ignored.
 *
 * A heading or an echo of n would be printed before the answer, so the order matters for those two.
 * "Lab 4" yields only to a named total on a later line. A lone "8" yields to a better claim on its
 * own line or a later one. If the echo's note is strange, its unknown words may call 8 the total,
 * so a fallback such as "None" is not enough to overrule it. */
static bool is_overruled(claim c, claim other)
{
    const claim_kind weakest_to_overrule = c.is_in_harmless_note ? CLAIM_FALLBACK : CLAIM_PLAIN;
    if (c.kind == CLAIM_HEADING)
        return other.kind == CLAIM_NAMED && other.line > c.line;
    if (c.kind == CLAIM_ECHO)
        return other.kind >= weakest_to_overrule && other.line >= c.line;
    return c.kind < CLAIM_PLAIN && other.kind >= CLAIM_PLAIN;
}

/* Sorts the claims that are not overruled into right and wrong. A negated claim of 0, as in "not
 * solvable: 0", does not deny its number, so it is not recorded as negated. */
static weighed_claims weigh_claims(evidence *e, nq_question q, int64_t answer)
{
    weighed_claims weighed = {0};
    const claim *first = e->notes.claims, *end = first + smaller(e->notes.claim_count, MAX_CLAIMS);
    for (const claim *c = first; c < end; c++) {
        bool is_ignored = false;
        for (const claim *other = first; other < end; other++)
            is_ignored |= is_overruled(*c, *other);
        if (is_ignored)
            continue;
        if (c->is_negated && c->value != 0)
            weighed.negated = *c;
        if (is_right_claim(e, q, *c, answer)) {
            weighed.right = c->kind >= weighed.right.kind ? *c : weighed.right;
        } else if (!is_the_other_total(e, q, *c)) {
            weighed.wrong_ones_differ |= weighed.wrong.line && weighed.wrong.value != c->value;
            weighed.wrong = c->kind >= weighed.wrong.kind ? *c : weighed.wrong;
        }
    }
    return weighed;
}

/* "Found 92 solutions" is such a claim. "Lost 92 solutions" and "not 92 solutions" are not. */
static bool is_named_as_the_total(claim c)
{
    return c.kind == CLAIM_NAMED && c.is_in_harmless_note && !c.is_negated;
}

/* Judges the claims of an output whose `listed` boards are right.
 *
 * The output passes if no claim is wrong, or if a right claim outweighs the wrong ones. A right
 * named claim outweighs all that are not named: "Total: 92" beside "Boards: 2057". A right claim
 * that is at least plain outweighs those that are at most plain: "Soluciones: 92" beside "Nodos:
 * 2057". The second case does not hold if the list of claims overflowed, because among so many
 * numbers one may be right by chance.
 *
 * "Found 93 solutions" fails the output, if no claim is right. Above MAX_COUNTED_N the true total
 * is not known, so no claim is called wrong. */
static ruling judge_claims_beside_boards(evidence *e, nq_question q, size_t listed)
{
    const weighed_claims claims = weigh_claims(e, q, (int64_t)listed);
    const claim right = claims.right, wrong = claims.wrong;
    const bool outweighs = right.kind >= CLAIM_PLAIN && wrong.kind <= CLAIM_PLAIN;
    if (!wrong.line || (right.kind == CLAIM_NAMED && wrong.kind != CLAIM_NAMED) ||
        (outweighs && !e->notes.overflow_line))
        return (ruling){.outcome = RIGHT};
    if (!right.line && is_named_as_the_total(wrong) && q.n <= MAX_COUNTED_N)
        return (ruling){WRONG_TOTAL, wrong.line, .stated = wrong.value};
    if (e->notes.overflow_line)
        return ambiguous(e->notes.overflow_line, TOO_MANY "; the boards are right");
    return ambiguous(wrong.line, "may state another total; the boards are right");
}

/* An output is called wrong only if the wrong number is surely what the program meant as its count.
 * It is not, in any of these cases:
 *   - Several wrong numbers differ, and this one is not named as the total.
 *   - There is no board, and the claim is weak or its note is strange. The number may then be part
 *     of a sentence that says so: "Sin soluciones para 2 o 3".
 *   - It belongs to a heading or to another size, which are the kinds below CLAIM_ECHO.
 *   - It is not in digits, as in "five solutions".
 *   - A strange note follows it, such as "Segmentation fault". */
static bool is_surely_the_count(const evidence *e, weighed_claims claims, int64_t answer)
{
    const claim wrong = claims.wrong;
    const bool may_be_prose =
        answer == 0 && (wrong.kind < CLAIM_PLAIN || !wrong.is_in_harmless_note);
    return (is_named_as_the_total(wrong) || !claims.wrong_ones_differ) && !may_be_prose &&
           wrong.kind >= CLAIM_ECHO && wrong.value != NOT_IN_DIGITS &&
           e->notes.last_strange.number <= wrong.line;
}

/* ---- Rule 3: words may show a crash ---- */

/* Judges a right number, or a right silence. An empty output or a 0 may come from a crash, so two
 * tests apply unless the program is known to have exited cleanly:
 *   - Where there is no board, no note may be strange, or say "Solution found".
 *   - No note after a count may be strange. */
static ruling judge_words(const evidence *e, claim right)
{
    const notes *all = &e->notes;
    const size_t doubt = all->first_strange_line ? all->first_strange_line : all->affirming_line;
    if (!all->exited_cleanly && right.value <= 0 && doubt)
        return unreadable(doubt, "is not understood; to say that there is no board, print just 0");
    if (!all->exited_cleanly && all->last_strange.number > right.line)
        return unreadable(all->last_strange.number, "may take back the count; print that last");
    return (ruling){RIGHT, right.line, .stated = right.value};
}

/* Judges an output whose answer is a number: a count, or 0 where there is no board. Every claim
 * must be right. A count must also be stated: a heading or a line about another size (the kinds
 * below CLAIM_ECHO) states none. Only an answer of 0 may go unsaid. */
static ruling judge_count(evidence *e, nq_question q)
{
    const int64_t answer = (int64_t)nqi_right_count(e, q);
    const weighed_claims claims = weigh_claims(e, q, answer);
    const claim wrong = claims.wrong;
    if (e->notes.overflow_line)
        return unreadable(e->notes.overflow_line, TOO_MANY "; print the count alone");
    if (claims.negated.line)
        return unreadable(claims.negated.line, "may deny its number; print it alone");
    if (wrong.line && claims.right.line)
        return ambiguous(wrong.line, "disagrees with another number; print just one count");
    if (wrong.line && is_surely_the_count(e, claims, answer))
        return (ruling){WRONG_NUMBER, wrong.line, .stated = wrong.value};
    if (wrong.line)
        return unreadable(wrong.line, "may state a wrong count; print the count alone");
    if (claims.right.kind >= CLAIM_ECHO || answer == 0)
        return judge_words(e, claims.right);
    if (e->boards->solutions)
        return (ruling){NO_NUMBER, .stated = (int64_t)e->boards->given};
    return unreadable(e->notes.first_strange_line, "is no count, and no count was found");
}

/* ---- Rule 4: "not correct" needs evidence too ---- */

/* Judges an output that should have boards, but in which none was read. That is a fault, unless the
 * boards may be in a notation that the reader does not know. They may be hidden in a strange note,
 * except beside a clear "No solution". They may also be hidden in several numbers, or at n = 1 in a
 * single number. */
static ruling judge_absence(evidence *e, nq_question q)
{
    const weighed_claims claims = weigh_claims(e, q, 0);
    const claim wrong = claims.wrong;
    if (e->notes.first_strange_line && !is_named_as_the_total(claims.right))
        return unreadable(e->notes.first_strange_line, e->no_board_cause);
    if (wrong.line && (e->notes.claim_count > 1 || q.n == 1))
        return unreadable(wrong.line, e->no_board_cause);
    return (ruling){wrong.line ? WRONG_NUMBER : FAULTY_BOARDS, wrong.line, .stated = wrong.value};
}

/* Returns how many invalid boards are perhaps not meant as answers:
 *   - A search for one board may show all its steps, as in "Trying [0, 2, 1, 3]". Its answer is
 *     then the last board, or a drawing beside the lists.
 *   - The first board may be where the search begins, if it is empty or a note sets it apart.
 *   - The last board may be where the search ends, if it is empty and a note sets it apart.
 *   - "0,1,2,3" may be the header of a table. */
static size_t count_doubtful_boards(const evidence *e, nq_question q)
{
    const board_tally *boards = e->boards;
    const bool has_note_between = e->notes.has_note_between_boards;
    const bool may_be_trace = has_note_between || e->notes.text.has_worded_captions;
    if (q.expect == NQ_EXPECT_ONE && may_be_trace && (boards->last_is_valid || e->has_lone_drawing))
        return boards->given;
    const size_t first = boards->first_is_empty || (boards->first_is_invalid && has_note_between);
    const size_t last = boards->given > 1 && boards->last_is_empty && has_note_between;
    return larger(first + last, boards->headers);
}

/* Tells whether the first board is a grid without queens that only shows where the search begins.
 * A note such as "Initial board:" must set it apart, unless it is the only board. Under a caption
 * like those of the other boards, such as "Solution 1:", it is meant as an answer. */
static bool shows_starting_position(const evidence *e)
{
    const bool has_note = e->notes.names_start || e->notes.has_note_between_boards;
    const bool is_explained = has_note || e->boards->given == 1;
    return e->boards->first_is_empty && is_explained && !e->notes.text.first_board_has_caption;
}

/* Judges an output that has boards. Each board is one of three things:
 *   - credited: it counts towards the answer. Each distinct solution is credited once, or each
 *     class with `unique`. Where any one board will do, every solution is credited.
 *   - a repeat: it is a solution, but is not credited.
 *   - invalid.
 * A sure fault fails the output. A fault that may have an innocent cause leads to no verdict. */
static ruling judge_boards(evidence *e, nq_question q)
{
    const board_tally *boards = e->boards;
    const size_t without_repeats = q.unique ? boards->classes : boards->distinct;
    const size_t credited = q.expect == NQ_EXPECT_ONE ? boards->solutions : without_repeats;
    const size_t repeats = boards->solutions - credited;
    const size_t invalid = boards->given - boards->solutions;
    const bool is_list_repeated = boards->is_in_rounds && credited && repeats % credited == 0;
    /* Repeats may be only a second display, if the whole list comes again or a note stands between
     * the boards. But with `unique`, two different boards of one class are a fault. */
    const bool may_be_shown_again =
        credited == boards->distinct && (is_list_repeated || e->notes.has_note_between_boards);
    /* A lone drawing is not in the tally, and may be the one board that was asked for. */
    const bool answer_may_be_the_drawing = q.expect == NQ_EXPECT_ONE && e->has_lone_drawing;
    if (boards->size != q.n || invalid > count_doubtful_boards(e, q) ||
        (repeats && !may_be_shown_again) ||
        (credited < nqi_right_count(e, q) && !answer_may_be_the_drawing))
        return (ruling){.outcome = FAULTY_BOARDS};

    const size_t excused = shows_starting_position(e) ? 1 : 0;
    if (invalid > excused)
        return unreadable(boards->examples[NQ_INVALID][excused].line,
                          "is no valid board, but may be a header, or a step of the search; leave "
                          "it out, or set notation");
    /* Repeats pass only as the whole list again, after a note such as "By iteration:". */
    if (repeats && !(is_list_repeated && e->notes.has_note_between_boards))
        return ambiguous(boards->examples[NQ_DUPLICATE]->line,
                         "repeats a board; print each just once");
    if (credited)
        return judge_claims_beside_boards(e, q, credited);

    /* The output has only a grid without queens. It passes only if some line also states the
     * answer, as "No solution" does at n = 3. */
    const ruling as_count = judge_count(e, q);
    if (as_count.outcome == RIGHT && !as_count.line)
        return (ruling){.outcome = FAULTY_BOARDS};
    return as_count;
}

/* The boards beside a count must be the whole list, or a single valid board as an example. */
static bool boards_bear_out_count(evidence *e, nq_question q)
{
    const nq_question list = {q.n, NQ_EXPECT_ALL, q.unique};
    return (e->boards->given == 1 && !e->boards->invalid) ||
           (q.n <= MAX_LISTED_N && judge_boards(e, list).outcome == RIGHT);
}

ruling nqi_judge(evidence *e, nq_question q)
{
    const board_tally *boards = e->boards;
    const bool wants_boards = q.expect != NQ_EXPECT_COUNT;
    ruling result;
    if (wants_boards && boards->given)
        result = judge_boards(e, q);
    else
        result = wants_boards && nqi_right_count(e, q) ? judge_absence(e, q) : judge_count(e, q);
    /* Pasted code such as "assert solve(8) == 92" contains the answer, but is no output. */
    if (result.outcome != NO_VERDICT && e->notes.code_line && !e->notes.exited_cleanly)
        return unreadable(e->notes.code_line, "looks like source code; send only the output");
    /* A stray line, such as a "[]" among the boards, looks like a board but could not be read. It
     * could change the verdict, unless the output already fails by an invalid board. */
    const size_t stray = e->notes.text.stray_board_line;
    if (stray && !(result.outcome == FAULTY_BOARDS && boards->invalid))
        return unreadable(stray, "may be a board, but cannot be read as one");
    if (!wants_boards && result.outcome == RIGHT && boards->given && !boards_bear_out_count(e, q))
        return ambiguous(boards->first_line, "starts boards that belie the count");
    return result;
}

/* ---- Another question that the output answers ---- */

/* Tries these questions in order, each of the first three at the size of the boards that are shown:
 *   1. the question that was asked;
 *   2. the same with `unique` flipped, or "any one board" if a single board is shown;
 *   3. a list if boards are shown, or else a count, if the size is small enough to count quickly;
 *   4. a count of each small size, if a count was asked for and no board is shown.
 * A single board is never taken for a list of classes. A size without boards is never suggested,
 * because any empty output would get it right. */
nq_question nqi_suggest(evidence *e, nq_question asked)
{
    const size_t given = e->boards->given;
    const unsigned n = given ? e->boards->size : asked.n;
    const bool may_be_classes = given != 1 && asked.expect != NQ_EXPECT_ONE;
    nq_question candidates[3 + QUICKLY_COUNTED_N] = {
        {n, asked.expect, asked.unique && may_be_classes},
        {n, given == 1 ? NQ_EXPECT_ONE : asked.expect, !asked.unique && may_be_classes},
        {n, given ? NQ_EXPECT_ALL : NQ_EXPECT_COUNT, asked.unique && may_be_classes},
    };
    size_t count = given || n <= QUICKLY_COUNTED_N ? 3 : 2;
    const size_t largest_n = smaller(larger(n + 1, MAX_LISTED_N), QUICKLY_COUNTED_N);
    for (unsigned size = 1; !given && asked.expect == NQ_EXPECT_COUNT && size <= largest_n; size++)
        candidates[count++] = (nq_question){size, asked.expect, asked.unique};
    for (const nq_question *q = candidates; q < candidates + count && !e->n_to_count; q++)
        if (q->n <= nq_grading_max_n(q->expect) && nqi_judge(e, *q).outcome == RIGHT &&
            nqi_right_count(e, *q))
            return *q;
    return (nq_question){0};
}
