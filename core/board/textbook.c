/* Solves by backtracking as it is taught, row by row and left to right, and reports each step to an
 * observer. The three methods differ only in how they learn that a square is attacked: by scanning
 * the board, by looking up the square's lines in sets, or by masking a whole row at once. */
#include "nqueens.h"

/* NO_ATTACKER stands in for an attacking queen's row where there is no such queen. */
enum { MAX_N = NQ_MAX_ORDERED_N, NO_ATTACKER = -1 };

typedef struct {
    int n;
    nq_method method;
    nq_observer *observer;
    void *context;
    nq_trace_totals totals;
    uint16_t columns[MAX_N];
    bool board[MAX_N][MAX_N];
    /* Each column and diagonal has its queen's row plus one here, or 0 if it has no queen. */
    int in_column[MAX_N], in_sum[2 * MAX_N], in_difference[2 * MAX_N];
} textbook;

/* Tells the observer, if there is one, about one step. Only NQ_REJECT uses `attacker_row`. */
static void report(const textbook *t, nq_op op, int row, int col, int attacker_row)
{
    if (!t->observer)
        return;
    nq_trace_step step = {op, {(uint16_t)row, (uint16_t)col}, .columns = t->columns};
    if (op == NQ_REJECT)
        step.by = (nq_square){(uint16_t)attacker_row, t->columns[attacker_row]};
    t->observer(t->context, &step);
}

/* Scans up the column and both diagonals. Returns an attacking queen's row, or NO_ATTACKER. */
static int attacker_by_scan(textbook *t, int row, int col)
{
    static const int slopes[] = {0, -1, 1};
    for (int i = 0; i < 3; i++) {
        for (int above = row - 1; above >= 0; above--) {
            const int across = col + slopes[i] * (row - above);
            if (across < 0 || across >= t->n)
                break;
            t->totals.checks++;
            if (t->board[above][across])
                return above;
        }
    }
    return NO_ATTACKER;
}

/* Returns the same as attacker_by_scan, with one check for each line. */
static int attacker_by_sets(textbook *t, int row, int col)
{
    const int entries[] = {t->in_column[col], t->in_sum[row + col],
                           t->in_difference[row - col + t->n]};
    for (int i = 0; i < 3; i++) {
        t->totals.checks++;
        if (entries[i])
            return entries[i] - 1;
    }
    return NO_ATTACKER;
}

/* Places or removes a queen, as `op` says, and reports that step. */
static void set_square(textbook *t, nq_op op, int row, int col)
{
    t->columns[row] = (uint16_t)col;
    t->board[row][col] = op == NQ_PLACE;
    const int entry = op == NQ_PLACE ? row + 1 : 0;
    t->in_column[col] = t->in_sum[row + col] = t->in_difference[row - col + t->n] = entry;
    report(t, op, row, col, NO_ATTACKER);
}

/* If every row has its queen, this reports the board and returns true. */
static bool report_if_solved(textbook *t, int row)
{
    if (row < t->n)
        return false;
    t->totals.solutions++;
    report(t, NQ_SOLUTION, 0, 0, NO_ATTACKER);
    return true;
}

/* Fills the rows from `row` on in every way, by NQ_METHOD_SCAN or NQ_METHOD_SETS. */
static void test_each_square(textbook *t, int row)
{
    if (report_if_solved(t, row))
        return;
    for (int col = 0; col < t->n; col++) {
        int attacker = t->method == NQ_METHOD_SCAN ? attacker_by_scan(t, row, col)
                                                   : attacker_by_sets(t, row, col);
        if (attacker != NO_ATTACKER) {
            report(t, NQ_REJECT, row, col, attacker);
            continue;
        }
        set_square(t, NQ_PLACE, row, col);
        test_each_square(t, row + 1);
        set_square(t, NQ_REMOVE, row, col);
    }
}

/* Fills the rows from `row` on in every way, by NQ_METHOD_BITS. The three sets hold this row's
 * columns that are attacked from above, and along each diagonal. */
static void visit_free_squares(textbook *t, int row, uint32_t taken, uint32_t left, uint32_t right)
{
    if (report_if_solved(t, row))
        return;
    for (uint32_t free = ((1U << t->n) - 1) & ~(taken | left | right); free; free &= free - 1) {
        uint32_t queen = free & -free; /* This keeps only the lowest bit. */
        int col = __builtin_ctz(queen);
        set_square(t, NQ_PLACE, row, col);
        visit_free_squares(t, row + 1, taken | queen, (left | queen) << 1, (right | queen) >> 1);
        set_square(t, NQ_REMOVE, row, col);
    }
}

nq_trace_totals nq_textbook(unsigned n, nq_method method, nq_observer *observer, void *context)
{
    if (n < 1 || n > MAX_N || method > NQ_METHOD_BITS)
        return (nq_trace_totals){NQ_REFUSED, NQ_REFUSED};
    textbook t = {.n = (int)n, .method = method, .observer = observer, .context = context};
    if (method == NQ_METHOD_BITS)
        visit_free_squares(&t, 0, 0, 0, 0);
    else
        test_each_square(&t, 0);
    return t.totals;
}
