/* This file counts one task of an empty board by meeting in the middle. The task fixes which
 * columns each half uses, so the two halves can attack each other only along diagonals. The
 * kernel's "sweep" lists each half's placements, and its "join" counts the pairs that share no
 * diagonal.
 *
 * At n = 4, let the top half use the columns {1,3}. It can be (1,3) or (3,1), and the bottom half
 * can be (0,2) or (2,0). Of the four pairs, only 1302 has no clash. Mirroring or flipping turns
 * this task into the task {0,2}, so this task has the weight 2, which accounts for both boards. */
#include "count/halves/halves.h"
#include "count/turns.h"

static uint64_t join_plans(nq_workspace *workspace, sweep_plan plans[2]);

/* Counts a task in two pieces, because `crowded`, one of its two plans, has too many placements to
 * hold. This finds the first row of that plan with more than one free square, and gives each piece
 * half of those squares. */
static uint64_t join_in_pieces(nq_workspace *workspace, sweep_plan plans[2], sweep_plan *crowded)
{
    uint32_t *row = crowded->free;
    while (row < &crowded->free[crowded->rows - 1] && bit_count(*row) < 2)
        row++;
    uint32_t whole = *row, upper = whole;
    while (2 * bit_count(upper) > bit_count(whole))
        upper &= upper - 1;
    *row = upper;
    uint64_t boards = join_plans(workspace, plans);
    *row = whole & ~upper;
    boards += join_plans(workspace, plans);
    *row = whole;
    return boards;
}

/* Sweeps the top and the bottom half, and returns how many pairs of them fit together. */
static uint64_t join_plans(nq_workspace *workspace, sweep_plan plans[2])
{
    for (int i = 0; i < 2; i++) {
        if (!workspace->kernel->half(workspace, &plans[i], &workspace->halves[i]))
            return join_in_pieces(workspace, plans, &plans[i]);
        if (workspace->halves[i].count == 0)
            return 0;
    }
    return workspace->kernel->join(workspace, plans[0].n);
}

nq_wide_tally nqi_meet_in_the_middle(const halves_plan *plan, const prefix *middle, uint64_t number,
                                     nq_workspace *workspace)
{
    const halves_numbering *numbering = &plan->numbering;
    halves_task task = nqi_halves_task(numbering, number, middle->columns);
    if (task.weight == 0)
        return (nq_wide_tally){0};
    unsigned n = numbering->n, half = numbering->half_rows;
    small_board board = plan->board;
    for (unsigned row = 0; row < task.margin; row++) {
        board.free[row] &= ~bit(n / 2);
        board.free[n - 1 - row] &= ~bit(n / 2);
    }

    /* Both halves are swept towards the middle. A plan's `drop` is the distance from each of its
     * rows to the next. The last drops of both plans lead to the same row, the one just below the
     * top half, so that the join can compare their diagonals there. */
    sweep_plan plans[] = {{.n = n, .rows = half}, {.n = n, .rows = half}};
    for (unsigned i = 0; i < half; i++) {
        plans[0].free[i] = free_in_row(&board, middle->taken, i) & task.columns[0];
        plans[1].free[i] = free_in_row(&board, middle->taken, n - 1 - i) & task.columns[1];
        plans[0].drop[i] = 1;
        plans[1].drop[i] = (uint8_t)(i + 1 < half ? 1 : numbering->depth);
    }
    /* One task's boards are at most all the boards of n = 27, which are fewer than 2^58. */
    nq_wide_tally tally = {.boards.low = task.weight * join_plans(workspace, plans)};

    /* The turns come from a search of their own, which is confined to this task's squares. */
    if (task.same_after_half_turn) {
        for (unsigned row = 0; row < half; row++)
            board.free[row] &= task.columns[0];
        for (unsigned i = 0; i < numbering->depth; i++)
            board.free[numbering->rows[i]] = bit(middle->columns[i]);
        tally.turns = task.weight * nqi_count_turns(&board, NULL);
    }
    return tally;
}
