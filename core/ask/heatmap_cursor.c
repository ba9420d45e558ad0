/* Writes and reads a heat map's cursor. It holds what is known of each free square, and then the
 * state of the current phase: the walk or the list of the first phase, or the search of the second.
 * heatmap.c explains the phases, and docs/formats.md lists the fields that save_search does not
 * write. */
#include "ask/heatmap.h"

/* A cursor uses so many bits for the width of the squares' numbers, and for a square's index. */
enum { WIDTH_BITS = 7, SQUARE_BITS = 14 };

_Static_assert(1 << SQUARE_BITS > NQ_MAX_HEATMAP_N * NQ_MAX_HEATMAP_N, "an index must fit");

/* A square takes at most two flags and a 64-bit number, and a character holds six bits. The state
 * of a list or of a search follows, which takes at most NQ_CURSOR_SIZE characters, and 100
 * characters are ample for the other fields. */
size_t nq_heatmap_cursor_size(unsigned n)
{
    return (size_t)n * n * (2 + 64) / 6 + NQ_CURSOR_SIZE + 100;
}

static uint64_t fingerprint_of(const nq_heatmap *h)
{
    return scramble(h->g->fingerprint ^ scramble(h->cap));
}

/* Returns whether the cursor stores the square's number. In the second phase, an undecided square's
 * number is left out, because having it would spare the resumed map only a little work. */
static bool has_number(const nq_heatmap *h, const heat *at)
{
    return at->least < h->cap && (at->exact || h->boards_to_list);
}

/* All numbers are stored with the same width in bits, which is that of the largest. */
static void save_squares(const nq_heatmap *h, cursor_fields *fields)
{
    const unsigned squares = h->g->n * h->g->n;
    unsigned width = 0;
    for (const heat *at = h->squares; at < h->squares + squares; at++)
        while (has_number(h, at) && width < 64 && at->least >> width)
            width++;
    nqi_cursor_put(fields, width, WIDTH_BITS);
    for (unsigned square = 0; square < squares; square++) {
        const heat *at = &h->squares[square];
        if (!is_free(h, square))
            continue;
        const bool is_at_cap = at->least >= h->cap;
        nqi_cursor_put(fields, is_at_cap, 1);
        if (!is_at_cap)
            nqi_cursor_put(fields, at->exact, 1);
        if (has_number(h, at))
            nqi_cursor_put(fields, at->least, width);
    }
}

/* Reads what save_squares wrote. Returns false if it is invalid. */
static bool load_squares(nq_heatmap *h, cursor_fields *fields)
{
    unsigned width = (unsigned)nqi_cursor_get(fields, WIDTH_BITS);
    if (width > 64)
        return false;
    for (unsigned square = 0; square < h->g->n * h->g->n; square++) {
        heat *at = &h->squares[square];
        if (!is_free(h, square))
            continue;
        const bool is_at_cap = nqi_cursor_get(fields, 1);
        at->least = is_at_cap ? h->cap : 0;
        at->exact = !is_at_cap && nqi_cursor_get(fields, 1);
        if (has_number(h, at))
            at->least = nqi_cursor_get(fields, width);
    }
    return true;
}

/* Writes the state of the second phase. A shuffled search cannot be saved, so load_search begins
 * its square again, without a shuffle. The next cursor can then save that search, so a square's
 * work is lost at most once in a round. */
static void save_search(const nq_heatmap *h, cursor_fields *fields)
{
    bool is_saved = h->searching && !h->is_shuffled;
    const heat *at = &h->squares[is_saved ? h->square : 0];
    nqi_cursor_put(fields, h->square, SQUARE_BITS);
    nqi_cursor_put(fields, h->needs_another_round, 1);
    nqi_cursor_put(fields, h->patience, 64);
    nqi_cursor_put(fields, h->searching, 1);
    nqi_cursor_put(fields, is_saved, 1);
    if (is_saved) {
        nqi_cursor_put(fields, h->waited, 64);
        nqi_cursor_put(fields, at->search == h->searches ? at->tally : 0, 64);
        nqi_search_save(h->search, CURSOR_HEATMAP, fields);
    }
}

/* Reads what save_search wrote. Returns false if it is invalid. */
static bool load_search(nq_heatmap *h, cursor_fields *fields)
{
    h->square = (unsigned)nqi_cursor_get(fields, SQUARE_BITS);
    h->needs_another_round = nqi_cursor_get(fields, 1);
    h->patience = nqi_cursor_get(fields, 64);
    const bool is_searching = nqi_cursor_get(fields, 1);
    const bool is_saved = nqi_cursor_get(fields, 1);
    const unsigned squares = h->g->n * h->g->n;
    const bool is_square_valid = is_searching ? h->square < squares : h->square <= squares;
    if (!h->patience || !is_square_valid || (is_saved && !is_searching))
        return false;
    if (is_searching)
        nqi_heatmap_begin_square(h, /* is_shuffled */ false);
    if (!is_saved)
        return true;
    h->waited = nqi_cursor_get(fields, 64);
    uint64_t tally = nqi_cursor_get(fields, 64);
    h->squares[h->square] = (heat){.least = tally, .search = h->searches, .tally = tally};
    return nqi_search_load(h->search, CURSOR_HEATMAP, fields);
}

void nq_heatmap_cursor(const nq_heatmap *h, char *cursor)
{
    if (!h || !cursor)
        return;
    cursor_fields fields;
    nqi_cursor_begin(&fields, CURSOR_HEATMAP, cursor);
    nqi_cursor_put(&fields, h->boards_to_list, 64);
    save_squares(h, &fields);
    if (!h->boards_to_list) {
        save_search(h, &fields);
    } else if (h->shared) {
        nqi_ordered_save(&h->walk, &fields);
    } else {
        char inner[NQ_CURSOR_SIZE];
        nq_list_cursor(h->list, inner);
        nqi_cursor_put_cursor(&fields, inner);
    }
    nqi_cursor_seal(&fields, fingerprint_of(h));
}

nq_error nqi_heatmap_load(nq_heatmap *h, const nq_problem *problem, const char *cursor)
{
    cursor_fields fields;
    if (!nqi_cursor_open(&fields, CURSOR_HEATMAP, fingerprint_of(h), cursor))
        return NQ_BAD_CURSOR;
    h->boards_to_list = nqi_cursor_get(&fields, 64);
    bool is_valid = load_squares(h, &fields);
    if (!h->boards_to_list) {
        is_valid = is_valid && load_search(h, &fields);
    } else if (h->shared) {
        is_valid = is_valid && nqi_ordered_load(&h->walk, &fields);
    } else {
        char inner[NQ_CURSOR_SIZE];
        nqi_cursor_get_cursor(&fields, inner);
        const nq_list_options options = {sizeof options, .cursor = inner};
        nq_error error = nq_list_start(problem, &options, &h->list);
        if (error)
            return error;
    }
    return is_valid && nqi_cursor_ended(&fields) ? NQ_OK : NQ_BAD_CURSOR;
}
