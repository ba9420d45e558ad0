/* Tallies boards, and finds repeats with a hash table. Each valid board goes in under two keys: its
 * own, and that of the first board of its symmetry class. A key has four bits for each row's
 * column, after a digit for its kind: the board 1 3 0 2 has the key 0x11302. */
#include "grade/boards.h"

#include <string.h>

#include "board/bits.h"
#include "board/symmetry.h"

enum { COLUMN_BITS = 4, BOARD_KEY = 1, CLASS_KEY = 2 };
_Static_assert((MAX_LISTED_N + 1) * COLUMN_BITS <= 64, "a key must hold a kind and a board");

/* Returns the size of the hash table: a slot for each byte of the text, but no more than the boards
 * and classes of size n need. 2^12 slots do up to n = 10, and from there the number of boards grows
 * about fourfold with each row. Where any one board will do, repeats do not matter. */
static size_t slots_for(const nq_input *input, nq_expect expect)
{
    const size_t most = (size_t)1 << (input->n > 10 ? 2 * smaller(input->n, MAX_LISTED_N) - 9 : 12);
    size_t slots = 16;
    while (slots < input->length && slots < most)
        slots *= 2;
    return expect == NQ_EXPECT_ONE ? 0 : slots;
}

size_t nqi_tally_bytes(const nq_input *input, nq_expect expect)
{
    const size_t queens = 2 * smaller(input->n, MAX_SHOWN_N) * FAULT_KINDS * NQ_MAX_EXAMPLES;
    return sizeof(board_tally) + slots_for(input, expect) * sizeof(seen_board) +
           queens * sizeof(nq_queen);
}

void nqi_reset_tally(void *context)
{
    board_tally *tally = context;
    const size_t slots = tally->slots;
    *tally =
        (board_tally){tally->asked, .in_order = slots > 0, .is_in_rounds = true, .slots = slots};
    memset(tally->seen, 0, slots * sizeof *tally->seen);
}

board_tally *nqi_tally_at(void *room, const nq_input *input, nq_question asked)
{
    *(board_tally *)room = (board_tally){asked, .slots = slots_for(input, asked.expect)};
    nqi_reset_tally(room);
    return room;
}

/* Stores an example, unless there are enough examples of that fault. Each example has room for 2n
 * queens, because an invalid board may have more than n. */
static void add_example(board_tally *tally, nq_fault fault, size_t index, nq_example example,
                        const written_board *board)
{
    if (index >= NQ_MAX_EXAMPLES)
        return;
    const size_t room = tally->asked.n <= MAX_SHOWN_N ? 2 * tally->asked.n : 0;
    nq_queen *queens = (nq_queen *)&tally->seen[tally->slots];
    queens += (fault * NQ_MAX_EXAMPLES + index) * room;
    example.queens = queens;
    for (size_t i = 0; i < smaller(board->count, board->capacity); i++)
        if (example.queen_count < room && is_on_board(board->queens[i], tally->asked.n))
            queens[example.queen_count++] = board->queens[i];
    tally->examples[fault][index] = example;
}

/* Keys of one kind ascend as their boards do. */
static uint64_t key_of(uint64_t kind, const uint16_t *columns, unsigned n)
{
    uint64_t key = kind;
    for (unsigned row = 0; row < n; row++)
        key = key << COLUMN_BITS | columns[row];
    return key;
}

/* Returns the key's own slot, or else a free one; or NULL if the table is full. */
static seen_board *find_slot(board_tally *tally, uint64_t key)
{
    for (size_t probe = 0, start = scramble(key); probe < tally->slots; probe++) {
        seen_board *slot = &tally->seen[(start + probe) & (tally->slots - 1)];
        if (!slot->key || slot->key == key)
            return slot;
    }
    return NULL;
}

/* Returns the entry of a key that was seen before. Stores a new key, adds 1 to `*count`, and
 * returns NULL. */
