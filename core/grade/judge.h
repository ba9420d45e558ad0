/* Weighs an output's boards and notes against a question, by rules 2 to 4 of docs/notations.md.
 * Where the evidence does not decide, there is no verdict, and the ruling names the line. */
#ifndef NQ_JUDGE_H
#define NQ_JUDGE_H

#include "grade/boards.h"
#include "grade/notes.h"

enum { MAX_COUNTED_N = 20 };

typedef struct {
    board_tally *boards;
    notes notes;
    bool has_lone_drawing;      /* One drawing stands beside the lists, and is not in the tally. */
    const char *no_board_cause; /* This is the cause to give if no board was found. */

    /* The judge does not count. When it needs totals that it lacks, it sets `lacking` to their
     * size. Its ruling is then void: the caller counts that size, and asks again. */
    nq_count_result totals[MAX_COUNTED_N + 1];
    unsigned lacking;
} evidence;

typedef enum {
    RIGHT,
    FAULTY_BOARDS, /* Some boards are invalid, repeated or missing. */
    WRONG_NUMBER,  /* A wrong number stands in place of the boards, or as the count. */
    WRONG_TOTAL,   /* A wrong total stands beside right boards. */
    NO_NUMBER,     /* There are boards in place of their count. */
    UNREADABLE,    /* There is no verdict, because a line was not understood. */
    AMBIGUOUS,     /* There is no verdict, because two parts of the output disagree. */
} outcome;

typedef struct {
    outcome outcome;
    size_t line;
    int64_t stated;    /* This is the value of the claim that the ruling rests on. */
    const char *cause; /* This says why there is no verdict. It completes "line 3 ...". */
} ruling;

/* Returns the ruling on the output as an answer to the question. */
ruling nqi_judge(evidence *e, nq_question q);

/* Returns the true count, or how many boards a right answer has at least. */
uint64_t nqi_right_count(evidence *e, nq_question q);

/* Returns the nearest other question that the output gets right, or a question with an n of 0. */
nq_question nqi_suggest(evidence *e, nq_question asked);

/* Writes the verdict as one sentence into `text`, which is empty and has NQ_MESSAGE_SIZE bytes. */
void nqi_summarize(const nq_verdict *v, nq_question asked, ruling r, const evidence *e, char *text);

#endif
