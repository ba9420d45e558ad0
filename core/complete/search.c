/* Searches a position, which is a problem with given queens or blocked squares, with whichever of
 * two searches suits it.
 *
 * How it works: the restarting search (restarting.h) is the quicker where many squares are free,
 * and the tight search (tight.h) where few are. It is hard to tell beforehand which will win, so
 * the two take turns. The first to reach a board, or to prove that there is none, carries on alone
 * and gives all the boards. Turns are measured in work (see board/effort.h) and not in time, so the
 * same search wins on every machine.
 *
 * The restarting search has the first turn, because it costs little to set up. It runs alone on an
 * empty board, and on a position that is too large for the tight search's tables.
 *
 * Until a board turns up, a quarter of the work goes to matrix scaling (scaling.h), which tries to
 * prove that not even fractions of queens can fill the position. */
#include "complete/search.h"

#include <string.h>

#include "complete/prune.h"
#include "complete/restarting.h"
#include "complete/scaling.h"
#include "complete/tight.h"

enum {
    /* A cursor stores the mode, and the work that is left in the turn, in so many bits. */
    MODE_BITS = 3,
    TURN_BITS = 24,
    /* The search that is likelier to win gets long turns, and the other gets short turns. */
    SHORT_TURN = 1 << 16,
    LONG_TURN = 1 << 19,
    /* Up to this many free squares for each open row, the tight search is the likelier to win. */
    SPARSE_SQUARES_PER_ROW = 14,
    /* Scaling starts only after this much searching, so that easy positions do not pay for it. */
    WORK_BEFORE_SCALING = 100000,
    SEARCH_TO_SCALING_RATIO = 3, /* The ratio is 3 : 1, so scaling gets a quarter of the work. */
    SETUP_WORK_PER_SQUARE = 30,  /* The tight search's tables cost this much for each square. */
};

/* The mode says which search runs. Cursors store these numbers. */
typedef enum {
    FIRST_TURN, /* The restarting search runs, and the tight search is not set up yet. */
    RESTARTING_TURN,
    TIGHT_TURN,
    RESTARTING_ALONE,
    TIGHT_ALONE,
    NO_BOARD /* Neither search runs, because the position is proved to have no board. */
} search_mode;

struct position_search {
    const grid *g;
    uint64_t seed;
    search_mode mode;
    uint64_t turn_left;                 /* This much work remains in the current turn. */
    bool may_scale;                     /* Scaling may still prove that there is no board. */
    uint64_t search_work, scaling_work; /* This much has been spent on each. */
    scaling scaling;
    restarting_search restarting;
    tight_search tight;
    uint16_t columns[NQ_MAX_N]; /* The tight search's boards are written out here. */
    /* Scaling's factors are at the start, and the tight search's tables lie after them. */
    alignas(max_align_t) unsigned char memory[];
};

size_t nqi_search_bytes(unsigned n, unsigned most_open_rows)
{
    return sizeof(position_search) + nqi_scaling_bytes(n) + nqi_layout_bytes(most_open_rows);
}

/* Sets the tight search up. Returns false if the position is too large for the tight search. */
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
    /* With r open rows, the restarting search needs about 6 * r * r work to place every queen once.
     * The first turn has at least four times that, to allow for some backtracking. */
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
    /* A trial checks that the first board has many others close behind it: see restarting.c. */
    const bool needs_trial = g->empty && aim == AIM_PAGES;
    if (s->mode != NO_BOARD)
        nqi_restarting_begin(&s->restarting, g, needs_trial, seed);
}

static bool takes_turns(const position_search *s)
{
    return s->mode == FIRST_TURN || s->mode == RESTARTING_TURN || s->mode == TIGHT_TURN;
}

static bool is_tight(const position_search *s)
{
    return s->mode == TIGHT_TURN || s->mode == TIGHT_ALONE;
}

/* Gives the turn to the other search. The first time, it sets the tight search up. */
static void change_turn(position_search *s, effort *e)
{
    const layout *tables = &s->tight.layout;
    if (s->mode == FIRST_TURN) {
        if (!begin_tight(s)) {
            s->mode = RESTARTING_ALONE;
            return;
        }
        e->spent += (uint64_t)SETUP_WORK_PER_SQUARE * tables->square_count;
    }
    const bool is_sparse = tables->square_count <= SPARSE_SQUARES_PER_ROW * tables->open_rows;
    const search_mode favourite = is_sparse ? TIGHT_TURN : RESTARTING_TURN;
    s->mode = s->mode == TIGHT_TURN ? RESTARTING_TURN : TIGHT_TURN;
    s->turn_left = s->mode == favourite ? LONG_TURN : SHORT_TURN;
}

/* Runs as many iterations of scaling as its share of the work allows. Scaling only ever ends a
 * search that has no board, so it cannot change the order of boards. */
static void scale_if_due(position_search *s, effort *e)
{
    if (!s->may_scale || s->search_work < WORK_BEFORE_SCALING)
        return;
    if (s->scaling_work == 0)
        nqi_scaling_begin(&s->scaling, s->g, s->memory);
    s->scaling_work++; /* This records that scaling has begun, even if no iteration is due yet. */
    const uint64_t cost = s->scaling.work_per_iteration;
    while (s->may_scale && (s->scaling_work + cost) * SEARCH_TO_SCALING_RATIO <= s->search_work) {
        scaling_result result = nqi_scaling_iterate(&s->scaling);
        s->scaling_work += cost;
        e->spent += cost;
        s->may_scale = result == SCALING_GOES_ON;
        if (result == SCALING_REFUTES)
            s->mode = NO_BOARD;
    }
}

nq_status nqi_search_next(position_search *s, const nq_kernel *kernel, effort *e)
{
    while (s->mode != NO_BOARD) {
        /* Search until the caller's effort or the turn is used up. Stop after WORK_BEFORE_SCALING
         * at the latest, so that scaling gets its chance at regular intervals. */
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

/* The next two functions tell whether a search is under way, even if it does not have the turn. A
 * cursor holds the fields of each such search. */
static bool has_restarting(const position_search *s)
{
    return takes_turns(s) || s->mode == RESTARTING_ALONE;
}

static bool has_tight(const position_search *s)
{
    return is_tight(s) || s->mode == RESTARTING_TURN;
}

/* A cursor of the kind CURSOR_RESTARTING stores no mode. Every other kind does, and makes room for
 * its further fields by storing the restarting search's choices packed. */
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