static const seen_board *remember(board_tally *tally, uint64_t key, size_t *count, size_t line)
{
    /* Only boards of another size can fill the table. An eighth stays free, for quick probes. */
    const bool has_room = tally->distinct + tally->classes < tally->slots - tally->slots / 8;
    seen_board *slot = find_slot(tally, key);
    if (slot && slot->key) {
        slot->times++;
        return slot;
    }
    if (slot && has_room) {
        *slot = (seen_board){key, (uint32_t)(tally->given - 1), (uint32_t)line, 1};
        ++*count;
    }
    return NULL;
}

/* Counts a solution as new or as a repeat. A solution of a size other than n is only remembered, so
 * that the judge can suggest that size. */
static void tally_solution(board_tally *tally, const written_board *board)
{
    const unsigned n = board->n;
    uint16_t columns[MAX_LISTED_N] = {0}, class_first[MAX_LISTED_N];
    if (n > MAX_LISTED_N)
        return;
    for (size_t i = 0; i < smaller(board->count, board->capacity); i++)
        if (is_on_board(board->queens[i], n))
            columns[board->queens[i].row] = (uint16_t)board->queens[i].col;
    nqi_first_image(columns, n, class_first);
    const uint64_t key = key_of(BOARD_KEY, columns, n);
    const uint64_t class_key = key_of(CLASS_KEY, class_first, n);
    const seen_board *same_board = remember(tally, key, &tally->distinct, board->line);
    const seen_board *same_class = remember(tally, class_key, &tally->classes, board->line);
    const seen_board *earlier = tally->asked.unique ? same_class : same_board;
    if (n != tally->asked.n)
        return;
    if (!earlier) {
        tally->is_in_rounds &= !tally->duplicates;
        tally->in_order &= key >= tally->last_key;
        tally->last_key = key;
        return;
    }
    /* In the k-th round of the list, each board must be on its k-th showing. */
    const size_t per_round = larger(tally->asked.unique ? tally->classes : tally->distinct, 1);
    tally->is_in_rounds &= earlier->times == (tally->solutions - 1) / per_round + 1;
    const nq_example example = {tally->given - 1, board->line, earlier->index,
                                .same_as_line = earlier->line};
    add_example(tally, NQ_DUPLICATE, tally->duplicates++, example, board);
}

static void tally_invalid(board_tally *tally, const written_board *board)
{
    const size_t index = tally->invalid++;
    if (index >= NQ_MAX_EXAMPLES)
        return;
    nqi_describe_invalid(board, tally->asked.n, tally->reasons[index],
                         sizeof tally->reasons[index]);
    const nq_example example = {tally->given - 1, board->line, .reason = tally->reasons[index]};
    add_example(tally, NQ_INVALID, index, example, board);
}

void nqi_tally_board(void *context, const written_board *board)
{
    board_tally *tally = context;
    const bool is_square = board->rows == tally->asked.n && board->flaw.kind != FLAW_WIDTH;
    tally->last_is_empty = is_square && !board->count && !board->flaw.kind;
    if (tally->given++ == 0) {
        tally->first_line = board->line;
        tally->first_is_invalid = !board->solves;
        tally->first_is_empty = tally->last_is_empty;
    }
    tally->size = board->n;
    tally->last_is_valid = board->solves;
    tally->solutions += board->solves ? 1 : 0;
    tally->headers += board->may_be_header ? 1 : 0;
    tally->has_square_board |= is_square || board->solves;
    if (board->solves && tally->slots)
        tally_solution(tally, board);
    if (!board->solves || board->n != tally->asked.n)
        tally_invalid(tally, board);
}

void nqi_tally_if_missing(board_tally *tally, const uint16_t *columns)
{
    const unsigned n = (unsigned)smaller(tally->asked.n, MAX_LISTED_N);
    const uint64_t kind = tally->asked.unique ? CLASS_KEY : BOARD_KEY;
    const seen_board *slot = find_slot(tally, key_of(kind, columns, n));
    if (tally->size == n && slot && slot->key)
        return;
    nq_queen queens[MAX_LISTED_N];
    for (unsigned row = 0; row < n; row++)
        queens[row] = (nq_queen){row, columns[row]};
    const written_board board = {.queens = queens, .capacity = n, .count = n};
    add_example(tally, NQ_MISSING, tally->missing++, (nq_example){0}, &board);
}
