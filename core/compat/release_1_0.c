/* The functions of release 1.0.0 that newer ones cover, as wrappers of those. */
#include <stdio.h>
#include <stdlib.h>

#include "board/bits.h"
#include "board/clashes.h"
#include "board/wide.h"
#include "read/reading.h"
#include "read/written.h"

nq_error nq_count_new(const nq_problem *problem, nq_shard shard, size_t takers, const char *cursor,
                      nq_count **count)
{
    const nq_count_options options = {sizeof options, NQ_COUNT_HALVES, shard, takers, cursor};
    nq_count *made;
    nq_error error =
        shard.parts && takers && count ? nq_count_start(problem, &options, &made) : NQ_BAD_ARGUMENT;
    if (error)
        return error;
    if (nq_count_method_of(made) != NQ_COUNT_HALVES) { /* Its peers would misread its spans. */
        nq_count_free(made);
        return NQ_BAD_CURSOR;
    }
    *count = made;
    return NQ_OK;
}

static nq_tally narrow_tally(nq_wide_tally tally)
{
    return (nq_tally){narrowed_or_refused(tally.boards), tally.turns};
}

nq_tally nq_count_run(const nq_count *count, nq_workspace *workspace, nq_span span)
{
    nq_wide_tally tally;
    return nq_count_run_wide(count, workspace, span, &tally) ? narrow_tally(tally)
                                                             : (nq_tally){.boards = NQ_REFUSED};
}

nq_error nq_count_settle(nq_count *count, nq_span span, nq_tally tally)
{
    const nq_wide_tally wide = {widened(tally.boards), tally.turns};
    return tally.boards == NQ_REFUSED ? NQ_BAD_ARGUMENT : nq_count_settle_wide(count, span, &wide);
}

nq_tally nq_count_tally(const nq_count *count)
{
    return narrow_tally(nq_count_wide_tally(count));
}

/* Rounding up takes care of n = 1. */
uint64_t nq_tally_classes(nq_tally whole)
{
    return (whole.boards + whole.turns + 7) / 8;
}

static nq_square narrowed(nq_queen queen)
{
    return (nq_square){(uint16_t)queen.row, (uint16_t)queen.col};
}

uint64_t nq_conflicts(const nq_square *queens, size_t count, nq_conflict *conflicts,
                      size_t capacity)
{
    if ((count && !queens) || (capacity && !conflicts) || count > (size_t)NQ_MAX_N * NQ_MAX_N)
        return NQ_REFUSED;
    capacity = smaller(capacity, count * count);
    nq_queen *wide = calloc(1, count * sizeof *wide + (capacity + 1) * sizeof(nq_clash));
    if (!wide)
        return NQ_REFUSED;
    for (size_t i = 0; i < count; i++)
        wide[i] = (nq_queen){queens[i].row, queens[i].col};
    nq_clash *found = (nq_clash *)&wide[count];
    uint64_t pairs = 0;
    nq_error error = nqi_clashes_in_order(NQ_MAX_N, wide, count, found, capacity, &pairs);
    for (size_t i = 0; i < smaller(pairs, capacity); i++)
        conflicts[i] = (nq_conflict){narrowed(found[i].a), narrowed(found[i].b), found[i].line};
    free(wide);
    return error ? NQ_REFUSED : pairs;
}

typedef struct {
    nq_reading reading;
    nq_input *input;
    nq_reading *board; /* These two, */
    nq_position *position;
    nq_grading *grading; /* or these three. */
    nq_workspace *workspace;
    nq_grade *grade;
} wrapper;

/* A caller from then may index a table by the notation. */
static void name_an_old_notation(nq_input *input)
{
    if (input->notation == NQ_NOTATION_AUTO)
        input->notation = NQ_NOTATION_COLUMNS;
    if (input->notation > NQ_NOTATION_SQUARES)
        input->notation =
            input->notation == NQ_NOTATION_FEN ? NQ_NOTATION_GRID : NQ_NOTATION_SQUARES;
}

