/* Answers with boards, in the format that was asked for. */
#ifndef CALL_BOARD_LIST_H
#define CALL_BOARD_LIST_H

#include "call/call.h"

/* Returns false after answering with an error. */
bool answer_with_boards(call *c, board_writer boards, const nq_problem *problem,
                        uint64_t columns_digest, bool is_partial, bool cacheable);

#endif
