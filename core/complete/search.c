/* Searches a position with whichever of two searches suits it.
 *
 * How it works: the restarting search is the quicker where many squares are free, and the tight
 * search where few are. It is hard to tell beforehand which will win, so the two take turns. The
 * first to reach a board, or the end, carries on alone and gives all the boards. Turns are measured
 * in work and not in time, so the same search wins on every machine.
 *
 * The restarting search has the first turn, because it costs little to set up. It runs alone on an
 * empty board, and on a position that is too large for the tight search's tables.
 *
 * Until a board turns up, a quarter of the work goes to scaling, which tries to prove that there is
 * no board. */
#include "complete/search.h"

#include <string.h>

#include "complete/prune.h"
#include "complete/restarting.h"
#include "complete/scaling.h"
#include "complete/tight.h"

enum {
    MODE_BITS = 3,
    TURN_BITS = 24,
    SHORT_TURN = 1 << 16,
    LONG_TURN = 1 << 19,
    /* Up to this many free squares for each open row, the tight search gets the long turns. */
    SPARSE_SQUARES_PER_ROW = 14,
    WORK_BEFORE_SCALING = 100000,
    WORK_PER_SCALING_WORK = 3,
    WORK_PER_LAID_SQUARE = 30,
};

/* The mode says which search runs. Cursors store these numbers. */
typedef enum {
    FIRST_TURN, /* The restarting search runs, and the tight search is not set up yet. */
    RESTARTING_TURN,
    TIGHT_TURN,
    RESTARTING_ALONE,
    TIGHT_ALONE,
    NO_BOARD
} search_mode;

struct position_search {
    const grid *g;
    uint64_t seed;
    search_mode mode;
    uint64_t turn_left; /* This much work remains in the current turn. */
    bool may_scale;
    uint64_t search_work, scaling_work; /* This much has been spent on each. */
    scaling scaling;
    restarting_search restarting;
    tight_search tight;
    uint16_t columns[NQ_MAX_N]; /* The tight search's boards are written out here. */
    /* This holds scaling's factors, and then the tight search's tables. */
    alignas(max_align_t) unsigned char memory[];
};

size_t nqi_search_bytes(unsigned n, unsigned most_open_rows)
{
    return sizeof(position_search) + nqi_scaling_bytes(n) + nqi_layout_bytes(most_open_rows);
}

/* Returns false if the position is too large for the tight search. */
static bool begin_tight(position_search *s)
{
    memcpy(s->columns, s->g->given, s->g->n * sizeof *s->columns);
    return nqi_tight_begin(&s->tight, s->g, &s->memory[nqi_scaling_bytes(s->g->n)], s->seed);
}

void nqi_search_begin(position_search *s, const grid *g, search_aim aim, uint64_t seed)
{
    s->g = g;
    s->seed = seed;
    s->may_scale = !g->empty;
    s->search_work = s->scaling_work = 0;
    /* The first turn is long enough to place every queen, with some backtracking. */
    s->turn_left =
        smaller(UINT64_C(24) * (g->open_rows + 1) * (g->open_rows + 20), bits_below(TURN_BITS));
    if (nqi_is_hopeless(g))
        s->mode = NO_BOARD;
    else if (g->empty || g->open_rows > MAX_OPEN_ROWS)
        s->mode = RESTARTING_ALONE;
    else if (aim == AIM_ALL)
        s->mode = begin_tight(s) ? TIGHT_ALONE : RESTARTING_ALONE;
    else
        s->mode = FIRST_TURN;
    if (s->mode != NO_BOARD)
        nqi_restarting_begin(&s->restarting, g, g->empty && aim == AIM_PAGES, seed);
}

static bool takes_turns(const position_search *s)
{
    return s->mode < RESTARTING_ALONE;
}

static bool is_tight(const position_search *s)
{
    return s->mode == TIGHT_TURN || s->mode == TIGHT_ALONE;
}

static void change_turn(position_search *s, effort *e)
{
    const layout *tables = &s->tight.layout;
    if (s->mode == FIRST_TURN) {
        if (!begin_tight(s)) {
            s->mode = RESTARTING_ALONE;
            return;
        }
        e->spent += (uint64_t)WORK_PER_LAID_SQUARE * tables->square_count;
    }
    const bool is_sparse = tables->square_count <= SPARSE_SQUARES_PER_ROW * tables->open_rows;
    const search_mode favourite = is_sparse ? TIGHT_TURN : RESTARTING_TURN;
    s->mode = s->mode == TIGHT_TURN ? RESTARTING_TURN : TIGHT_TURN;
    s->turn_left = s->mode == favourite ? LONG_TURN : SHORT_TURN;
}

