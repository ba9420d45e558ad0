/* This file makes the plans that the sweep follows. */
#include "kernel/sweep.h"

sweep_plan nqi_plan_rows(const small_board *board, attacks taken, uint32_t rows)
{
    sweep_plan plan = {.n = board->n};
    FOR_EACH_BIT (row, rows) {
        uint32_t below = rows >> row >> 1;
        plan.free[plan.rows] = free_in_row(board, taken, row);
        plan.drop[plan.rows] = (uint8_t)(below ? lowest_index(below) + 1 : 1);
        plan.rows++;
    }
    return plan;
}
