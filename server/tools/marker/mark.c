#include "tools/marker/mark.h"

#include <inttypes.h>
#include <string.h>
#include <sys/wait.h>

#include "routes/grade/verdict.h"
#include "runtime/job.h"
#include "tools/cli/input.h"
#include "tools/marker/folder.h"
#include "tools/marker/processes.h"

const char *const result_names[] = {
    [NOT_RUN] = "not run", "pass", "fail", "unclear", "timeout", "crash", "build error"};

enum { MAX_QUOTED_LINES = 30 };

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

void mark_quote(FILE *details, const char *heading, slice text)
{
    if (slice_trimmed(text).length == 0)
        return;
    fprintf(details, "\n%s\n", heading);
    for (size_t i = 0; i < MAX_QUOTED_LINES && text.length; i++) {
        const char *newline = memchr(text.start, '\n', text.length);
        const size_t length = newline ? (size_t)(newline - text.start) : text.length;
        fprintf(details, "  %s\n", sentence_from((slice){text.start, length}).text);
        const size_t taken = smaller(length + 1, text.length);
        text = (slice){text.start + taken, text.length - taken};
    }
    if (text.length)
        fputs("  ...\n", details);
}

/* Has the library grade an output. Sets *is_silent if the size has no board and the output states
 * no total. Such an output may be right, but a program that broke off would have left it too. */
static mark grade_output(const marking_rules *rules, nq_input input, bool exited_cleanly,
                         bool *is_silent, FILE *details)
{
    nq_grade_options options = {sizeof options, rules->expect, rules->unique, NQ_SOURCE_PASTED};
    /* At n = 2 and 3, only a program that has solved a larger size is trusted: see track_record. */
    if (exited_cleanly && (rules->track_record == PROVEN || !is_unsolvable(input.n)))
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
    if (!verdict) {
        m = mark_of(UNCLEAR, "Unreadable: %s.", *input.message ? input.message : "out of memory");
    } else if (verdict->correct && *is_silent && rules->track_record == UNPROVEN) {
        m = mark_of(FAIL, "Not correct: it gave no answer, and solved no larger size either.");
        m.is_consequence = true;
    } else {
        m = mark_of(verdict->correct ? PASS : FAIL, "%s", verdict->summary);
        verdict_draw_faults(details,
                            &(graded){input, {input.n, rules->expect, rules->unique}, grading});
    }
    nq_grading_free(grading);
    nq_workspace_free(workspace);
    return m;
}

/* The usual cause of an empty output is a LeetCode class whose method has another name or shape. */
static mark mark_of_empty_output(const marking_rules *rules)
{
    return mark_of(FAIL,
                   "Not correct: it printed nothing. A program must read n and print its answer. "
                   "With --submissions, a LeetCode class is graded by what its %s(n) returns.",
                   leetcode_function(rules->expect == NQ_EXPECT_COUNT));
}

/* Marks a run that ended by itself, from its output and the way in which it ended. */
static mark mark_ended_run(const marking_rules *rules, run_spec spec, const run_result *run,
                           unsigned n, FILE *details)
{
    const bool is_shell_command = !spec.sandbox; /* With --run, the status is the shell's. */
    if (WIFSIGNALED(run->status))
        return mark_of(CRASH, "Crashed: %s.", strsignal(WTERMSIG(run->status)));
    const int status = WEXITSTATUS(run->status);
    if (is_shell_command && status > SHELL_SIGNAL_BASE && status <= SHELL_SIGNAL_BASE + LAST_SIGNAL)
        return mark_of(CRASH, "Crashed: %s.", strsignal(status - SHELL_SIGNAL_BASE));
    if (spec.uses_driver && run->output.length == 0)
        return mark_of(CRASH, "Failed: the function did not return.");

    /* A C program with "void main" exits with any status at all. So a submission's status shows an
     * error only if the submission also wrote on standard error. */
    const bool exited_cleanly = status == 0 || (!is_shell_command && !*run->last_errors);
    const bool printed_nothing = slice_trimmed(run->output).length == 0;
    if (exited_cleanly && printed_nothing && !is_unsolvable(n))
        return mark_of_empty_output(rules);

    /* --notation describes what a program prints, not what a driver writes. */
    nq_notation notation = spec.uses_driver ? NQ_NOTATION_AUTO : rules->notation;
    nq_input input = {run->output.start, run->output.length, notation, .n = n};
    bool is_silent;
    const mark verdict = grade_output(rules, input, exited_cleanly, &is_silent, details);
    if (exited_cleanly)
        return verdict;

    /* The exit status shows an error, so only a right output and --ignore-status can pass. */
    const bool may_have_broken_off = is_silent && *run->last_errors;
    if (verdict.result != PASS || (may_have_broken_off && !rules->ignores_status))
        return mark_of(CRASH, "Failed: it exited with status %d.", status);
    if (may_have_broken_off)
        return mark_of(UNCLEAR,
                       "It gave no board, which is right, but may have broken off: it exited with "
                       "status %d.",
                       status);
    if (rules->ignores_status)
        return verdict;
    return mark_of(
        FAIL,
        "Failed: it exited with status %d. Its output was right, and passes with --ignore-status.",
        status);
}

