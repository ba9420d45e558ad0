/* Answers with boards, in the format that was asked for. */
#ifndef CALL_BOARD_LIST_H
#define CALL_BOARD_LIST_H

#include "call/call.h"

/* A picture shows the problem's own queens and blocked squares, and says if the list is partial.
 * `columns_digest` is a hash of the boards. Returns false after answering with an error. */
bool answer_with_boards(call *c, board_writer boards, const nq_problem *problem,
                        uint64_t columns_digest, bool is_partial, bool cacheable);

#endif
