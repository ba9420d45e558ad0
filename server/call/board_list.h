/* Answers with boards, in the format that was asked for. */
#ifndef CALL_BOARD_LIST_H
#define CALL_BOARD_LIST_H

#include "call/call.h"

typedef struct {
    board_writer boards;
    const nq_problem *problem; /* A picture marks this problem's queens and blocked squares. */
    uint64_t digest;           /* This is a hash of the columns and of `object_start`. */
    bool is_partial;           /* A picture's caption then says that more boards may follow. */
    bool cacheable;
} board_list;

/* The boards' columns must outlive the reply. Returns false after answering with an error. */
bool answer_with_boards(call *c, board_list list);

#endif
