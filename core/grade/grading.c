/* Grades an output in stages, any of which can pause: it reads the boards, reads the notes beside
 * them, counts the sizes that the judge asks for, and lists examples of missing boards.
 * notes.h says what a note is, and judge.h what a ruling is. */
#include <stdlib.h>

#include "board/options.h"
#include "grade/judge.h"
#include "read/reader.h"

enum { PAGE_BOARDS = 256 };

typedef enum { READING_BOARDS, READING_NOTES, COUNTING, LISTING, FINISHED } stage;

struct nq_grading {
    reading_report report;
    nq_question asked;
    stage stage;
    nq_error error;

    reader *reader;
    evidence evidence;
    nq_count *count;
    nq_list *list;

    nq_verdict verdict;
    char summary[NQ_MESSAGE_SIZE];
};

unsigned nq_grading_max_n(nq_expect expect)
{
    /* The limits are for all boards, for any one board, and for a count, as in nq_expect. */
    static const unsigned by_expect[] = {MAX_LISTED_N, NQ_MAX_RANDOM_N, MAX_COUNTED_N};
    return expect <= NQ_EXPECT_COUNT ? by_expect[expect] : 0;
}

static void fill_verdict(nq_grading *g, ruling ruled, uint64_t expected)
{
    const board_tally *boards = g->evidence.boards;
    nq_verdict *v = &g->verdict;
    v->correct = ruled.outcome == RIGHT;
    v->summary = g->summary;
    v->expected = expected;
    v->in_order = boards->in_order;
    v->skipped = &g->report.skipped;
    v->remarks = &g->evidence.notes.remarks;
    v->stated_line = ruled.line;
    if (g->asked.expect == NQ_EXPECT_COUNT) {
        v->given = ruled.stated < 0 ? 0 : (uint64_t)ruled.stated;
    } else {
        /* Unless the boards are at fault, the judge has excused any that are invalid or repeated:
         * a grid without queens at the start, or the whole list again. They are not reported. */
        v->valid = boards->given - boards->invalid - boards->duplicates;
        v->invalid = ruled.outcome == FAULTY_BOARDS ? boards->invalid : 0;
        v->duplicates = ruled.outcome == FAULTY_BOARDS ? boards->duplicates : 0;
        v->given = v->valid + v->invalid + v->duplicates;
        v->missing = expected > v->valid ? expected - v->valid : 0;
    }
    /* Where a number is the answer, a line with a number was not skipped, but judged. */
    if (g->asked.expect == NQ_EXPECT_COUNT || !boards->given)
        g->report.skipped.count = 0;
    nqi_summarize(v, g->asked, ruled, &g->evidence, g->summary);
}

/* Each stage ends in a function that returns the next stage. This one judges, unless the judge
 * needs a count first. A verdict with missing boards then needs a listing, for its examples. */
static stage judge(nq_grading *g)
{
    evidence *e = &g->evidence;
    e->n_to_count = 0;
    ruling ruled = nqi_judge(e, g->asked);
    /* A line such as "... 252 more items" explains a failure better than the missing boards do. */
    if (ruled.outcome != RIGHT && g->report.cut_line && !e->notes.wants_count)
        ruled = (ruling){NO_VERDICT, g->report.cut_line, .error = NQ_UNREADABLE, CUT_SHORT};
    const bool has_verdict = ruled.outcome != NO_VERDICT;
    const uint64_t expected = has_verdict ? nqi_right_count(e, g->asked) : 0;
    if (has_verdict && ruled.outcome != RIGHT)
        g->verdict.suggestion = nqi_suggest(e, g->asked);
    if (e->n_to_count) {
        const nq_count_options options = {.size = sizeof options};
        g->error = nq_count_start(&(nq_problem){.n = e->n_to_count}, &options, &g->count);
        return COUNTING;
    }
    if (has_verdict)
        fill_verdict(g, ruled, expected);
    else
        g->error = nqi_refuse_line(&g->report.refused, ruled.error, ruled.line, ruled.cause);
    if (g->error || !g->verdict.missing || g->asked.expect != NQ_EXPECT_ALL)
        return FINISHED;
    const nq_list_options options = {sizeof options, .unique = g->asked.unique};
    g->error = nq_list_start(&(nq_problem){.n = g->asked.n}, &options, &g->list);
    return LISTING;
}

/* If nothing has the shape of a board, the whole text is read as notes (rule 4 of
 * docs/notations.md). The first line that the reader took for a board then counts as strange.
 *
 * Where a count is wanted, the whole text is also read as notes if no valid board was read, or if
 * the reader refused a line. Text that only looks like boards may be a table of counts. */
static stage begin_notes(nq_grading *g)
{
    notes *found = &g->evidence.notes;
    const board_tally *boards = g->evidence.boards;
    const bool has_boards = found->wants_count ? boards->solutions : boards->has_square_board;
    const bool may_be_table = found->wants_count && !g->report.is_not_text;
    if (g->error ? may_be_table : !has_boards) {
        found->first_strange_line = found->wants_count ? 0 : boards->first_line;
        nqi_forget_boards(g->reader);
        g->error = NQ_OK;
    }
    g->evidence.has_lone_drawing = g->report.has_lone_drawing;
    nqi_begin_leftovers(g->reader, &found->text);
    return READING_NOTES;
}

