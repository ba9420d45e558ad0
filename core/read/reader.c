/* Drives the passes that reader.h describes: the trials, the reading and the audit.
 *
 * An *attempt* is a series of trials on one sample, of either drawings or lists. template.h defines
 * *template*, *sample* and *trial*. steps.h explains the qualities of a board, from GARBLED to
 * SOLVED. If a trial or a reading finds report->boards above 0, then drawings have been read, and
 * the reader is looking for lists beside them. */
#include "read/reader.h"

#include <stdlib.h>

#include "read/steps.h"

enum { WORK_PER_BYTE = 8, WORK_PER_PASS = 2000 };

/* A sample has NEAR or FAR bytes, and room for a board or two more. The trials on one sample stop
 * once they have read about TRIED_BYTES. */
enum { NEAR = 4096, FAR = 256 << 10, TRIED_BYTES = 6 << 20 };
_Static_assert(FAR == 256 * 1024 && MAX_DRAWN_N == 4096, "the messages below state these limits");

/* The reader makes these attempts in turn, until most of the boards that it finds are sound. The
 * last two look for boards of a size other than n. Drawings have the even numbers. */
enum { NEAR_DRAWINGS, NEAR_LISTS, FAR_DRAWINGS, FAR_LISTS, ANY_SIZE_DRAWINGS, ANY_SIZE_LISTS };

typedef struct {
    template template;
    findings found;
} candidate;

struct reader {
    enum { TRYING, READING, AUDITING, FINISHED } stage;
    reading_report *report;
    nq_input *input;
    nq_notation wanted;
    board_consumer consumer;
    nq_error error;

    unsigned attempt;
    proposer proposer;
    /* The sample has this many bytes. Setting tried_bytes to SIZE_MAX ends the attempt. */
    size_t sample, tried_bytes;
    uint32_t marked_queen; /* With this symbol as the queen, most rows had a mark in each cell. */
    candidate best;        /* This is the best template of the trials so far. */
    candidate accepted;    /* The boards of the report were read by this template. */

    pass pass;
    const char *stop; /* The pass ends here, or at the end of the text if this is NULL. */
    uint8_t *taken;   /* This has a bit for each byte of the text that belongs to a board. */
    nq_queen *queens;
    uint64_t scratch[]; /* The queens and the bits of `taken` follow this in memory. */
};

size_t nqi_most_queens(const nq_input *input)
{
    return smaller(input->length, larger(input->n ? input->n : NQ_MAX_RANDOM_N, NQ_MAX_QUEENS)) + 1;
}

size_t nqi_reader_bytes(const nq_input *input)
{
    size_t queens = nqi_most_queens(input);
    return sizeof(reader) + line_words(queens) * sizeof(uint64_t) + queens * sizeof(nq_queen) +
           input->length / 8 + 1;
}

/* Returns a scanner that skips the boards which have been read so far. */
static scanner scan_leftovers(const reader *rd, splitting splits)
{
    scanner in = nqi_scan(rd->input->text, rd->input->length, splits);
    in.taken = rd->report->boards ? rd->taken : NULL;
    return in;
}

/* Begins a pass of the current stage over the first `bytes` of the text. Lists that are found
 * beside drawings are only compared with them, so the consumer does not see those lists. */
static void begin_pass(reader *rd, const template *tpl, size_t bytes)
{
    splitting splits = is_drawn(tpl) ? SPLIT_DIGITS_TOO : SPLIT_NOTHING;
    if (rd->stage == AUDITING || tpl->form.encoding == RUN_LENGTHS)
        splits = SPLIT_WORDS;
    const bool is_first = !rd->report->boards;
    rd->pass = (pass){scan_leftovers(rd, splits), *tpl, rd->wanted, .taken = rd->taken};
    rd->pass.wants_one = rd->consumer.wants_one && is_first;
    rd->pass.is_trial = rd->stage == TRYING;
    rd->pass.board = (written_board){.queens = rd->queens, nqi_most_queens(rd->input), rd->scratch};
    rd->pass.visit = rd->stage == READING && is_first ? rd->consumer.visit : NULL;
    rd->pass.context = rd->consumer.context;
    rd->stop = bytes < rd->input->length ? rd->pass.in.at + bytes : NULL;
}

static void begin_audit(reader *rd)
{
    unsigned n = rd->input->n ? rd->input->n : rd->accepted.template.length;
    rd->stage = AUDITING;
    begin_pass(rd, &(template){.n = n, .style = rd->accepted.template.style}, SIZE_MAX);
}

