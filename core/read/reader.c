#include "read/reader.h"

#include <stdlib.h>

#include "read/steps.h"

enum { WORK_PER_BYTE = 8, WORK_PER_PASS = 2000 };
enum { NEAR = 4096, FAR = 256 << 10, TRIED_BYTES = 6 << 20 };

/* Where and how boards are sought, until some are sound. A sample also has room for one or two. */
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
    uint32_t marked_queen; /* With this one, most rows had a mark in each cell. */
    candidate best, read;  /* Once drawings are read, lists that repeat them are sought. */

    pass pass;
    const char *stop;
    uint8_t *taken;
    nq_queen *queens;
    uint64_t lines[];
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

static scanner scan_leftovers(const reader *rd, splitting splits)
{
    scanner in = nqi_scan(rd->input->text, rd->input->length, splits);
    in.taken = rd->report->boards ? rd->taken : NULL;
    return in;
}

static void begin_pass(reader *rd, const template *t, size_t bytes)
{
    splitting splits = rd->stage == AUDITING || t->form.carrier == RUN_LENGTHS ? SPLIT_WORDS
                       : is_drawn(t)                                           ? SPLIT_DIGITS_TOO
                                                                               : SPLIT_NOTHING;
    bool is_first = !rd->report->boards, reads = rd->stage == READING;
    rd->pass = (pass){scan_leftovers(rd, splits), *t, rd->wanted, .blank.queens = rd->queens};
    rd->pass.blank.capacity = nqi_most_queens(rd->input), rd->pass.blank.scratch = rd->lines;
    rd->pass.board = rd->pass.blank, rd->pass.wants_one = rd->consumer.wants_one && is_first;
    rd->pass.taken = reads ? rd->taken : NULL;
    rd->pass.visit = reads && is_first ? rd->consumer.visit : NULL;
    rd->pass.context = rd->consumer.context;
    rd->stop = bytes < rd->input->length ? rd->pass.in.at + bytes : NULL;
}

static void begin_audit(reader *rd)
{
    unsigned n = rd->input->n ? rd->input->n : rd->read.template.length;
    rd->stage = AUDITING;
    begin_pass(rd, &(template){.n = n, .art = rd->read.template.art}, SIZE_MAX);
}

/* A coordinate that shows neither 0 nor n counts as the other one does. */
static void begin_reading(reader *rd)
{
    template t = rd->best.template;
    const long *votes = rd->best.found.votes_from_1;
    bool is_asked = rd->wanted == NQ_NOTATION_COLUMNS1 || rd->wanted == NQ_NOTATION_SQUARES1;
    t.usual = rd->best.found.usual;
    t.from_1[0] = is_paired(&t.form) && (rd->wanted ? is_asked : votes[!votes[0]] > 0);
    t.from_1[1] = t.form.carrier == LETTERS ||
                  (rd->wanted ? is_asked : votes[votes[1] || !is_paired(&t.form)] > 0);
    rd->stage = READING;
    begin_pass(rd, &t, SIZE_MAX);
}

static bool is_convincing(const reader *rd, const template *t, const findings *f)
{
    const size_t *count = f->at_least, boards = count[WILD], numbers = t->length * t->form.stride;
    bool is_all = count[SOUND] && numbers == f->numbers, is_most = 2 * numbers >= f->numbers;
    bool has_ends = is_paired(&t->form) ? f->usual.joints : !t->layout.reach || t->length == t->n;
    if (rd->pass.wants_one && !is_drawn(t)) /* A partial board shows by what it leaves over. */
        return f->is_believed ? t->length >= 4 || is_most || is_bracket(f->usual.opener)
                              : is_all && has_ends && t->length > 2;
    bool is_unasked = rd->attempt >= ANY_SIZE_DRAWINGS, is_second = rd->report->boards;
    bool goes_by_count = t->layout.reach >= (is_drawn(t) ? WRAPPED : UNBROKEN);
    fit needed = is_unasked || (is_second && t->length < 4) ? FULL
                 : is_second || !is_simple(t)               ? SOUND
                                                            : WILD;
    return f->is_believed && 2 * count[needed] >= boards + goes_by_count &&
           !(is_unasked && (t->length < 4 || t->form.use == RARE));
}

