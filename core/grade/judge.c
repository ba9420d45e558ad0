#include "grade/judge.h"

enum { ALWAYS_SOLVABLE_N = 4, QUICKLY_COUNTED_N = 16 };
#define TOO_MANY "passes the limit of 32 numbers that may be totals"

static int64_t true_total(evidence *e, unsigned n, bool of_classes)
{
    const nq_count_result *known = &e->totals[smaller(n, MAX_COUNTED_N)];
    if (!known->complete && !e->lacking)
        e->lacking = (unsigned)smaller(n, MAX_COUNTED_N);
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
    return (ruling){UNREADABLE, line, .cause = cause};
}

static ruling ambiguous(size_t line, const char *cause)
{
    return (ruling){AMBIGUOUS, line, .cause = cause};
}

/* ---- Rule 2: the claims must bear out the answer ---- */

/* The claims about one question: the last right one, the last negated one, and the wrong one that
 * is most surely meant as the total. A claim's line is 0 if there is no such claim. */
typedef struct {
    claim right, negated, wrong;
    bool wrong_ones_differ;
} weighed_claims;

/* A program that shows one board may state how many there are in all. */
static bool is_right_claim(evidence *e, nq_question q, claim c, int64_t answer)
{
    const bool is_countable = q.n <= (c.kind == CLAIM_NAMED ? MAX_COUNTED_N : QUICKLY_COUNTED_N);
    return c.value == answer || (answer == 0 && c.value == -1 && c.kind != CLAIM_NAMED) ||
           (q.expect == NQ_EXPECT_ONE && is_countable && c.value == true_total(e, q.n, false));
}

/* Beside the answer, an output may state the number of classes, or with `unique` that of boards. */
static bool is_the_other_total(evidence *e, nq_question q, claim c)
{
    return c.is_of_classes != q.unique && q.n <= MAX_COUNTED_N &&
           c.value == true_total(e, q.n, c.is_of_classes);
}

static weighed_claims weigh_claims(evidence *e, nq_question q, int64_t answer)
{
    weighed_claims weighed = {0};
    for (size_t i = 0; i < smaller(e->notes.claim_count, MAX_CLAIMS); i++) {
        const claim c = e->notes.claims[i];
        if (c.kind == CLAIM_FALLBACK && e->notes.has_firm_claim)
            continue;
        weighed.negated = c.is_negated && c.value != 0 ? c : weighed.negated;
        if (is_right_claim(e, q, c, answer)) {
            weighed.right = c;
        } else if (!is_the_other_total(e, q, c)) {
            weighed.wrong_ones_differ |= weighed.wrong.line && weighed.wrong.value != c.value;
            weighed.wrong = c.kind >= weighed.wrong.kind ? c : weighed.wrong;
        }
    }
    return weighed;
}

static bool is_plainly_the_total(claim c)
{
    return c.kind == CLAIM_NAMED && c.is_in_harmless_note && !c.is_negated;
}

/* The boards are right. They pass if there is no claim, or if one claim is their number. */
static ruling judge_claims_beside_boards(evidence *e, nq_question q, size_t listed)
{
    const weighed_claims claims = weigh_claims(e, q, (int64_t)listed);
    const claim wrong = claims.wrong;
    const bool is_right_by_chance = e->notes.overflow_line && claims.right.kind != CLAIM_NAMED;
    if (!wrong.line || (claims.right.line && wrong.kind != CLAIM_NAMED && !is_right_by_chance))
        return (ruling){.outcome = RIGHT};
    if (!claims.right.line && is_plainly_the_total(wrong) && q.n <= MAX_COUNTED_N)
        return (ruling){WRONG_TOTAL, wrong.line, .stated = wrong.value};
    if (e->notes.overflow_line)
        return ambiguous(e->notes.overflow_line, TOO_MANY "; the boards are right");
    return ambiguous(wrong.line, "may state another total; the boards are right");
}

/* A wrong number is a verdict only if it is surely the answer, and no strange note follows it. */
static bool is_surely_the_count(const evidence *e, weighed_claims claims, int64_t answer)
{
    const claim wrong = claims.wrong;
    const bool may_be_prose =
        answer == 0 && (wrong.kind == CLAIM_FALLBACK || !wrong.is_in_harmless_note);
    return (is_plainly_the_total(wrong) || !claims.wrong_ones_differ) && !may_be_prose &&
           e->notes.last_strange.number <= wrong.line;
}

/* ---- Rule 3: words matter only where there is no other evidence ---- */

/* A crash prints nothing or 0 as readily as a right program does. So where there is no board, every
 * note must be harmless; and after a count, every later note must be. A clean exit shows as much.
 */