/* Begins to read by the best template. If the rows of a list show neither 0 nor n, they count from
 * where its columns do, and the other way round. */
static void begin_reading(reader *rd)
{
    template tpl = rd->best.template;
    const long *votes = rd->best.found.votes_from_1;
    bool wants_from_1 = rd->wanted == NQ_NOTATION_COLUMNS1 || rd->wanted == NQ_NOTATION_SQUARES1;
    const bool has_rows = is_paired(&tpl.form);
    const long row_votes = votes[ROW_AXIS] ? votes[ROW_AXIS] : votes[COLUMN_AXIS];
    const long column_votes = votes[COLUMN_AXIS] || !has_rows ? votes[COLUMN_AXIS] : row_votes;
    tpl.usual = rd->best.found.usual;
    tpl.from_1[ROW_AXIS] = has_rows && (rd->wanted ? wants_from_1 : row_votes > 0);
    tpl.from_1[COLUMN_AXIS] =
        tpl.form.encoding == LETTERS || (rd->wanted ? wants_from_1 : column_votes > 0);
    rd->stage = READING;
    begin_pass(rd, &tpl, SIZE_MAX);
}

/* A single list may be partial, so its quality says little. A credible list convinces if it is
 * long, is in brackets, or takes half of the text's numbers. Any other list must be sound, take all
 * of the numbers, and show where it ends, or where its pairs do. */
static bool is_convincing_list(const template *tpl, const findings *found)
{
    const size_t numbers = tpl->length * tpl->form.stride;
    if (found->is_credible)
        return tpl->length >= CONVINCING_N || 2 * numbers >= found->numbers ||
               is_bracket(found->usual.opener);
    const bool has_ends = is_paired(&tpl->form)
                              ? found->usual.inner_signs
                              : tpl->layout.reach == ONE_LINE || tpl->length == tpl->n;
    return found->at_least[SOUND] && numbers == found->numbers && has_ends && tpl->length > 2;
}

/* Half of the boards must have a certain quality, which is higher for a less likely template:
 *   - any quality, for the simplest layout;
 *   - SOUND, for another layout, or for lists beside drawings;
 *   - FULL, for a size other than n, or for short lists beside drawings.
 * A layout that cuts the text up by counting yields sound pieces by itself, so there it must be
 * more than half. At another size, a small board or a rare form is too likely to be chance. */
static bool is_convincing(const reader *rd, const template *tpl, const findings *found)
{
    if (rd->pass.wants_one && !is_drawn(tpl))
        return is_convincing_list(tpl, found);
    const bool is_other_size = rd->attempt >= ANY_SIZE_DRAWINGS;
    const bool is_beside_drawings = rd->report->boards;
    const bool goes_by_count =
        is_drawn(tpl) ? tpl->layout.reach != ONE_LINE : tpl->layout.reach == UNBROKEN;
    quality needed = is_beside_drawings || !is_simple(tpl) ? SOUND : ANY;
    if (is_other_size || (is_beside_drawings && tpl->length < CONVINCING_N))
        needed = FULL;
    return found->is_credible &&
           2 * found->at_least[needed] >= found->at_least[ANY] + (goes_by_count ? 1 : 0) &&
           !(is_other_size && (tpl->length < CONVINCING_N || tpl->form.use == RARE));
}

/* Tells whether the plainest reading shows solutions and nothing else. A long trace beside the
 * boards may fit some other template with more of its bytes, but must not outweigh them. */
static bool is_clean(const candidate *c)
{
    const size_t *count = c->found.at_least;
    return is_simple(&c->template) && c->template.form.use == USUAL &&
           c->template.length >= CONVINCING_N && count[SOLVED] && count[SOLVED] == count[ANY];
}

/* A clean reading beats one in which under half of the boards are solutions. Otherwise the score
 * decides. */
static bool is_better(const candidate *c, const candidate *best)
{
    const size_t *best_count = best->found.at_least, *count = c->found.at_least;
    if (is_clean(c) && 2 * best_count[SOLVED] < best_count[ANY])
        return true;
    if (is_clean(best) && 2 * count[SOLVED] < count[ANY])
        return false;
    return c->found.score > best->found.score;
}

