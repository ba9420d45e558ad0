#include "grade/marks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "board/bits.h"
#include "board/clashes.h"
#include "board/symmetry.h"
#include "read/written.h"

enum { COLUMN_BITS = 4, MAX_SHOWN_N = 100, BOARD_KEY = 1, CLASS_KEY = 2 };
_Static_assert(MAX_LISTED_N <= 1 << COLUMN_BITS && (MAX_LISTED_N + 1) * COLUMN_BITS <= 64,
               "a key must hold a board");

/* Twice what the text can spell out, or what the size has: its boards grow about fourfold a row. */
static size_t slots_for(const nq_input *input)
{
    size_t slots = 16,
           most = (size_t)1 << (input->n > 10 ? 2 * smaller(input->n, MAX_LISTED_N) - 9 : 12);
    while (slots < input->length && slots < most)
        slots *= 2;
    return slots;
}

static size_t shown_queens(unsigned n)
{
    return n <= MAX_SHOWN_N ? 2 * (size_t)n : 0;
}

size_t nqi_marks_bytes(const nq_input *input, bool remembers)
{
    return sizeof(marks) + (remembers ? slots_for(input) : 0) * sizeof(seen_board) +
           (size_t)FAULTS * NQ_MAX_EXAMPLES * shown_queens(input->n) * sizeof(nq_queen);
}

marks *nqi_marks_new(const nq_input *input, bool unique, bool remembers)
{
    marks *m = calloc(1, nqi_marks_bytes(input, remembers));
    if (!m)
        return NULL;
    *m = (marks){input->n,
                 unique,
                 remembers,
                 .in_order = true,
                 .is_in_rounds = true,
                 .slots = remembers ? slots_for(input) : 0};
    m->queens = (nq_queen *)&m->seen[m->slots];
    return m;
}

void nqi_forget_marks(void *context)
{
    marks *m = context;
    *m = (marks){m->n,
                 m->unique,
                 m->remembers,
                 .in_order = true,
                 .is_in_rounds = true,
                 .slots = m->slots,
                 .queens = m->queens};
    memset(m->seen, 0, m->slots * sizeof *m->seen);
}

/* Returns NULL once there are enough examples of that fault. */
static nq_example *add_example(marks *m, nq_fault fault, size_t index, const written_board *board)
{
    if (index >= NQ_MAX_EXAMPLES)
        return NULL;
    nq_queen *queens = &m->queens[(fault * NQ_MAX_EXAMPLES + index) * shown_queens(m->n)];
    size_t count = 0;
    for (size_t i = 0; i < board->count && count < shown_queens(m->n); i++)
        if (board->queens[i].row < m->n && board->queens[i].col < m->n)
            queens[count++] = board->queens[i];
    m->examples[fault][index] = (nq_example){board->line ? m->given - 1 : 0, board->line,
                                             .queens = queens, .queen_count = count};
    return &m->examples[fault][index];
}

static void note_invalid(marks *m, const written_board *board)
{
    const size_t index = m->invalid++;
    if (index >= NQ_MAX_EXAMPLES)
        return;
    nqi_describe_invalid(board, m->n, m->reasons[index], sizeof m->reasons[index]);
    add_example(m, NQ_INVALID, index, board)->reason = m->reasons[index];
}

/* Keys of one kind ascend as their boards do. */
static uint64_t key_of(uint64_t kind, const uint16_t *columns, unsigned n)
{
    uint16_t first[MAX_LISTED_N];
    if (kind == CLASS_KEY)
        nqi_first_image(columns, n, first);
    uint64_t key = kind;
    for (unsigned row = 0; row < n; row++)
        key = key << COLUMN_BITS | (kind == CLASS_KEY ? first : columns)[row];
    return key;
}

static seen_board *slot_of(marks *m, uint64_t key)
{
    size_t at = scramble(key) & (m->slots - 1);
    while (m->seen[at].key && m->seen[at].key != key)
        at = (at + 1) & (m->slots - 1);
    return &m->seen[at];
}

/* Returns where the key was seen first, or NULL if that is now. */
static const seen_board *remember(marks *m, uint64_t key, size_t *count, size_t line)
{
    seen_board *slot = slot_of(m, key);
    slot->times += slot->key != 0;
    if (slot->key)
        return slot;
    if (m->distinct + m->classes + 1 < m->slots) { /* Only boards of another size can fill it. */
        *slot = (seen_board){key, (uint32_t)(m->given - 1), (uint32_t)line, 1};
        ++*count;
    }
    return NULL;
}

static void note_solution(marks *m, const written_board *board)
{
    uint16_t columns[MAX_LISTED_N] = {0};
    for (size_t i = 0; i < board->n; i++)
        columns[board->queens[i].row] = (uint16_t)board->queens[i].col;
    uint64_t key = key_of(BOARD_KEY, columns, board->n);
    const seen_board *same = remember(m, key, &m->distinct, board->line);
    const seen_board *kin =
        remember(m, key_of(CLASS_KEY, columns, board->n), &m->classes, board->line);
    const seen_board *earlier = m->unique ? kin : same;
    if (board->n != m->n)
        return;
    size_t round = (m->solutions - 1) / larger(m->unique ? m->classes : m->distinct, 1);
    m->is_in_rounds &= earlier ? earlier->times == round + 1 : !m->duplicates;
    m->first_round = m->duplicates || !earlier ? m->first_round : m->given - 1;
    if (!earlier) {
        m->in_order &= key >= m->last_key;
        m->last_key = key;
        return;
    }
    nq_example *example = add_example(m, NQ_DUPLICATE, m->duplicates++, board);
    if (example)
        example->same_as = earlier->index, example->same_as_line = earlier->line;
}

void nqi_mark_board(void *context, const written_board *board)
{
    marks *m = context;
    m->last = (outer_board){board->line, board->rows, !board->solves,
                            !board->count && !board->flaw.kind && board->rows == m->n};
    m->first = m->given++ ? m->first : m->last;
    m->read_n = board->n;
    m->solutions += board->solves;
    m->headers += board->may_be_header;
    if (board->solves && m->remembers && board->n <= MAX_LISTED_N)
        note_solution(m, board);
    if (!board->solves || board->n != m->n)
        note_invalid(m, board);
}

void nqi_note_if_missing(marks *m, const uint16_t *columns)
{
    if (m->read_n == m->n &&
        slot_of(m, key_of(m->unique ? CLASS_KEY : BOARD_KEY, columns, m->n))->key)
        return;
    nq_queen queens[MAX_LISTED_N];
    for (unsigned row = 0; row < m->n; row++)
        queens[row] = (nq_queen){row, columns[row]};
    add_example(m, NQ_MISSING, m->missing++, &(written_board){.queens = queens, .count = m->n});
}
