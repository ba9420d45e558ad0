/* FROZEN: this defines which boards each task of the method `search` stands for. Stored cursors and
 * parts name these tasks, so the numbering must never change.
 *
 * A count that is not split into parts is one task. For a count in k parts, a task puts a queen in
 * each of the first rows, and enough rows are used to make at least 16 * k tasks, if the board has
 * that many rows and squares. Suppose that two rows are used, with 7 and 5 free squares. There are
 * then 35 tasks, and task 17 = 3 + 2 * 7 takes free square 3 of the first row and free square 2 of
 * the second, counting from 0. */
#ifndef NQ_SEARCH_NUMBERING_H
#define NQ_SEARCH_NUMBERING_H

#include "board/grid.h"

/* Returns the number of tasks for a count in this many parts. */
uint64_t nqi_search_tasks(const grid *g, uint32_t parts);
/* Adds the task's queens, as given queens, to `to`, which is a copy of `g`. Here and below, `tasks`
 * is what nqi_search_tasks has returned. */
void nqi_give_task(const grid *g, uint64_t tasks, uint64_t task, grid *to);
/* Returns whether no two of the queens that the task chooses attack each other. */
bool nqi_is_task_live(const grid *g, uint64_t tasks, uint64_t task);

#endif
