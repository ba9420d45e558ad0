/* Answers a call with boards as one SVG picture. */
#ifndef CALL_PICTURE_H
#define CALL_PICTURE_H

#include "call/call.h"

/* The picture marks the problem's queens and blocked squares. If `is_partial` is set, a caption
 * says that more boards may follow. */
void reply_picture(call *c, const board_writer *boards, const nq_problem *problem, bool is_partial,
                   bool cacheable);

#endif
