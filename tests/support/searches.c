#include "support/searches.h"

#include <stdlib.h>

enum { WORK = 100000, PAGE_CELLS = 1 << 16 };

nq_workspace *workspace_at(size_t kernel_index)
{
    static nq_workspace *workspaces[8];
    if (!workspaces[kernel_index] && nq_kernel_at(kernel_index))
        workspaces[kernel_index] = nq_workspace_new(nq_kernel_at(kernel_index));
    return workspaces[kernel_index];
}

boards list_boards(const nq_problem *problem, bool unique, const char *cursor, size_t limit,
                   nq_workspace *workspace)
{
    static uint16_t columns[PAGE_CELLS];
    nq_list *list;
    if (nq_list_start(problem, LIST_OPTIONS(.unique = unique, .cursor = cursor), &list))
        abort();
    boards found = {.n = problem->n};
    for (nq_status status = NQ_PAUSED; status != NQ_DONE && found.count < limit;) {
        size_t room = PAGE_CELLS / problem->n;
        nq_page page = {columns, limit - found.count < room ? limit - found.count : room, 0};
        status = nq_list_step(list, workspace, WORK, &page);
        for (size_t i = 0; i < page.count; i++)
            boards_add(&found, &columns[i * problem->n]);
    }
    nq_list_free(list);
    return found;
}

nq_count *start_count(const nq_problem *problem, nq_count_method method, nq_shard part,
                      const char *cursor)
{
    nq_count *count;
    if (nq_count_start(problem,
                       &(nq_count_options){sizeof(nq_count_options), method, part, 1, cursor},
                       &count))
        abort();
    return count;
}

nq_count_result finish_count(nq_count *count, nq_workspace *workspace)
{
    while (nq_count_step(count, workspace, WORK) != NQ_DONE)
        continue;
    nq_count_result result = nq_count_read(count);
    nq_count_free(count);
    return result;
}

nq_count_result count_boards(const nq_problem *problem, nq_shard shard, const char *cursor,
                             nq_workspace *workspace)
{
    return finish_count(start_count(problem, NQ_COUNT_HALVES, shard, cursor), workspace);
}

nq_wide_tally run_span(const nq_count *count, nq_workspace *workspace, nq_span span)
{
    nq_wide_tally tally;
    return nq_count_run_wide(count, workspace, span, &tally)
               ? tally
               : (nq_wide_tally){.boards.low = NQ_REFUSED};
}
