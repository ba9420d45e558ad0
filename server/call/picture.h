/* Answers a call with boards as one SVG picture. */
#ifndef CALL_PICTURE_H
#define CALL_PICTURE_H

#include "call/call.h"

/* The problem's queens and blocked squares are marked. `is_partial` adds a line that says so. */
void reply_picture(call *c, const board_writer *boards, const nq_problem *problem, bool is_partial,
                   bool cacheable);

#endif