/* Keeps the template if it is the best so far. Returns whether no template could do better, because
 * this one reads only flawless boards, and they take half of the text's numbers (for a single
 * board, all of them). */
static bool consider(reader *rd, candidate tried)
{
    const template *tpl = &tried.template;
    findings *found = &tried.found;
    const size_t boards = found->at_least[ANY];
    const size_t numbers = boards * tpl->length * tpl->form.stride;
    /* A loose template has blank squares, rows without gaps, or (if n is known) a second mark for
     * empty squares. If most rows are fully marked without any of that, a loose template for the
     * same queen would only hide the flaws of the other rows. And if that queen is Q, no other mark
     * is believed to be the queen. */
    const bool is_loose = has_blank_squares(tpl) || row_ends_when_full(tpl) ||
                          (tpl->n && tpl->form.encoding == MIXED_MARKS);
    if (!is_loose && boards && found->marked_rows > 0 && rd->marked_queen != QUEEN &&
        tpl->style.rows)
        rd->marked_queen = tpl->style.queen;
    bool hides_flaws = rd->marked_queen == tpl->style.queen ? is_drawn(tpl) && is_loose
                                                            : rd->marked_queen == QUEEN;
    if (hides_flaws || !is_convincing(rd, tpl, found))
        return false;
    /* A layout that overlooks something must explain more of the text to win. That holds most for
     * dividing lines which may be empty rows. */
    const unsigned weight = tpl->layout.reach == UNBROKEN ? 3 : 4;
    found->score *= tpl->layout.extra == DIVIDERS && is_dotted(&tpl->style) ? 2 : weight;
    if (is_better(&tried, &rd->best))
        rd->best = tried;
    if (rd->pass.wants_one)
        return tpl->length >= CONVINCING_N && found->at_least[FULL] == 1 &&
               numbers >= found->numbers;
    return tpl->length >= CONVINCING_N && found->at_least[SOLVED] == boards &&
           2 * numbers >= found->numbers;
}

static void begin_attempt(reader *rd, unsigned attempt);

/* Begins the next trial, or else the next attempt or stage. The trials stop at a few times the
 * sample's length, which keeps the reader's time linear. */
static void try_next(reader *rd)
{
    template tpl;
    while (rd->tried_bytes < TRIED_BYTES + 4 * rd->sample && nqi_propose(&rd->proposer, &tpl)) {
        /* Beside drawings, a list over several lines would only join the labels of their rows. And
         * a single board has no other boards that could show its first number to be a label. */
        const bool drops_a_column =
            rd->consumer.wants_one && tpl.form.stride == 1 && tpl.layout.extra;
        if (rd->report->boards ? tpl.layout.reach == ONE_LINE : !drops_a_column) {
            begin_pass(rd, &tpl, rd->sample);
            return;
        }
    }
    const size_t *count = rd->best.found.at_least;
    /* No further attempt is needed beside drawings, or if half of the boards are sound. But without
     * n, a board of one or two rows may be chance. */
    bool is_settled = rd->report->boards || (count[SOUND] && 2 * count[SOUND] >= count[ANY] &&
                                             (rd->input->n || rd->best.template.length > 2));
    /* Read at another size, a valid board of the size that was asked would be called invalid. */
    bool keeps_size = rd->consumer.wants_one || (count[SOLVED] && is_simple(&rd->best.template));
    if (!is_settled && rd->attempt < (keeps_size ? FAR_LISTS : ANY_SIZE_LISTS))
        begin_attempt(rd, rd->attempt + 1);
    else if (count[ANY])
        begin_reading(rd);
    else
        begin_audit(rd);
}

/* Chooses the attempt's sample, and begins its first trial. A single board is tried on the whole
 * text. A single list may be partial, so its length is measured even if n is known. */
static void begin_attempt(reader *rd, unsigned attempt)
{
    bool drawings = attempt % 2 == 0;
    bool is_far = attempt == FAR_DRAWINGS || attempt == FAR_LISTS;
    bool wants_one = rd->consumer.wants_one && !rd->report->boards;
    unsigned asked = attempt >= ANY_SIZE_DRAWINGS ? 0 : rd->input->n;
    unsigned n = rd->report->boards ? rd->accepted.template.length : asked;
    /* These sizes of one row are generous for any notation. */
    const size_t bytes_per_row = drawings ? 24ULL * n : 64;
    const size_t sample = smaller(rd->input->length, (is_far ? FAR : NEAR) + bytes_per_row * n);
    scanner in = nqi_scan(rd->input->text, smaller(sample, FAR + NEAR), SPLIT_DIGITS_TOO);
    rd->proposer =
        (proposer){in, drawings, rd->wanted, n, .length = wants_one && !drawings ? 0 : n};
    rd->sample = wants_one ? rd->input->length : sample;
    /* A short text has no far part, so that attempt has no trials. */
    rd->tried_bytes = is_far && rd->input->length <= NEAR ? SIZE_MAX : 0;
    rd->stage = TRYING;
    rd->attempt = attempt;
    rd->marked_queen = 0;
    try_next(rd);
}

