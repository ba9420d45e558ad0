/* Weighs an output's boards and notes against a question, by rules 2 to 4 of docs/notations.md.
 * Where the evidence does not decide, there is no verdict, and the ruling names the line. */
#ifndef NQ_JUDGE_H
#define NQ_JUDGE_H

#include "grade/boards.h"
#include "grade/notes.h"

/* A count is graded up to this size, since the grader has to count the boards itself. */
enum { MAX_COUNTED_N = 20 };

/* What was read from one output. */
typedef struct {
    board_tally *boards;
    notes notes;
    bool has_lone_drawing;      /* One drawing stands beside the lists, and is not in the tally. */
    const char *no_board_cause; /* This is the cause to give if no board was found. */

    /* The judge does not count. When it needs totals that it lacks, it sets `n_to_count` to
     * their size. Its result is then meaningless: the caller counts that size, and asks again. */
    nq_count_result totals[MAX_COUNTED_N + 1];
    unsigned n_to_count;
} evidence;

typedef enum {
    RIGHT,
    FAULTY_BOARDS, /* Some boards are invalid, repeated or missing. */
    WRONG_NUMBER,  /* A wrong number stands in place of the boards, or as the count. */
    WRONG_TOTAL,   /* A wrong total stands beside right boards. */
    NO_NUMBER,     /* There are boards in place of their count. */
    NO_VERDICT,    /* The evidence does not decide. */
} outcome;

/* What the judge decided. */
typedef struct {
    outcome outcome;
    size_t line;    /* The ruling rests on this line. It is 0 if no single line decided. */
    int64_t stated; /* This is the value of the claim on that line. */

    /* Only NO_VERDICT has these two. The error is NQ_UNREADABLE if a line was not understood, and
     * NQ_AMBIGUOUS if two parts of the output disagree. The cause completes "line 3 ...". */
    nq_error error;
    const char *cause;
} ruling;

/* Returns the ruling on the output as an answer to the question. */
ruling nqi_judge(evidence *e, nq_question q);

/* Returns the number of boards, or of classes with `unique`. Where any one board will do, it
 * returns 1, or 0 if the size has no board. */
uint64_t nqi_right_count(evidence *e, nq_question q);

/* Returns the nearest other question that the output gets right, or a question with an n of 0. */
nq_question nqi_suggest(evidence *e, nq_question asked);

/* Writes the verdict as one sentence into `text`, which is empty and has NQ_MESSAGE_SIZE bytes. */
void nqi_summarize(const nq_verdict *v, nq_question asked, ruling r, const evidence *e, char *text);

#endif