/* Whether the plainest reading shows solutions and nothing else. A long trace beside the boards may
 * fit some other template with more of its bytes, but must not outweigh them. */
static bool is_clean(const candidate *c)
{
    const size_t *count = c->found.at_least;
    return is_simple(&c->template) && c->template.form.use == USUAL && c->template.length >= 4 &&
           count[SOLVED] && count[SOLVED] == count[WILD];
}

static bool is_better(const candidate *c, const candidate *best)
{
    const size_t *best_count = best->found.at_least, *count = c->found.at_least;
    if (is_clean(c) && 2 * best_count[SOLVED] < best_count[WILD])
        return true;
    if (is_clean(best) && 2 * count[SOLVED] < count[WILD])
        return false;
    return c->found.score > best->found.score;
}

/* Keeps the template if it is the best so far. Returns whether none could do better. */
static bool consider(reader *rd, candidate tried)
{
    const template *t = &tried.template;
    findings *f = &tried.found;
    const size_t boards = f->at_least[WILD], numbers = boards * t->length * t->form.stride;
    /* Where most rows have a mark in each cell, a looser template would only hide their flaws. */
    bool is_strict = t->form.carrier <= (t->n ? MARKS : MIXED_MARKS) && !goes_by_cells(t);
    if (is_strict && boards && f->marked_rows > 0 && rd->marked_queen != QUEEN && t->art.rows)
        rd->marked_queen = t->art.queen;
    bool hides_flaws =
        rd->marked_queen == t->art.queen ? is_drawn(t) && !is_strict : rd->marked_queen == QUEEN;
    if (hides_flaws || !is_convincing(rd, t, f))
        return false;
    /* A layout that overlooks something must explain more; and most, if it may be an empty row. */
    f->score *=
        t->layout.extra == RULES && is_dotted(&t->art) ? 2 : 4U - (t->layout.reach == UNBROKEN);
    rd->best = is_better(&tried, &rd->best) ? tried : rd->best;
    return t->length >= 4 &&
           (rd->pass.wants_one ? f->at_least[FULL] == 1 && numbers >= f->numbers
                               : f->at_least[SOLVED] == boards && 2 * numbers >= f->numbers);
}

static void seek(reader *rd, unsigned attempt);

/* Trials stop at a few times the sample's length, which keeps the whole linear. */
static void try_next(reader *rd)
{
    template t;
    while (rd->tried_bytes < TRIED_BYTES + 4 * rd->sample && nqi_propose(&rd->proposer, &t)) {
        /* Neither join the labels of drawn rows, nor take one board's number for a label. */
        if (rd->report->boards ? !t.layout.reach
                               : t.form.stride != 1 || !t.layout.extra || !rd->consumer.wants_one) {
            begin_pass(rd, &t, rd->sample);
            return;
        }
    }
    const size_t *count = rd->best.found.at_least;
    bool is_settled = rd->report->boards || (count[SOUND] && 2 * count[SOUND] >= count[WILD] &&
                                             (rd->input->n || rd->best.template.length > 2));
    /* Read at another size, a valid board of the size that was asked would be called invalid. */
    bool keeps_size = rd->consumer.wants_one || (count[SOLVED] && is_simple(&rd->best.template));
    if (!is_settled && rd->attempt < (keeps_size ? FAR_LISTS : ANY_SIZE_LISTS))
        seek(rd, rd->attempt + 1);
    else
        (count[WILD] ? begin_reading : begin_audit)(rd);
}

static void seek(reader *rd, unsigned attempt)
{
    bool draws = attempt % 2 == 0, is_far = attempt == FAR_DRAWINGS || attempt == FAR_LISTS;
    bool wants_one = rd->consumer.wants_one && !rd->report->boards;
    unsigned asked = attempt >= ANY_SIZE_DRAWINGS ? 0 : rd->input->n;
    unsigned n = rd->report->boards ? rd->read.template.length : asked;
    size_t sample =
        smaller(rd->input->length, (is_far ? FAR : NEAR) + (draws ? 24ULL * n : 64) * n);
    scanner in = nqi_scan(rd->input->text, smaller(sample, FAR + NEAR), SPLIT_DIGITS_TOO);
    rd->proposer = (proposer){in, draws, rd->wanted, n, .length = wants_one && !draws ? 0 : n};
    rd->sample = wants_one ? rd->input->length : sample;
    rd->tried_bytes = is_far && rd->input->length <= NEAR ? SIZE_MAX : 0;
    rd->stage = TRYING, rd->attempt = attempt, rd->marked_queen = 0;
    try_next(rd);
}

