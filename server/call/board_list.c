#include "call/board_list.h"

#include "call/picture.h"

bool answer_with_boards(call *c, board_writer boards, const nq_problem *problem,
                        uint64_t columns_digest, bool is_partial, bool cacheable)
{
    if (boards.format == FORMAT_SVG)
        reply_picture(c, &boards, problem, is_partial, cacheable);
    else
        reply_boards(&c->reply, boards, columns_digest, cacheable);
    if (!c->reply.code)
        reply_header(&c->reply, "Solve-Count", "%zu", boards.boards);
    return !c->reply.code;
}