/* A trial without a length only measures the longest list or row, and is then run again. */
static void end_trial(reader *rd)
{
    candidate tried = {rd->pass.template, rd->pass.found};
    template *tpl = &tried.template;
    size_t longest = tried.found.longest ? tried.found.longest : tried.found.longest_empty;
    rd->tried_bytes += (size_t)(rd->pass.in.at - rd->pass.in.text) + WORK_PER_PASS / WORK_PER_BYTE;
    if (!tpl->length && longest && longest <= (is_drawn(tpl) ? MAX_DRAWN_N : NQ_MAX_RANDOM_N)) {
        tpl->length = (unsigned)longest;
        begin_pass(rd, tpl, rd->sample);
        return;
    }
    if (consider(rd, tried))
        rd->tried_bytes = SIZE_MAX;
    try_next(rd);
}

/* Refuses the text. If the output was cut short, that is the likelier cause. */
static nq_error refuse(reader *rd, size_t line, const char *cause)
{
    size_t cut_line = larger(rd->pass.in.cut_line, rd->report->cut_line);
    return nqi_refuse_line(&rd->report->refused, NQ_UNREADABLE, cut_line ? cut_line : line,
                           cut_line ? CUT_SHORT : cause);
}

/* Refuses the text if the reading leaves a doubt. Otherwise records the boards, and goes on to look
 * for lists beside drawings, or to the audit. */
static nq_error end_reading(reader *rd)
{
    const template *tpl = &rd->pass.template;
    const findings *found = &rd->pass.found;
    reading_report *report = rd->report;
    size_t boards = found->at_least[ANY];
    /* If most boards are garbled, the template is more likely at fault than the program. */
    if (2 * found->at_least[FLAWED] < boards && !rd->consumer.wants_one)
        return refuse(rd, found->first_garbled_line,
                      "has the shape of no board, like most lines that stand where the boards do");
    /* An example is "0 2 4 1 3" alone, at n = 4. */
    if (boards == 1 && tpl->layout.extra && tpl->form.stride == 1 && found->may_lack_label &&
        !report->boards)
        return nqi_refuse_line(&report->refused, NQ_AMBIGUOUS, found->first_line,
                               "has one number too many: a label, or a row?");
    /* The lists differ from the drawings. Only one drawing beside many lists may do that. */
    if (report->boards && found->digest != rd->accepted.found.digest) {
        if (report->boards > 1 || boards == 1 || rd->consumer.wants_one)
            return nqi_refuse(&report->refused, NQ_AMBIGUOUS, found->first_line,
                              "the drawings and the lists of numbers are not the same boards; set "
                              "notation to grid or to columns to read only those");
        rd->consumer.restart(rd->consumer.context); /* The one drawing was only an example. */
        report->boards = 0;
        report->has_lone_drawing = true;
        begin_reading(rd);
        return NQ_OK;
    }
    if (!report->boards) {
        rd->accepted = (candidate){*tpl, *found};
        report->boards = boards;
        report->cut_line = rd->pass.in.cut_line;
        report->nested_pair =
            tpl->form.stride == 1 && !rd->wanted && tpl->length == 2 && found->usual.depth > 1;
        rd->input->notation = rd->wanted ? rd->wanted : found->notation;
    }
    rd->best = (candidate){0};
    if (boards && is_drawn(tpl) && !rd->wanted && tpl->length > 1)
        begin_attempt(rd, NEAR_LISTS);
    else
        begin_audit(rd);
    return NQ_OK;
}

const char *nqi_no_board_cause(const nq_input *input)
{
    if (input->length > FAR)
        return "is no board, and none was found in the first 256 KiB, where the boards must start";
    return "is no board of this size, and no board was found. Write one as 1 3 0 2, or as rows "
           "like .Q..";
}

