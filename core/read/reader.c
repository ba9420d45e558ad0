/* Drives the passes that reader.h describes: the trials, the reading and the audit. */
#include "read/reader.h"

#include <stdlib.h>

#include "read/steps.h"

enum { WORK_PER_BYTE = 8, WORK_PER_PASS = 2000 };

/* A sample has NEAR or FAR bytes, and room for a board or two more. The trials on one sample stop
 * once they have read about TRIED_BYTES. */
enum { NEAR = 4096, FAR = 256 << 10, TRIED_BYTES = 6 << 20 };

/* The reader makes these attempts in turn, until most of the boards that it finds are sound. The
 * last two look for boards of a size other than n. */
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
    size_t sample, tried_bytes;
    uint32_t marked_queen; /* With this symbol as the queen, most rows had a mark in each cell. */
    candidate best;        /* This is the best template of the trials so far. */
    candidate read; /* This template has been read. After drawings, lists of the same boards are
                       sought. */

    pass pass;
    const char *stop; /* The pass ends here, or at the end of the text if this is NULL. */
    uint8_t *taken;
    nq_queen *queens;
    uint64_t lines[]; /* The queens and the bits of `taken` follow this scratch in memory. */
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

static void begin_pass(reader *rd, const template *tpl, size_t bytes)
{
    splitting splits = is_drawn(tpl) ? SPLIT_DIGITS_TOO : SPLIT_NOTHING;
    if (rd->stage == AUDITING || tpl->form.encoding == RUN_LENGTHS)
        splits = SPLIT_WORDS;
    const bool is_first = !rd->report->boards, reads = rd->stage == READING;
    const written_board blank = {.queens = rd->queens, nqi_most_queens(rd->input), rd->lines};
    rd->pass = (pass){scan_leftovers(rd, splits), *tpl, rd->wanted, .board = blank, .blank = blank};
    rd->pass.wants_one = rd->consumer.wants_one && is_first;
    rd->pass.taken = reads ? rd->taken : NULL;
    rd->pass.visit = reads && is_first ? rd->consumer.visit : NULL;
    rd->pass.context = rd->consumer.context;
    rd->stop = bytes < rd->input->length ? rd->pass.in.at + bytes : NULL;
}

static void begin_audit(reader *rd)
{
    unsigned n = rd->input->n ? rd->input->n : rd->read.template.length;
    rd->stage = AUDITING;
    begin_pass(rd, &(template){.n = n, .style = rd->read.template.style}, SIZE_MAX);
}

/* Begins to read by the best template. If the rows of a list show neither 0 nor n, they count from
 * where its columns do, and the other way round. */
static void begin_reading(reader *rd)
{
    template tpl = rd->best.template;
    const long *votes = rd->best.found.votes_from_1;
    bool is_asked = rd->wanted == NQ_NOTATION_COLUMNS1 || rd->wanted == NQ_NOTATION_SQUARES1;
    tpl.usual = rd->best.found.usual;
    const long row_votes = votes[0] ? votes[0] : votes[1];
    const long column_votes = votes[1] || !is_paired(&tpl.form) ? votes[1] : votes[0];
    tpl.from_1[0] = is_paired(&tpl.form) && (rd->wanted ? is_asked : row_votes > 0);
    tpl.from_1[1] = tpl.form.encoding == LETTERS || (rd->wanted ? is_asked : column_votes > 0);
    rd->stage = READING;
    begin_pass(rd, &tpl, SIZE_MAX);
}

/* A single list may be partial, so it must convince by taking most of the text's numbers. */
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

/* Half of the boards must have a certain quality, which is higher for a less likely template. */
static bool is_convincing(const reader *rd, const template *tpl, const findings *found)
{
    if (rd->pass.wants_one && !is_drawn(tpl))
        return is_convincing_list(tpl, found);
    const bool is_other_size = rd->attempt >= ANY_SIZE_DRAWINGS, is_second = rd->report->boards;
    const bool goes_by_count = tpl->layout.reach >= (is_drawn(tpl) ? WRAPPED : UNBROKEN);
    quality needed = is_second || !is_simple(tpl) ? SOUND : GARBLED;
    if (is_other_size || (is_second && tpl->length < CONVINCING_N))
        needed = FULL;
    return found->is_credible &&
           2 * found->at_least[needed] >= found->at_least[GARBLED] + (goes_by_count ? 1 : 0) &&
           !(is_other_size && (tpl->length < CONVINCING_N || tpl->form.use == RARE));
}

/* Tells whether the plainest reading shows solutions and nothing else. A long trace beside the
 * boards may fit some other template with more of its bytes, but must not outweigh them. */
static bool is_clean(const candidate *c)
{
    const size_t *count = c->found.at_least;
    return is_simple(&c->template) && c->template.form.use == USUAL &&
           c->template.length >= CONVINCING_N && count[SOLVED] && count[SOLVED] == count[GARBLED];
}

