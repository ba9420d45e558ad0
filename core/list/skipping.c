/* Skips boards by symmetry and on several threads. skipping.h explains how it works. */
#include "list/skipping.h"

/* A shorter skip is not shared, because the subtrees counted past its end are wasted work. */
enum { MIN_SHARED_BOARDS = 50000 };

/* At these sizes there are about 2 * n! / 2.54^n boards. Counting them all takes as long as
 * skipping a few percent of them, and shortens any skip of more than a quarter of the list. The
 * estimate is rough, so the short cut is taken for a skip of more than an eighth. */
bool nqi_skip_needs_total(const ordered_walk *walk, uint64_t skip)
{
    const unsigned n = walk->board.n;
    const bool is_whole_list = walk->empty && !walk->unique && walk->depth == 0;
    double estimate = 2;
    for (unsigned i = 1; i <= n; i++)
        estimate *= i / 2.54;
    return is_whole_list && n >= MIN_SHORT_CUT_N && n <= MAX_SHORT_CUT_N &&
           (double)skip > estimate / 8;
}

/* Once the total is known, this moves the walk to the start, the middle or the end of the list. A
 * board in the first or the third quarter of the list is reached by skipping on from there. A board
 * in the second or the fourth quarter is reached by a detour to its mirror image, which lies in the
 * third or the first. */
static void choose_short_cut(skipper *s, ordered_walk *walk, uint64_t *skip, uint64_t total)
{
    const uint16_t n = (uint16_t)walk->board.n;
    const uint64_t half = total / 2;
    if (*skip >= total || !half) { /* The skip passes the whole list. */
        *skip -= smaller(*skip, total);
        nqi_ordered_seek(walk, (const uint16_t[]){(uint16_t)(n - 1)}, 1);
        return;
    }
    s->is_on_detour = *skip % half > half / 2;
    const uint64_t target = s->is_on_detour ? total - 1 - *skip : *skip;
    if (target >= half) {
        /* The first half of the list ends with the boards that start in column `middle`. If n is
         * odd, only half of those boards belong to it: the ones whose second queen is left of the
         * middle. */
        const uint16_t middle = (uint16_t)((n - 1) / 2);
        nqi_ordered_seek(walk, (const uint16_t[]){middle, middle}, n % 2 ? 2 : 1);
    } else {
        /* This passes no board. It marks the walk as begun, so that a list which resumes from a
         * cursor does not count the total again. */
        nqi_ordered_seek(walk, (const uint16_t[]){0, 0}, 2);
    }
    s->to_image = s->is_on_detour ? target % half : 0;
    *skip = s->is_on_detour ? 0 : target % half;
}

/* Steps the detour. When it finds the image, it puts the walk just before the wanted board. */
static void walk_to_image(skipper *s, ordered_walk *walk, nq_workspace *workspace, uint64_t work)
{
    const unsigned n = walk->board.n;
    uint16_t board[MAX_SMALL_N];
    nq_page page = {board, .capacity = 1, .count = 0};
    nq_status status = nqi_ordered_step(walk, workspace, work, &s->to_image, &page);
    s->is_on_detour = !page.count && status != NQ_DONE; /* Only a forged cursor comes to the end. */
    if (!page.count)
        return;
    /* The path just before a board ends at its last column that is not 0, less one. For example,
     * the path just before 1 3 0 2 is 1 3 0 1, and the path just before 2 4 1 3 0 is 2 4 1 2. */
    unsigned depth = 0;
    for (unsigned row = 0; row < n; row++) {
        board[row] = (uint16_t)(n - 1 - board[row]);
        if (board[row])
            depth = row + 1;
    }
    if (depth)
        board[depth - 1]--;
    nqi_ordered_seek(walk, board, depth);
}

/* Passes the counted subtrees that lie wholly within the skip. The subtree that holds the wanted
 * board is left to the walk, but only once no thread is still counting a later one. */
static void skip_subtrees(skipper *s, ordered_walk *walk, uint64_t *skip, nq_workspace *workspace,
                          uint64_t work)
{
    shared_walk *shared = s->shared;
    if (s->sharing == SHARING_NOT_BEGUN)
        nqi_shared_walk_begin(shared, walk);
    s->sharing = SHARING_UNDER_WAY;
    const subtree_slot *next = nqi_shared_walk_peek(shared);
    if (!next || next->boards <= *skip)
        nqi_shared_walk_work(shared, workspace, work);
    for (next = nqi_shared_walk_peek(shared); next && next->boards <= *skip;
         next = nqi_shared_walk_peek(shared)) {
        *skip -= next->boards;
        nqi_shared_walk_pass(shared, walk);
    }
    /* If a counted subtree is left, it holds the wanted board. If none is, the list may have
     * ended. */
    const bool is_over = next ? shared->in_progress == 0 : nqi_shared_walk_catch_up(shared, walk);
    if (is_over)
        s->sharing = SHARING_OVER;
}

bool nqi_skip_step(skipper *s, ordered_walk *walk, uint64_t *skip, nq_workspace *workspace,
                   uint64_t work)
{
    if (s->total) {
        if (nq_count_step(s->total, workspace, work) == NQ_DONE) {
            choose_short_cut(s, walk, skip, nq_count_read(s->total).boards);
            nq_count_free(s->total);
            s->total = NULL;
        }
        return true;
    }
    uint64_t *boards = s->is_on_detour ? &s->to_image : skip;
    if (s->sharing == SHARING_OVER && *boards == 0)
        s->sharing = SHARING_NOT_BEGUN; /* The caller may ask for another skip. */
    const bool should_begin =
        s->sharing == SHARING_NOT_BEGUN && s->shared && *boards >= MIN_SHARED_BOARDS;
    if (should_begin || s->sharing == SHARING_UNDER_WAY) {
        skip_subtrees(s, walk, boards, workspace, work);
        /* No cursor records that sharing is over. So the walk must move in this same step, or a
         * list that resumes after every step would count the same subtree for ever. */
        if (s->sharing != SHARING_OVER)
            return true;
    }
    if (!s->is_on_detour)
        return false;
    walk_to_image(s, walk, workspace, work);
    return true;
}