static nq_error fill_position(wrapper *w)
{
    size_t count = 0;
    uint64_t pairs;
    nq_queen *queens = nq_reading_queens(w->board, &count);
    if (w->input->n > NQ_MAX_N)
        return nqi_refuse(&(refusal){w->input, 0}, NQ_UNREADABLE, 0,
                          "the board has size %u; the most is %d", w->input->n, NQ_MAX_N);
    nq_error error = nq_find_clashes(w->input->n, queens, &count, NULL, 0, &pairs);
    w->position->count = error ? 0 : smaller(count, NQ_MAX_QUEENS);
    for (size_t i = 0; i < w->position->count; i++)
        w->position->queens[i] = narrowed(queens[i]);
    return error;
}

static nq_error fill_grade(wrapper *w)
{
    const nq_verdict *v = nq_grading_verdict(w->grading);
    nq_grade *grade = w->grade;
    if (!v->correct && v->given == v->valid && !v->missing) /* The counts alone would pass it. */
        return nqi_refuse(&(refusal){w->input, 0}, NQ_UNREADABLE, 0, "%s", v->summary);
    *grade = (nq_grade){v->expected,
                        v->given,
                        v->valid,
                        v->invalid,
                        v->duplicates,
                        v->missing,
                        .in_order = v->in_order};
    const nq_example *e;
    for (size_t i = 0; (e = nq_grading_example(w->grading, NQ_INVALID, i)); i++) {
        grade->invalid_examples[i].index = e->index;
        grade->invalid_examples[i].queen_count = e->queen_count;
        (void)snprintf(grade->invalid_examples[i].reason, NQ_MESSAGE_SIZE, "%s", e->reason);
        for (size_t q = 0; q < e->queen_count; q++)
            grade->invalid_examples[i].queens[q] = narrowed(e->queens[q]);
    }
    for (size_t i = 0; (e = nq_grading_example(w->grading, NQ_DUPLICATE, i)); i++) {
        grade->duplicate_examples[i].index = e->index;
        grade->duplicate_examples[i].same_as = e->same_as;
    }
    for (size_t i = 0; (e = nq_grading_example(w->grading, NQ_MISSING, i)); i++)
        for (size_t row = 0; row < e->queen_count; row++)
            grade->missing_examples[i][row] = (uint16_t)e->queens[row].col;
    return NQ_OK;
}

static nq_status step(nq_reading *self, uint64_t work, nq_error *error)
{
    wrapper *w = (wrapper *)self;
    nq_status status = w->board ? nq_reading_step(w->board, work, error)
                                : nq_grading_step(w->grading, w->workspace, work, error);
    if (status == NQ_DONE && !*error)
        *error = w->board ? fill_position(w) : fill_grade(w);
    if (status == NQ_DONE)
        name_an_old_notation(w->input);
    return status;
}

static void release(nq_reading *self)
{
    wrapper *w = (wrapper *)self;
    nq_reading_free(w->board);
    nq_grading_free(w->grading);
    nq_workspace_free(w->workspace);
}

/* Takes over what `parts` holds, even when it fails. */
static nq_error wrap(wrapper parts, nq_error error, nq_reading **reading)
{
    wrapper *w = error ? NULL : malloc(sizeof *w);
    if (!w) {
        release(&parts.reading);
        return error ? error : NQ_NO_MEMORY;
    }
    *w = parts;
    w->reading = (nq_reading){step, release};
    *reading = &w->reading;
    return NQ_OK;
}

nq_error nq_read_position(nq_input *input, nq_position *position, nq_reading **reading)
{
    if (!input || !position || !reading || input->n > NQ_MAX_N)
        return NQ_BAD_ARGUMENT;
    position->count = 0;
    wrapper parts = {.input = input, .position = position};
    nq_error error = nq_read_board(input, &parts.board);
    return wrap(parts, error, reading);
}

/* The caller's workspace was only lent for this call, so the steps need another. */
nq_error nq_read_and_grade(nq_input *input, bool unique, nq_workspace *workspace, nq_grade *grade,
                           nq_reading **reading)
{
    if (!input || !workspace || !grade || !reading || input->n > NQ_MAX_GRADE_N)
        return NQ_BAD_ARGUMENT;
    const nq_grade_options options = {sizeof options, NQ_EXPECT_ALL, unique, NQ_SOURCE_PASTED};
    wrapper parts = {
        .input = input, .workspace = nq_workspace_new(nq_kernel_at(0)), .grade = grade};
    nq_error error =
        parts.workspace ? nq_grading_new(input, &options, &parts.grading) : NQ_NO_MEMORY;
    return wrap(parts, error, reading);
}