/* Makes as many passes of scaling as its share of the work allows. Scaling only ever ends a search
 * that has no board, so it cannot change the order of boards. */
static void scale_if_due(position_search *s, effort *e)
{
    if (!s->may_scale || s->search_work < WORK_BEFORE_SCALING)
        return;
    if (s->scaling_work == 0)
        nqi_scaling_begin(&s->scaling, s->g, s->memory);
    s->scaling_work++; /* From here on it is not 0, even if no pass is due yet. */
    const uint64_t price = s->scaling.work_per_pass;
    while (s->may_scale && (s->scaling_work + price) * WORK_PER_SCALING_WORK <= s->search_work) {
        scaling_result result = nqi_scaling_pass(&s->scaling);
        s->scaling_work += price;
        e->spent += price;
        s->may_scale = result == SCALING_GOES_ON;
        if (result == SCALING_REFUTES)
            s->mode = NO_BOARD;
    }
}

nq_status nqi_search_next(position_search *s, const nq_kernel *kernel, effort *e)
{
    while (s->mode != NO_BOARD) {
        /* A slice ends with the caller's effort, with the turn, or when scaling may be due. */
        effort slice = {smaller(has_effort(e) ? e->limit - e->spent : 0, WORK_BEFORE_SCALING), 0};
        if (takes_turns(s))
            slice.limit = smaller(slice.limit, s->turn_left);
        nq_status status = is_tight(s) ? nqi_tight_next(&s->tight, kernel, &slice)
                                       : nqi_restarting_next(&s->restarting, &slice);
        e->spent += slice.spent;
        if (status != NQ_PAUSED) {
            s->mode = is_tight(s) ? TIGHT_ALONE : RESTARTING_ALONE;
            s->may_scale = false;
            return status;
        }
        s->search_work += slice.spent;
        s->turn_left -= smaller(slice.spent, s->turn_left);
        if (takes_turns(s) && s->turn_left == 0)
            change_turn(s, e);
        scale_if_due(s, e);
        if (!has_effort(e) && s->mode != NO_BOARD)
            return NQ_PAUSED;
    }
    return NQ_DONE;
}

const uint16_t *nqi_search_take(position_search *s, const nq_kernel *kernel, effort *e)
{
    if (is_tight(s))
        nqi_tight_board(&s->tight, s->columns);
    nqi_search_pass(s, kernel, e);
    e->spent += s->g->n;
    return is_tight(s) ? s->columns : s->restarting.columns;
}

void nqi_search_pass(position_search *s, const nq_kernel *kernel, effort *e)
{
    if (is_tight(s))
        nqi_tight_pass(&s->tight, kernel, e);
    else
        nqi_restarting_pass(&s->restarting);
}

double nqi_search_progress(const position_search *s)
{
    return s->mode == TIGHT_ALONE ? nqi_tight_progress(&s->tight) : 0;
}

bool nqi_search_fits_restarting_cursor(const position_search *s)
{
    return s->mode == RESTARTING_ALONE;
}

/* A cursor holds the fields of each search that is under way, whether or not it has the turn. */
static bool has_restarting(const position_search *s)
{
    return takes_turns(s) || s->mode == RESTARTING_ALONE;
}

static bool has_tight(const position_search *s)
{
    return is_tight(s) || s->mode == RESTARTING_TURN;
}

void nqi_search_save(const position_search *s, cursor_kind kind, cursor_fields *fields)
{
    const bool has_mode = kind != CURSOR_RESTARTING;
    if (has_mode) {
        nqi_cursor_put(fields, s->mode, MODE_BITS);
        nqi_cursor_put(fields, takes_turns(s) ? s->turn_left : 0, TURN_BITS);
    }
    if (has_restarting(s))
        nqi_restarting_save(&s->restarting, has_mode, fields);
    if (has_tight(s))
        nqi_tight_save(&s->tight, fields);
}

bool nqi_search_load(position_search *s, cursor_kind kind, cursor_fields *fields)
{
    if (s->mode == NO_BOARD) { /* No board follows, wherever the cursor points. */
        fields->position = fields->end;
        return true;
    }
    const bool has_mode = kind != CURSOR_RESTARTING;
    const uint64_t mode = has_mode ? nqi_cursor_get(fields, MODE_BITS) : RESTARTING_ALONE;
    if (has_mode)
        s->turn_left = nqi_cursor_get(fields, TURN_BITS);
    if (mode > NO_BOARD || (s->g->empty && mode != RESTARTING_ALONE))
        return false;
    s->mode = (search_mode)mode;
    if (has_restarting(s) && !nqi_restarting_load(&s->restarting, has_mode, fields))
        return false;
    return !has_tight(s) || (begin_tight(s) && nqi_tight_load(&s->tight, fields));
}
