#include "tools/marker/mark.h"

#include <inttypes.h>
#include <string.h>
#include <sys/wait.h>

#include "runtime/pool.h"
#include "tools/cli/input.h"

/* A shell whose child died of signal 11 exits with the status 128 + 11. */
enum { SHELL_SIGNAL_BASE = 128, LAST_SIGNAL = 31 };

/* Grading does this much work between two looks at whether it has been cancelled. */
#define GRADING_STEP_WORK (100 * STEP_WORK)

mark mark_of(mark_result result, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    mark m = {result, .summary = sentence_of(format, arguments)};
    va_end(arguments);
    return m;
}

/* Has the library grade an output. Sets *is_silent if the size has no board and the output states
 * no total. Such an output may be right, but a program that broke off would have left it too. */
static mark grade_output(const marking_rules *rules, nq_input input, bool exited_cleanly,
                         bool *is_silent)
{
    nq_grade_options options = {sizeof options, rules->expect, rules->unique, NQ_SOURCE_PASTED};
    if (exited_cleanly && (rules->record == PROVEN || !is_unsolvable(input.n)))
        options.source = NQ_SOURCE_CLEAN_EXIT;
    nq_workspace *workspace = nq_workspace_new(nq_kernel_at(0));
    nq_grading *grading = NULL;
    nq_error error = workspace ? nq_grading_new(&input, &options, &grading) : NQ_NO_MEMORY;
    while (!error && nq_grading_step(grading, workspace, GRADING_STEP_WORK, &error) == NQ_PAUSED)
        if (supervisor_is_cancelled())
            break;
    const nq_verdict *verdict = nq_grading_verdict(grading);
    *is_silent = verdict && !verdict->expected && !verdict->stated_line;
    mark m;
    if (!verdict)
        m = mark_of(UNCLEAR, "Unreadable: %s.", *input.message ? input.message : "out of memory");
    else if (verdict->correct && *is_silent && rules->record == UNPROVEN)
        m = mark_of(FAIL, "Not correct: it gave no answer, and solved no larger size either.");
    else
        m = mark_of(verdict->correct ? PASS : FAIL, "%s", verdict->summary);
    nq_grading_free(grading);
    nq_workspace_free(workspace);
    return m;
}

/* Marks a run that ended by itself, from its output and the way in which it ended. */
static mark mark_ended_run(const marking_rules *rules, const run_result *run, bool uses_driver,
                           unsigned n, bool is_script)
{
    if (WIFSIGNALED(run->status))
        return mark_of(CRASH, "Crashed: %s.", strsignal(WTERMSIG(run->status)));
    const int status = WEXITSTATUS(run->status);
    if (is_script && status > SHELL_SIGNAL_BASE && status <= SHELL_SIGNAL_BASE + LAST_SIGNAL)
        return mark_of(CRASH, "Crashed: %s.", strsignal(status - SHELL_SIGNAL_BASE));
    if (uses_driver && run->output.length == 0)
        return mark_of(CRASH, "Failed: the function did not return.");

    /* --notation describes what a program prints, not what a driver writes. */
    nq_notation notation = uses_driver ? NQ_NOTATION_AUTO : rules->notation;
    nq_input input = {run->output.start, run->output.length, notation, .n = n};
    bool is_silent;
    mark graded = grade_output(rules, input, status == 0, &is_silent);
    if (status == 0)
        return graded;
    const bool may_have_broken_off = is_silent && *run->last_errors;
    if (graded.result != PASS || (may_have_broken_off && !rules->ignores_status))
        return mark_of(CRASH, "Failed: it exited with status %d.", status);
    if (may_have_broken_off)
        return mark_of(UNCLEAR,
                       "It gave no board, which is right, but may have broken off: it exited with "
                       "status %d.",
                       status);
    if (rules->ignores_status)
        return graded;
    return mark_of(
        FAIL,
        "Failed: it exited with status %d. Its output was right, and passes with --ignore-status.",
        status);
}

/* Adds the last line of the run's standard error, if there is one, to the mark's summary. */
static void append_last_error(mark *m, const run_result *run)
{
    slice errors = slice_trimmed(slice_of(run->last_errors));
    const char *newline = memrchr(errors.start, '\n', errors.length);
    slice line = newline ? slice_trimmed(slice_of(newline + 1)) : errors;
    if (errors.length)
        append(m->summary.text, sizeof m->summary, " Its last error: %s", sentence_from(line).text);
}

mark mark_run(const marking_rules *rules, run_spec spec, unsigned n, bool is_script)
{
    const run_result run = supervisor_run(spec);
    mark m = mark_of(NOT_RUN, "Stopped.");
    if (run.killed == NOT_KILLED)
        m = mark_ended_run(rules, &run, spec.uses_driver, n, is_script);
    else if (run.killed == TOO_SLOW)
        m = mark_of(TIMEOUT, "Timed out: it was ended after %" PRId64 " ms.",
                    spec.timeout / MILLISECOND);
    else if (run.killed == TOO_MUCH_OUTPUT)
        m = mark_of(FAIL, "Too much output: it was ended after %d MiB.", MAX_INPUT_MIB);
    else if (run.killed == TOO_MANY_PROCESSES)
        m = mark_of(CRASH, "Too many processes: it was ended at over %d.", MAX_PROCESSES);
    m.time = run.time;
    if (m.result != PASS && (run.killed || run.status))
        append_last_error(&m, &run);
    return m;
}
