#include "support/referee.h"

#include <stdlib.h>

enum { MOST_LINES = NQ_MAX_WIDE_N / 2 };

/* ---- Sets of lines ---- */

typedef struct {
    uint32_t even, odd;
} pair;

static unsigned size_of(uint32_t set)
{
    return (unsigned)__builtin_popcount(set);
}

static uint64_t choose(unsigned from, unsigned k)
{
    return k > from ? 0 : k ? choose(from - 1, k - 1) * from / k : 1;
}

static uint32_t rank_of(uint32_t set)
{
    uint32_t rank = 0;
    for (unsigned seen = 1; set; set &= set - 1)
        rank += choose((unsigned)__builtin_ctz(set), seen++);
    return rank;
}

static uint32_t reversed(uint32_t set, unsigned lines)
{
    uint32_t image = 0;
    for (unsigned i = 0; i < lines; i++)
        image = image << 1 | (set >> i & 1);
    return image;
}

static pair split(uint32_t lines)
{
    pair p = {0};
    for (unsigned i = 0; lines >> 2 * i; i++)
        p.even |= (lines >> 2 * i & 1) << i, p.odd |= (lines >> 2 * i >> 1 & 1) << i;
    return p;
}

/* ---- Weights and keys ---- */

static uint64_t name_of(uint32_t a, uint32_t b)
{
    return ((uint64_t)size_of(a) << 40) + ((uint64_t)a << 20) + b;
}

static unsigned weight_of(const referee *r, pair rows)
{
    unsigned n = r->n, images = n % 2 ? 2 : 4, equal = 0;
    uint32_t a = rows.even, b = reversed(rows.odd, n / 2), all = (1U << n / 2) - 1;
    const uint64_t names[] = {name_of(a, b),
                              n % 2 ? name_of(reversed(a, n / 2 + 1), rows.odd) : name_of(b, a),
                              name_of(all - a, all - b), name_of(all - b, all - a)};
    for (unsigned i = 0; r->is_symmetric && i < images; i++) {
        if (names[i] < names[0])
            return 0;
        equal += names[i] == names[0];
    }
    return r->is_symmetric ? images / equal : 1;
}