static ruling judge_words(const evidence *e, claim right)
{
    const notes *all = &e->notes;
    const size_t doubt = all->first_strange_line ? all->first_strange_line : all->affirming_line;
    if (!e->exited_cleanly && right.value <= 0 && doubt)
        return unreadable(doubt, "is not understood; to say that there is no board, print just 0");
    if (!e->exited_cleanly && all->last_strange.number > right.line)
        return unreadable(all->last_strange.number, "may take back the count; print that last");
    return (ruling){RIGHT, right.line, .stated = right.value};
}

/* The answer is a number: a count, or 0 where there is no board. Every claim must be right. */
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
    if (claims.right.line || answer == 0)
        return judge_words(e, claims.right);
    if (e->boards->solutions)
        return (ruling){NO_NUMBER, .stated = (int64_t)e->boards->given};
    return unreadable(e->notes.first_strange_line, "is no count, and no count was found");
}

/* ---- Rule 4: "not correct" needs evidence too ---- */

/* Boards are due, and none was read. Strange notes or several numbers may hold some all the same.
 */
static ruling judge_absence(evidence *e, nq_question q)
{
    const weighed_claims claims = weigh_claims(e, q, 0);
    const claim wrong = claims.wrong;
    if (e->notes.first_strange_line && !is_plainly_the_total(claims.right))
        return unreadable(e->notes.first_strange_line, e->no_board_cause);
    if (wrong.line && (e->notes.claim_count > 1 || q.n == 1))
        return unreadable(wrong.line, e->no_board_cause);
    return (ruling){wrong.line ? WRONG_NUMBER : FAULTY_BOARDS, wrong.line, .stated = wrong.value};
}

/* A program may show where its search begins and ends, and a table may have a header. */
static size_t count_doubtful_boards(const evidence *e)
{
    const board_tally *boards = e->boards;
    const bool is_set_apart = e->notes.between_boards > 0;
    const size_t first = boards->first_is_empty || (boards->first_is_invalid && is_set_apart);
    const size_t last = boards->given > 1 && boards->last_is_empty && is_set_apart;
    return larger(first + last, boards->headers);
}

/* An empty first board is no fault if it is not captioned like the others, and a note explains it.
 */
static size_t count_starting_positions(const evidence *e)
{
    const bool has_note = e->notes.has_start || e->notes.between_boards || e->boards->given == 1;
    return e->boards->first_is_empty && has_note && !e->notes.text.first_board_has_caption;
}

static ruling judge_boards(evidence *e, nq_question q)
{
    const board_tally *boards = e->boards;
    const size_t different = q.unique ? boards->classes : boards->distinct;
    const size_t valid = q.expect == NQ_EXPECT_ONE ? boards->solutions : different;
    const size_t invalid = boards->given - boards->solutions, repeats = boards->solutions - valid;
    const bool is_list_repeated = boards->is_in_rounds && valid && repeats % valid == 0;
    const bool may_show_again =
        valid == boards->distinct && (is_list_repeated || e->notes.between_boards);
    if (boards->size != q.n || invalid > count_doubtful_boards(e) || (repeats && !may_show_again) ||
        valid < nqi_right_count(e, q))
        return (ruling){.outcome = FAULTY_BOARDS};
    const size_t starts = count_starting_positions(e);
    if (invalid > starts)
        return unreadable(boards->examples[NQ_INVALID][starts].line,
                          "is no valid board, but may be a header, or where the search began or "
                          "ended; leave it out, or set notation");
    if (repeats && !(is_list_repeated && e->notes.between_boards))
        return ambiguous(boards->examples[NQ_DUPLICATE]->line,
                         "repeats a board; print each just once");
    if (valid)
        return judge_claims_beside_boards(e, q, valid);
    /* Only an empty board was shown, and that alone does not say that there is no solution. */
    const ruling none = judge_count(e, q);
    return none.outcome == RIGHT && !none.line ? (ruling){.outcome = FAULTY_BOARDS} : none;
}

/* Boards beside a count must be all of them, or one as an example. */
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
    const ruling r = wants_boards && boards->given           ? judge_boards(e, q)
                     : wants_boards && nqi_right_count(e, q) ? judge_absence(e, q)
                                                             : judge_count(e, q);
    /* A stray board may be the missing one, or a wrong one. Only an invalid board outweighs it. */
    const size_t stray = e->notes.text.stray_board_line;
    if (stray && !(r.outcome == FAULTY_BOARDS && boards->invalid))
        return unreadable(stray, "may be a board, but cannot be read as one");
    if (!wants_boards && r.outcome == RIGHT && boards->given && !boards_bear_out_count(e, q))
        return ambiguous(boards->first_line, "starts boards that belie the count");
    return r;
}

/* ---- Another question that the output answers ---- */

/* One board of many is never taken for a list of classes. */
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
    for (const nq_question *q = candidates; q < candidates + count && !e->lacking; q++)
        if (q->n <= nq_grading_max_n(q->expect) && nqi_judge(e, *q).outcome == RIGHT &&
            nqi_right_count(e, *q))
            return *q;
    return (nq_question){0};
}