/* Adds a board that was too small for the reader, and so showed only among the notes. That is the
 * board for n = 1, such as "Q", or the invalid board without rows, "[[]]". */
static stage end_notes(nq_grading *g)
{
    const written_board one_cell = {g->evidence.notes.one_cell_line, .rows = 1, .n = 1,
                                    .solves = true};
    const written_board empty = {g->evidence.notes.text.empty_board_line, .n = g->asked.n};
    if (empty.line || one_cell.line)
        nqi_tally_board(g->evidence.boards, empty.line ? &empty : &one_cell);
    return judge(g);
}

static stage end_count(nq_grading *g)
{
    g->evidence.totals[smaller(g->evidence.n_to_count, MAX_COUNTED_N)] = nq_count_read(g->count);
    nq_count_free(g->count);
    g->count = NULL;
    return judge(g);
}

/* Looks through the next page of true solutions for boards that the output lacks. */
static stage list_missing_boards(nq_grading *g, nq_workspace *workspace, uint64_t work)
{
    nq_page page = {(uint16_t[PAGE_BOARDS * MAX_LISTED_N]){0}, PAGE_BOARDS, 0};
    nq_status status = nq_list_step(g->list, workspace, work, &page);
    for (size_t i = 0; i < smaller(page.count, PAGE_BOARDS); i++)
        nqi_tally_if_missing(g->evidence.boards, &page.columns[i * g->asked.n]);
    size_t wanted = smaller(NQ_MAX_EXAMPLES, g->verdict.missing);
    return status == NQ_DONE || g->evidence.boards->missing >= wanted ? FINISHED : LISTING;
}

nq_status nq_grading_step(nq_grading *g, nq_workspace *workspace, uint64_t work, nq_error *error)
{
    if (!g || !workspace || !error)
        return NQ_MISUSED;
    const stage now = g->error ? FINISHED : g->stage;
    if (now == READING_BOARDS && nqi_reader_step(g->reader, work, &g->error) == NQ_DONE)
        g->stage = begin_notes(g);
    if (now == READING_NOTES && nqi_notes_step(&g->evidence.notes, work) == NQ_DONE)
        g->stage = end_notes(g);
    if (now == COUNTING && nq_count_step(g->count, workspace, work) == NQ_DONE)
        g->stage = end_count(g);
    if (now == LISTING)
        g->stage = list_missing_boards(g, workspace, work);
    *error = g->error;
    return g->error || g->stage == FINISHED ? NQ_DONE : NQ_PAUSED;
}

nq_error nq_grading_new(nq_input *input, const nq_grade_options *options, nq_grading **grading)
{
    if (!input || !HAS_ALL_MEMBERS(options) || !grading || input->n < 1 ||
        input->n > nq_grading_max_n(options->expect))
        return NQ_BAD_ARGUMENT;
    nq_grading *g = calloc(1, sizeof *g + nqi_tally_bytes(input, options->expect));
    if (!g)
        return NQ_NO_MEMORY;
    g->report.refused.input = input;
    g->asked = (nq_question){input->n, options->expect,
                             options->unique && options->expect != NQ_EXPECT_ONE};
    g->evidence.notes.exited_cleanly = options->source == NQ_SOURCE_CLEAN_EXIT;
    g->evidence.no_board_cause = nqi_no_board_cause(input);
    g->evidence.notes.wants_count = options->expect == NQ_EXPECT_COUNT;
    g->evidence.boards = nqi_tally_at(g + 1, input, g->asked);
    const board_consumer consumer = {false, nqi_tally_board, nqi_reset_tally, g->evidence.boards};
    const nq_error error = nqi_reader_new(&g->report, consumer, &g->reader);
    if (error)
        free(g);
    else
        *grading = g;
    return error;
}

const nq_verdict *nq_grading_verdict(const nq_grading *g)
{
    return g && g->stage == FINISHED && !g->error ? &g->verdict : NULL;
}

const nq_example *nq_grading_example(const nq_grading *g, nq_fault fault, size_t index)
{
    if (!nq_grading_verdict(g) || fault > NQ_MISSING || index >= NQ_MAX_EXAMPLES)
        return NULL;
    const size_t counts[] = {g->verdict.invalid, g->verdict.duplicates,
                             g->evidence.boards->missing};
    return index < counts[fault] ? &g->evidence.boards->examples[fault][index] : NULL;
}

size_t nq_grading_refused_line(const nq_grading *g)
{
    return g ? g->report.refused.line : 0;
}

void nq_grading_free(nq_grading *g)
{
    if (!g)
        return;
    free(g->reader);
    nq_count_free(g->count);
    nq_list_free(g->list);
    free(g);
}

size_t nq_grading_memory(const nq_input *input, const nq_grade_options *options)
{
    return sizeof(nq_grading) + nqi_reader_bytes(input) + nqi_tally_bytes(input, options->expect) +
           larger(nq_count_memory(&(nq_problem){.n = MAX_COUNTED_N}, 1),
                  nq_list_memory(&(nq_problem){.n = MAX_LISTED_N}));
}