static uint64_t key_of_set(unsigned n, uint32_t set, unsigned lines)
{
    uint32_t other = (1U << lines) - 1 - set;
    const uint32_t images[] = {set, reversed(set, lines), other, reversed(other, lines)};
    uint64_t x = set;
    for (unsigned i = 0; i < (n % 2 ? 2 : 4); i++)
        x = images[i] < x ? images[i] : x;
    x += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

static uint64_t key_of(const referee *r, pair p)
{
    uint64_t even = key_of_set(r->n, p.even, (r->n + 1) / 2),
             odd = key_of_set(r->n, p.odd, r->n / 2);
    return !r->is_symmetric ? 0 : even > odd ? even : odd;
}

/* ---- The boards of one pair ---- */

typedef struct {
    const referee *r;
    unsigned rows[NQ_MAX_WIDE_N], row_count;
    bool light;
    uint32_t *darks; /* The dark half boards with each pair of columns. */
    uint64_t width, row_key, total;
    uint16_t ranks[1 << MOST_LINES];
} search;

static void add_half_board(search *s, uint32_t columns)
{
    pair dark = split(s->light ? columns ^ ((1U << s->r->n) - 1) : columns);
    uint32_t *darks = &s->darks[s->ranks[dark.even] * s->width + s->ranks[dark.odd]];
    if (!s->light) {
        ++*darks;
    } else if (*darks) {
        uint64_t key = key_of(s->r, dark);
        s->total += (uint64_t)*darks * ((key < s->row_key) + (key <= s->row_key));
    }
}

static void place(search *s, unsigned depth, uint32_t columns, uint64_t sums, uint64_t differences)
{
    if (depth == s->row_count) {
        add_half_board(s, columns);
        return;
    }
    unsigned n = s->r->n, row = s->rows[depth];
    uint32_t colour = (row + s->light) % 2 ? 0xaaaaaaaa : 0x55555555;
    for (uint32_t open =
             s->r->free[row] & colour & ~(columns | sums >> row | differences >> (n - row));
         open; open &= open - 1) {
        uint64_t queen = open & -open;
        place(s, depth + 1, columns | queen, sums | queen << row, differences | queen << (n - row));
    }
}

static uint64_t boards_of(const referee *r, pair rows)
{
    unsigned lines = (r->n + 1) / 2;
    search s = {r, .width = choose(r->n / 2, size_of(rows.odd)), .row_key = key_of(r, rows)};
    for (uint32_t set = 0; set < 1U << lines; set++)
        s.ranks[set] = (uint16_t)rank_of(set);
    if (!(s.darks = calloc(choose(lines, size_of(rows.even)) * s.width + 1, sizeof *s.darks)))
        abort();
    for (unsigned light = 0; light <= 1; light++) {
        s.light = light;
        s.row_count = 0;
        for (unsigned row = 0; row < r->n; row++)
            if (((row % 2 ? rows.odd : rows.even) >> row / 2 & 1) != light)
                s.rows[s.row_count++] = row;
        place(&s, 0, 0, 0, 0);
    }
    free(s.darks);
    return s.total;
}

/* ---- The boards that a half turn leaves unchanged ---- */

static bool is_attacked(const unsigned *columns, unsigned first, unsigned last, unsigned row)
{
    for (unsigned other = first; other <= last; other++)
        if (other != row && (columns[other] == columns[row] ||
                             abs((int)(columns[other] - columns[row])) == abs((int)(other - row))))
            return true;
    return false;
}

/* The rows from `done` to its image have their queens. */
static uint64_t turns_of(const referee *r, unsigned *columns, unsigned done)
{
    unsigned last = r->n - 1, row = done - 1;
    uint64_t turns = 0;
    if (!done) {
        for (row = 0; row <= last && columns[columns[row]] == last - row;)
            row++;
        return row > last ? 3 : 1;
    }
    for (unsigned col = 0; col <= last; col++) {
        columns[last - row] = last - col, columns[row] = col;
        if ((r->free[row] >> col & 1) && (2 * row != last || 2 * col == last) &&
            !is_attacked(columns, row, last - row, row))
            turns += turns_of(r, columns, row);
    }
    return turns;
}

/* ---- The order of tasks ---- */

static unsigned tile_side(const referee *r)
{
    static const unsigned sides[] = {14, 8, 4, 3, 1};
    unsigned side = sides[r->n < 18 ? 0 : r->n > 22 ? 4 : r->n - 18];
    return r->is_symmetric ? side : (side + 1) / 2;
}

static uint64_t tiles_along(const referee *r, unsigned lines, unsigned size)
{
    return (choose(lines, size) + tile_side(r) - 1) / tile_side(r);
}

static uint64_t tiles_across(const referee *r, unsigned size)
{
    return tiles_along(r, r->n / 2, size - r->n % 2);
}

/* Those whose even sets are smaller. */
static uint64_t tiles_before(const referee *r, unsigned size)
{
    uint64_t tiles = 0;
    for (unsigned s = 0; s < size; s++)
        if (!r->is_symmetric || r->n % 2 || 4 * s <= r->n)
            tiles += tiles_along(r, (r->n + 1) / 2, s) * tiles_across(r, s);
    return tiles;
}

uint64_t referee_tasks(const referee *r)
{
    return tiles_before(r, MOST_LINES + 1) + (r->is_symmetric && r->n >= 4 ? r->n * r->n : 0);
}

/* The x for which a * x is 1 modulo m; -1 if there is none. */
static int64_t inverse(int64_t a, int64_t m)
{
    if (m == 1 || a % m == 0)
        return m == 1 ? 0 : -1;
    int64_t x = inverse(m, a % m);
    return x < 0 ? -1 : (m + (1 - x * m) / (a % m)) % m;
}

static uint64_t stride_of(const referee *r)
{
    uint64_t tasks = referee_tasks(r), stride = tasks * 618034 / 1000000;
    while (inverse((int64_t)stride, (int64_t)tasks) < 0)
        stride++;
    return stride;
}

uint64_t referee_task_of(const referee *r, uint32_t dark_rows)
{
    pair rows = split(dark_rows);
    uint64_t tasks = referee_tasks(r),
             place = tiles_before(r, size_of(rows.even)) +
                     rank_of(rows.even) / tile_side(r) * tiles_across(r, size_of(rows.even)) +
                     rank_of(reversed(rows.odd, r->n / 2)) / tile_side(r);
    return place * (uint64_t)inverse((int64_t)stride_of(r), (int64_t)tasks) % tasks;
}

static bool is_in_tile(const referee *r, uint32_t set, unsigned size, uint64_t tile)
{
    return size_of(set) == size && rank_of(set) / tile_side(r) == tile;
}

nq_wide_tally referee_count(const referee *r, uint64_t task)
{
    const unsigned n = r->n;
    uint64_t place = task * stride_of(r) % referee_tasks(r), boards = 0;
    if (place >= tiles_before(r, MOST_LINES + 1)) {
        referee fixed = *r;
        place -= tiles_before(r, MOST_LINES + 1);
        fixed.free[n / 2 - 1] = 1U << place / n, fixed.free[n / 2 - 2] = 1U << place % n;
        return (nq_wide_tally){.turns =
                                   turns_of(&fixed, (unsigned[NQ_MAX_WIDE_N]){0}, (n + 1) / 2)};
    }
    unsigned size = 0;
    while (place >= tiles_before(r, size + 1))
        size++;
    place -= tiles_before(r, size);
    for (uint32_t a = 0; a < 1U << (n + 1) / 2; a++) {
        if (!is_in_tile(r, a, size, place / tiles_across(r, size)))
            continue;
        for (uint32_t b = 0; b < 1U << n / 2; b++) {
            pair rows = {a, reversed(b, n / 2)};
            if (is_in_tile(r, b, size - n % 2, place % tiles_across(r, size)) && weight_of(r, rows))
                boards += weight_of(r, rows) * boards_of(r, rows);
        }
    }
    return (nq_wide_tally){.boards.low = boards};
}

referee referee_for(const nq_problem *problem)
{
    referee r = {problem->n, .is_symmetric = !problem->blocked_count && problem->n > 1};
    for (unsigned row = 0; row < r.n; row++)
        r.free[row] = (1U << r.n) - 1;
    for (size_t i = 0; i < problem->blocked_count; i++)
        r.free[problem->blocked[i].row] &= ~(1U << problem->blocked[i].col);
    return r;
}