/* Returns why a line that looks like part of a board was not read as one. */
static const char *cause_of_doubt(const reader *rd)
{
    const audited_line *doubt = &rd->pass.audit.doubt;
    if (!rd->report->boards && doubt->marks + doubt->queens + doubt->binary > MAX_DRAWN_N)
        return "is too wide: a drawing has at most 4,096 rows; print each row's column";
    if (!rd->report->boards && doubt->start - rd->input->text >= FAR)
        return "comes too late: the boards must start within the first 256 KiB";
    return "looks like part of a board, but cannot be read as one";
}

static nq_error end_audit(reader *rd)
{
    size_t line = rd->pass.audit.doubt_line;
    rd->report->skipped = rd->pass.audit.skipped;
    rd->report->first_line = rd->pass.found.first_line;
    rd->stage = FINISHED;
    rd->report->cut_line = rd->report->boards ? rd->report->cut_line : rd->pass.in.cut_line;
    return line ? refuse(rd, line, cause_of_doubt(rd)) : NQ_OK;
}

nq_error nqi_reader_new(reading_report *report, board_consumer consumer, reader **result)
{
    nq_input *input = report->refused.input;
    if ((input->length && !input->text) || input->n > NQ_MAX_RANDOM_N ||
        input->notation > NQ_NOTATION_FEN)
        return NQ_BAD_ARGUMENT;
    reader *rd = calloc(1, nqi_reader_bytes(input));
    if (!rd)
        return NQ_NO_MEMORY;
    *rd = (reader){TRYING, report, input, input->notation, .consumer = consumer};
    rd->queens = (nq_queen *)&rd->scratch[line_words(nqi_most_queens(input))];
    rd->taken = (uint8_t *)&rd->queens[nqi_most_queens(input)];
    begin_attempt(rd, NEAR_DRAWINGS);
    *result = rd;
    return NQ_OK;
}

/* Takes tokens up to `until`, and returns whether the pass is over. A sample's last board is cut
 * off, and so is not scored. */
static bool advance(reader *rd, const char *until)
{
    pass *p = &rd->pass;
    void (*take)(pass *, const token *) = is_drawn(&p->template) ? nqi_extend_row : nqi_extend_run;
    if (rd->stage == AUDITING)
        take = nqi_audit;
    token t = {0};
    for (size_t left = most_tokens(&p->in); left; left--) {
        nqi_next_token(&p->in, &t);
        if (t.kind != TOKEN_BLANK)
            take(p, &t);
        if (t.kind == TOKEN_END || p->in.fault || (p->in.at >= until && p->in.at < p->in.end))
            break;
    }
    return t.kind == TOKEN_END || (rd->stop && p->in.at >= rd->stop);
}

nq_status nqi_reader_step(reader *rd, uint64_t work, nq_error *error)
{
    const scanner *in = &rd->pass.in;
    for (uint64_t spent = 0; !rd->error && rd->stage != FINISHED;) {
        if (spent > work)
            return NQ_PAUSED;
        const char *from = in->at;
        size_t left = (size_t)((rd->stop ? rd->stop : in->end) - from);
        bool over = advance(rd, from + smaller(left, (work - spent) / WORK_PER_BYTE + 1));
        spent += (uint64_t)(in->at - from) * WORK_PER_BYTE + (over ? WORK_PER_PASS : 0);
        rd->report->is_not_text = in->fault;
        if (in->fault)
            rd->error = nqi_refuse(&rd->report->refused, NQ_UNREADABLE, in->line, "line %zu %s",
                                   in->line, in->fault);
        else if (over && rd->stage == TRYING)
            end_trial(rd);
        else if (over)
            rd->error = rd->stage == READING ? end_reading(rd) : end_audit(rd);
    }
    *error = rd->error;
    return NQ_DONE;
}

void nqi_forget_boards(reader *rd)
{
    rd->consumer.restart(rd->consumer.context);
    rd->report->boards = rd->report->refused.line = 0;
    rd->input->notation = rd->wanted;
}

void nqi_begin_leftovers(const reader *rd, leftovers *rest)
{
    const scanner in = scan_leftovers(rd, SPLIT_NOTHING);
    *rest = (leftovers){in, in, rd->input->n, rd->report->boards, .skips_lists = rd->wanted};
    /* Without boards, nothing repeats with them, so the first pass has nothing to find. */
    rest->is_second_pass = !rest->boards;
}