static bool is_better(const candidate *c, const candidate *best)
{
    const size_t *best_count = best->found.at_least, *count = c->found.at_least;
    if (is_clean(c) && 2 * best_count[SOLVED] < best_count[GARBLED])
        return true;
    if (is_clean(best) && 2 * count[SOLVED] < count[GARBLED])
        return false;
    return c->found.score > best->found.score;
}

/* Keeps the template if it is the best so far. Returns whether no template could do better. */
static bool consider(reader *rd, candidate tried)
{
    const template *tpl = &tried.template;
    findings *found = &tried.found;
    const size_t boards = found->at_least[GARBLED],
                 numbers = boards * tpl->length * tpl->form.stride;
    /* Where most rows have a mark in each cell, a looser template would only hide their flaws. */
    bool is_strict =
        tpl->form.encoding <= (tpl->n ? MARKS : MIXED_MARKS) && !row_ends_when_full(tpl);
    if (is_strict && boards && found->marked_rows > 0 && rd->marked_queen != QUEEN &&
        tpl->style.rows)
        rd->marked_queen = tpl->style.queen;
    bool hides_flaws = rd->marked_queen == tpl->style.queen ? is_drawn(tpl) && !is_strict
                                                            : rd->marked_queen == QUEEN;
    if (hides_flaws || !is_convincing(rd, tpl, found))
        return false;
    /* A layout that overlooks something must explain more of the text to win. That holds most for
     * rules which may be empty rows. */
    const unsigned weight = tpl->layout.reach == UNBROKEN ? 3 : 4;
    found->score *= tpl->layout.extra == RULES && is_dotted(&tpl->style) ? 2 : weight;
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
    bool is_settled = rd->report->boards || (count[SOUND] && 2 * count[SOUND] >= count[GARBLED] &&
                                             (rd->input->n || rd->best.template.length > 2));
    /* Read at another size, a valid board of the size that was asked would be called invalid. */
    bool keeps_size = rd->consumer.wants_one || (count[SOLVED] && is_simple(&rd->best.template));
    if (!is_settled && rd->attempt < (keeps_size ? FAR_LISTS : ANY_SIZE_LISTS))
        begin_attempt(rd, rd->attempt + 1);
    else if (count[GARBLED])
        begin_reading(rd);
    else
        begin_audit(rd);
}

static void begin_attempt(reader *rd, unsigned attempt)
{
    bool draws = attempt % 2 == 0, is_far = attempt == FAR_DRAWINGS || attempt == FAR_LISTS;
    bool wants_one = rd->consumer.wants_one && !rd->report->boards;
    unsigned asked = attempt >= ANY_SIZE_DRAWINGS ? 0 : rd->input->n;
    unsigned n = rd->report->boards ? rd->read.template.length : asked;
    const size_t bytes_per_row = draws ? 24ULL * n : 64; /* This is generous for any notation. */
    const size_t sample = smaller(rd->input->length, (is_far ? FAR : NEAR) + bytes_per_row * n);
    scanner in = nqi_scan(rd->input->text, smaller(sample, FAR + NEAR), SPLIT_DIGITS_TOO);
    rd->proposer = (proposer){in, draws, rd->wanted, n, .length = wants_one && !draws ? 0 : n};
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
    size_t longest = tried.found.longest[tried.found.longest[1] ? 1 : 0];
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

static nq_error end_reading(reader *rd)
{
    const template *tpl = &rd->pass.template;
    const findings *found = &rd->pass.found;
    reading_report *report = rd->report;
    size_t boards = found->at_least[GARBLED];
    if (2 * found->at_least[FLAWED] < boards && !rd->consumer.wants_one)
        return refuse(rd, found->first_garbled_line,
                      "has the shape of no board, like most lines that stand where the boards do");
    if (boards == 1 && tpl->layout.extra && tpl->form.stride == 1 && found->may_lack_label &&
        !report->boards)
        return nqi_refuse_line(&report->refused, NQ_AMBIGUOUS, found->first_line,
                               "has one number too many: a label, or a row?");
    if (report->boards && found->digest != rd->read.found.digest) {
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
        rd->read = (candidate){*tpl, *found};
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
    const leftover *doubt = &rd->pass.audit.doubt;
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
    rd->queens = (nq_queen *)&rd->lines[line_words(nqi_most_queens(input))];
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
        rd->report->is_binary = in->fault;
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

void nqi_begin_leftovers_of(const reader *rd, leftovers *rest)
{
    nqi_begin_leftovers(rest, scan_leftovers(rd, SPLIT_NOTHING), rd->input->n, rd->report->boards,
                        rd->wanted != NQ_NOTATION_AUTO);
}
