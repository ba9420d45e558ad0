#include "tools/marker/mark.h"

#include <inttypes.h>
#include <string.h>
#include <sys/wait.h>

#include "runtime/pool.h"
#include "tools/cli/input.h"

enum { SHELL_SIGNAL_BASE = 128, LAST_SIGNAL = 31 };

mark mark_of(result r, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    mark m = {r, .summary = sentence_of(format, arguments)};
    va_end(arguments);
    return m;
}

/* `is_silent`: it is right by saying nothing, as a program that broke off would be too. */
static mark grade(const marking_rules *rules, nq_input input, bool exited_cleanly, bool *is_silent)
{
    nq_grade_options options = rules->options;
    if (exited_cleanly && (rules->standing == PROVEN || !is_unsolvable(input.n)))
        options.source = NQ_SOURCE_CLEAN_EXIT;
    nq_workspace *workspace = nq_workspace_new(nq_kernel_at(0));
    nq_grading *grading = NULL;
    nq_error error = workspace ? nq_grading_new(&input, &options, &grading) : NQ_NO_MEMORY;
    while (!error && nq_grading_step(grading, workspace, 100 * STEP_WORK, &error) == NQ_PAUSED &&
           !keeper_is_called_off())
        continue;
    const nq_verdict *v = nq_grading_verdict(grading);
    mark m =
        v ? mark_of(v->correct ? PASS : FAIL, "%s", v->summary)
          : mark_of(UNCLEAR, "Unreadable: %s.", *input.message ? input.message : "out of memory");
    *is_silent = v && !v->expected && !v->stated_line;
    if (m.result == PASS && *is_silent && rules->standing == UNPROVEN)
        m = mark_of(FAIL, "Not correct: it gave no answer, and solved no larger size either.");
    nq_grading_free(grading);
    nq_workspace_free(workspace);
    return m;
}

static mark with_last_error(mark m, const child_result *r)
{
    slice errors = slice_trimmed(slice_of(r->last_errors));
    const char *gap = memrchr(errors.start, '\n', errors.length),
               *last = gap ? gap + 1 : errors.start;
    if (errors.length)
        append(m.summary.text, sizeof m.summary, " Its last error: %s",
               sentence_from(slice_trimmed(slice_of(last))).text);
    return m;
}

static mark mark_ending(const marking_rules *rules, const child_result *r, child_task task,
                        unsigned n, bool is_a_script)
{
    int status = WIFEXITED(r->status) ? WEXITSTATUS(r->status) : 0,
        signal = WIFSIGNALED(r->status) ? WTERMSIG(r->status) : 0;
    if (is_a_script && status > SHELL_SIGNAL_BASE && status <= SHELL_SIGNAL_BASE + LAST_SIGNAL)
        signal = status - SHELL_SIGNAL_BASE;
    if (signal)
        return mark_of(CRASH, "Crashed: %s.", strsignal(signal));
    if (task.answers_apart && !r->output.length)
        return mark_of(CRASH, "Failed: the function did not return.");

    bool is_silent;
    nq_notation notation = task.answers_apart ? NQ_NOTATION_AUTO : rules->notation;
    mark graded = grade(rules, (nq_input){r->output.start, r->output.length, notation, .n = n},
                        !status, &is_silent);
    if (!status)
        return graded;
    if (graded.result != PASS || (is_silent && *r->last_errors && !rules->ignores_status))
        return mark_of(CRASH, "Failed: it exited with status %d.", status);
    if (is_silent && *r->last_errors)
        return mark_of(
            UNCLEAR,
            "It gave no board, which is right, but may have broken off: it exited with status %d.",
            status);
    return rules->ignores_status ? graded
                                 : mark_of(FAIL,
                                           "Failed: it exited with status %d. Its output was "
                                           "right, and passes with --ignore-status.",
                                           status);
}

mark mark_run(const marking_rules *rules, child_task task, unsigned n, bool is_a_script)
{
    task.patience = rules->patience;
    const child_result r = keeper_run(task);
    mark m = r.fate == CHILD_TOO_SLOW
                 ? mark_of(TIMEOUT, "Timed out: it was ended after %" PRId64 " ms.",
                           rules->patience / MILLISECOND)
             : r.fate == CHILD_TOO_WORDY
                 ? mark_of(FAIL, "Too much output: it was ended after %d MiB.", MAX_INPUT_MIB)
             : r.fate == CHILD_TOO_MANY
                 ? mark_of(CRASH, "Too many processes: it was ended at over %d.", MAX_PROCESSES)
             : r.fate == CHILD_ENDED ? mark_ending(rules, &r, task, n, is_a_script)
                                     : mark_of(NOT_RUN, "Stopped.");
    m.time = r.time;
    return m.result != PASS && (r.fate || r.status) ? with_last_error(m, &r) : m;
}