static void end_trial(reader *rd)
{
    candidate tried = {rd->pass.template, rd->pass.found};
    template *t = &tried.template;
    size_t longest = tried.found.longest[tried.found.longest[1] != 0];
    rd->tried_bytes += (size_t)(rd->pass.in.at - rd->pass.in.text) + WORK_PER_PASS / WORK_PER_BYTE;
    if (!t->length && longest && longest <= (is_drawn(t) ? MAX_DRAWN_N : NQ_MAX_RANDOM_N)) {
        t->length = (unsigned)longest;
        begin_pass(rd, t, rd->sample);
        return;
    }
    rd->tried_bytes = consider(rd, tried) ? SIZE_MAX : rd->tried_bytes;
    try_next(rd);
}

static nq_error refuse(reader *rd, size_t line, const char *cause)
{
    size_t cut_line = larger(rd->pass.in.cut_line, rd->report->cut_line);
    return nqi_refuse_line(&rd->report->refused, NQ_UNREADABLE, cut_line ? cut_line : line,
                           cut_line ? CUT_SHORT : cause);
}

static nq_error end_reading(reader *rd)
{
    const template *t = &rd->pass.template;
    const findings *f = &rd->pass.found;
    reading_report *report = rd->report;
    size_t boards = f->at_least[WILD];
    if (2 * f->at_least[FLAWED] < boards && !rd->consumer.wants_one)
        return refuse(rd, f->first_wild_line,
                      "has the shape of no board, like most lines that stand where the boards do");
    if (boards == 1 && t->layout.extra && t->form.stride == 1 && f->may_lack_label &&
        !report->boards)
        return nqi_refuse_line(&report->refused, NQ_AMBIGUOUS, f->first_line,
                               "has one number too many: a label, or a row?");
    if (report->boards && f->digest != rd->read.found.digest) {
        if (report->boards > 1 || boards == 1 || rd->consumer.wants_one)
            return nqi_refuse(&report->refused, NQ_AMBIGUOUS, f->first_line,
                              "the drawings and the lists of numbers are not the same boards; set "
                              "notation to grid or to columns to read only those");
        rd->consumer.restart(rd->consumer.context); /* The one drawing was only an example. */
        report->boards = 0;
        report->has_lone_drawing = true;
        begin_reading(rd);
        return NQ_OK;
    }
    if (!report->boards) {
        rd->read = (candidate){*t, *f};
        report->boards = boards, report->cut_line = rd->pass.in.cut_line;
        report->nested_pair =
            t->form.stride == 1 && !rd->wanted && t->length == 2 && f->usual.depth > 1;
        rd->input->notation = rd->wanted ? rd->wanted : f->notation;
    }
    rd->best = (candidate){0};
    if (boards && is_drawn(t) && !rd->wanted && t->length > 1)
        seek(rd, NEAR_LISTS);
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

/* Why a line that looks like part of a board was not read as one. */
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
    reader *rd = *result = calloc(1, nqi_reader_bytes(input));
    if (!rd)
        return NQ_NO_MEMORY;
    *rd = (reader){TRYING, report, input, input->notation, .consumer = consumer};
    rd->queens = (nq_queen *)&rd->lines[line_words(nqi_most_queens(input))];
    rd->taken = (uint8_t *)&rd->queens[nqi_most_queens(input)];
    seek(rd, 0);
    return NQ_OK;
}

/* Returns whether the pass is over. A sample's last board is cut off, and so goes unjudged. */
static bool advance(reader *rd, const char *until)
{
    pass *p = &rd->pass;
    void (*take)(pass *, const token *) = rd->stage == AUDITING    ? nqi_audit
                                          : is_drawn(&p->template) ? nqi_extend_row
                                                                   : nqi_extend_run;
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
        if ((rd->report->is_binary = in->fault))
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

void nqi_begin_leftovers_of(const reader *rd, leftovers *l)
{
    nqi_begin_leftovers(l, scan_leftovers(rd, SPLIT_NOTHING), rd->input->n, rd->report->boards,
                        rd->wanted != NQ_NOTATION_AUTO);
}