/* Adds the last line of the run's standard error, if there is one, to the mark's summary. */
static void append_last_error(mark *m, const run_result *run)
{
    const slice line = slice_trimmed(slice_last_line(slice_of(run->last_errors)));
    if (line.length)
        append(m->summary.text, sizeof m->summary, " Its last error: %s", sentence_from(line).text);
}

static mark mark_killed_run(run_spec spec, kill_reason why)
{
    switch (why) {
    case TOO_SLOW:
        return mark_of(TIMEOUT, "Timed out: it was ended after %" PRId64 " ms.",
                       spec.timeout / MILLISECOND);
    case TOO_MUCH_OUTPUT:
        return mark_of(FAIL, "Too much output: it was ended after %d MiB.", MAX_INPUT_MIB);
    case TOO_MANY_PROCESSES:
        return mark_of(CRASH, "Too many processes: it was ended at over %d, or %d threads.",
                       MAX_PROCESSES, MAX_THREADS);
    case TOO_MUCH_MEMORY:
        return mark_of(CRASH, "Too much memory: it was ended at over %d GiB.", MAX_MEMORY_GIB);
    case TOO_MUCH_ON_DISK:
        return mark_of(CRASH,
                       "Too much on disk: it was ended at over %" PRIu64
                       " MiB, %d files or %d levels of folders.",
                       spec.sandbox->max_folder_bytes >> 20, MAX_FOLDER_ENTRIES, MAX_FOLDER_DEPTH);
    case NOT_STARTED:
        return mark_of(NOT_RUN, "Not run: it could not be started.");
    default: /* The run was cancelled. */
        return mark_of(NOT_RUN, "Stopped.");
    }
}

static void quote_errors(FILE *details, const run_result *run)
{
    mark_quote(details, "It wrote on standard error:", slice_of(run->first_errors));
}

mark mark_run(const marking_rules *rules, run_spec spec, unsigned n, FILE *details)
{
    const run_result run = supervisor_run(spec);
    /* After a crash, the student needs the traceback first. After a normal end, the boards at
     * fault, which mark_ended_run draws, matter more than what was written on standard error. */
    const bool errors_come_first = run.status != 0;
    if (errors_come_first)
        quote_errors(details, &run);
    mark m = run.killed ? mark_killed_run(spec, run.killed)
                        : mark_ended_run(rules, spec, &run, n, details);
    /* A crash on a full disk is the machine's fault, and not the student's. */
    if (m.result == CRASH && !run.killed && spec.sandbox && run_met_full_disk(&run))
        m = mark_of(NOT_RUN, "Not run: the disk is full.");
    m.time = run.time;
    if (m.result == PASS)
        return m;
    if (run.killed || run.status)
        append_last_error(&m, &run);
    if (!errors_come_first)
        quote_errors(details, &run);
    mark_quote(details, spec.uses_driver ? "The function returned:" : "It printed:", run.output);
    return m;
}
