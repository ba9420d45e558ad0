/* The marker runs programs that solve N-Queens, and grades what they print. This file reads its
 * command line. Only `nqueens grade` runs programs: the service never does.
 *
 * Theory of operation
 *
 * A "submission" is a student's file or folder from --submissions, or the shell command of --run. A
 * "mark" is the result of one submission at one size. The "sheet" has a row of marks for each
 * submission. `nqueens grade 4-8 --jobs 2 --submissions a.py b.c` has three kinds of process:
 *
 *     grader                      starts supervisors, and prints the sheet       scheduler.c
 *      +- supervisor of a.py      builds, runs and grades one submission         submission.c
 *      |   +- python3, at n = 4   is the student's program, in the sandbox       sandbox.c
 *      +- supervisor of b.c
 *          +- cc                  is the build, in the sandbox too
 *
 * The grader is the process that the user started. It never runs a submission's code. Supervisors
 * send it their marks through one pipe, and it prints them in the sheet's order.
 *
 * A supervisor (supervisor.c) is a process of its own for three reasons. First, all its descendants
 * belong to one submission, so it can end every one of them without touching a classmate's. Second,
 * it outlives the grader: even after SIGKILL to the grader, the supervisor ends the program and
 * removes its folder. Third, it has its own working folder and environment, and if it crashes, only
 * that submission's row is lost.
 *
 * A program is started afresh for each size. LeetCode, a site of exercises, has students write the
 * function solveNQueens or totalNQueens. A file that only defines that function is not a program,
 * so a "driver" (drivers/) calls the function and writes out what it returns. languages.h describes
 * the scripts that build and run each language, and mark.c turns a run into a mark. */
#include "tools/marker/grade.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "routes/grade/verdict.h"
#include "routes/routes.h"
#include "tools/cli/flags.h"
#include "tools/cli/quit.h"
#include "tools/cli/route_command.h"
#include "tools/marker/feedback.h"
#include "tools/marker/scheduler.h"
#include "tools/marker/submission.h"

enum { DEFAULT_TIMEOUT_MS = 10000 };
enum { MAX_MARKS = 1000000 }; /* A sheet with this many marks takes about half a gigabyte. */

/* The command has these flags as well as the parameters of the /grade route. */
static const param marker_params[] = {
    {"run", PARAM_TEXT,
     .help = "A shell command to test; it gets each size as {n}, or else as its input, and by "
             "default 10 s"},
    {"jobs", PARAM_WHOLE, .min = 1, .max = MAX_JOBS, .default_value = 1,
     .help = "Submissions to run side by side"},
    {"ignore_status", PARAM_BOOLEAN, .help = "Let a right output pass, whatever the exit status"},
    {"submissions", PARAM_FILES,
     .help = "Python, Java, C, C++ or JavaScript to build, run in a sandbox, and mark: a file or a "
             "folder for each student"},
    {"feedback", PARAM_TEXT, .help = "A folder in which to write each student's feedback"},
    {"unconfined", PARAM_BOOLEAN, .help = "Run submissions with all your rights, in no sandbox"},
};

/* Reads a list such as 1-9,12, and returns how many sizes it has. They are stored in `sizes`,
 * unless that is NULL. Exits if the list is wrong. */
static size_t read_sizes(const char *list, nq_expect expect, unsigned *sizes)
{
    size_t count = 0;
    for (const char *at = list, *end = list + strlen(list); at <= end; at += strcspn(at, ",") + 1) {
        slice item = {at, strcspn(at, ",")};
        slice from = {at, strcspn(at, ",-")};
        slice to = from;
        if (from.length < item.length)
            to = (slice){at + from.length + 1, item.length - from.length - 1};
        uint64_t first, last;
        if (!slice_to_whole(from, NQ_MAX_RANDOM_N, &first) ||
            !slice_to_whole(to, NQ_MAX_RANDOM_N, &last) || first < 1 || first > last)
            quit(EXIT_USAGE, "n must be sizes from 1 to %d, such as 8 or 1-9,12, not \"%s\"",
                 NQ_MAX_RANDOM_N, excerpt_of(item).text);
        if (last > nq_grading_max_n(expect))
            quit(EXIT_USAGE, TOO_LARGE_TO_GRADE, nq_grading_max_n(expect), expect_names[expect],
                 (unsigned)last);
        for (uint64_t n = first; sizes && n <= last; n++)
            sizes[count + n - first] = (unsigned)n;
        count += last - first + 1;
    }
    return count;
}

/* Makes a blank mark for each submission and size. The sizes are counted before they are stored,
 * so that a huge list is refused before it takes any memory. */
static void allocate_sheet(mark_sheet *sheet, const char *size_list, nq_expect expect)
{
    sheet->size_count = read_sizes(size_list, expect, NULL);
    sheet->mark_count = sheet->row_count * sheet->size_count;
    if (sheet->mark_count > MAX_MARKS)
        quit(EXIT_USAGE,
             "the number of submissions times the number of sizes must be at most %d, not %zu",
             MAX_MARKS, sheet->mark_count);
    sheet->marks = zeroed_or_quit(sheet->mark_count, sizeof *sheet->marks);
    sheet->sizes = zeroed_or_quit(sheet->size_count, sizeof *sheet->sizes);
    read_sizes(size_list, expect, sheet->sizes);
}

/* Prints whatever a signal left blank, frees the sheet, and returns the exit status. */
static int finish_sheet(mark_sheet *sheet)
{
    const size_t first_blank = sheet->printed;
    for (size_t row = 0; row < sheet->row_count; row++)
        sheet_fill_blanks(sheet, row, mark_of(NOT_RUN, "Not run: the grader was stopped."));
    sheet_print_ready(sheet);
    int status = EXIT_SUCCESS;
    for (size_t i = 0; i < sheet->mark_count; i++)
        if (sheet->marks[i].result != PASS)
            status = EXIT_FAILURE;
    if (first_blank < sheet->mark_count) {
        complain("stopped at n = %u", sheet->sizes[first_blank % sheet->size_count]);
        status = EXIT_UNFINISHED;
    }
    free(sheet->sizes);
    free(sheet->marks);
    return status;
}

static bool is_folder(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

/* Grades one output, from a file or from standard input, as the route does. */
static int grade_one_output(const command *cmd, argument *args)
{
    if (command_argument(cmd, args, "jobs")->given ||
        command_argument(cmd, args, "ignore_status")->given ||
        command_argument(cmd, args, "format")->value == SHEET_CSV)
        quit(EXIT_USAGE, "--jobs, --ignore-status and --format csv need --run or --submissions");
    /* A file that follows n sets the string of --boards, but does not count as that flag being
     * given. */
    const char *file = command_argument(cmd, args, "boards")->string;
    if (file && !command_argument(cmd, args, "boards")->given &&
        (language_of(file) || is_folder(file)))
        quit(EXIT_USAGE, "%s is a program, not its output; to run it, put --submissions before it",
             file);
    /* args[0] is n, which was read as text because it may be a list. */
    const char *size = args[0].string;
    if (!param_read(grade_route.params, slice_of(size), &args[0]))
        quit(EXIT_USAGE, "n must be %s, not \"%s\"; several sizes need --run or --submissions",
             param_allowed(grade_route.params).text, size);
    return route_command_run(cmd, args);
}

static marking_rules read_rules(const command *cmd, argument *args)
{
    const argument *timeout = command_argument(cmd, args, "timeout_ms");
    return (marking_rules){
        .expect = (nq_expect)command_argument(cmd, args, "expect")->value,
        .unique = command_argument(cmd, args, "unique")->value,
        .notation = (nq_notation)command_argument(cmd, args, "notation")->value,
        .timeout = (nanos)(timeout->given ? timeout->value : DEFAULT_TIMEOUT_MS) * MILLISECOND,
        .ignores_status = command_argument(cmd, args, "ignore_status")->value};
}

static sheet_format choose_format(const argument *format, const argument *files)
{
    if (format->given)
        return (sheet_format)format->value;
    /* The value of a list of files is their number. */
    const bool is_one_submission = files->given && files->value == 1;
    return is_one_submission && isatty(STDOUT_FILENO) ? SHEET_FEEDBACK : SHEET_TEXT;
}

/* Does what --submissions needs before anything runs. Exits if the submissions cannot be confined,
 * or their feedback cannot be written. */
static void prepare_submissions(const mark_sheet *sheet, size_t jobs, sandbox *box)
{
    if (box->is_confined)
        sandbox_require(box);
    /* A table of one row suggests that the folder of a whole class was given. */
    const bool is_table = sheet->format == SHEET_GRADEBOOK || sheet->format == SHEET_CSV;
    const char *first = sheet->names[0];
    if (is_table && sheet->row_count == 1 && is_folder(first))
        complain("%s is graded as the work of one student; if it holds a class, give %s%s*", first,
                 first, first[strlen(first) - 1] == '/' ? "" : "/");
    if (sheet->feedback_folder) {
        feedback_prepare(sheet->feedback_folder);
        sandbox_hide(box, sheet->feedback_folder);
    }
    submissions_prepare(sheet->names, sheet->row_count, smaller(jobs, sheet->row_count), box);
}

static int run(const command *cmd, char **argv)
{
    argument args[MAX_FLAGS];
    flags_read(cmd, argv, args);
    const argument *shell_command = command_argument(cmd, args, "run");
    const argument *files = command_argument(cmd, args, "submissions");
    const argument *format = command_argument(cmd, args, "format");
    const argument *feedback = command_argument(cmd, args, "feedback");
    const argument *unconfined = command_argument(cmd, args, "unconfined");
    if (!files->given && (feedback->given || unconfined->given || format->value == SHEET_GRADEBOOK))
        quit(EXIT_USAGE, "--feedback, --unconfined and --format gradebook need --submissions");
    if (!shell_command->given && !files->given)
        return grade_one_output(cmd, args);
    if ((shell_command->given && files->given) || command_argument(cmd, args, "boards")->string)
        quit(EXIT_USAGE, "give just one of --run, --submissions and an output to grade");
    if (access("/bin/sh", X_OK) != 0)
        quit(EXIT_FAILURE, "programs cannot be run here, since there is no /bin/sh; in a "
                           "container, use the Dockerfile's target marker");

    mark_sheet sheet = {.names = files->given ? (const char *const *)files->files
                                              : &shell_command->string,
                        .row_count = files->given ? files->value : 1,
                        .are_files = files->given,
                        .format = choose_format(format, files),
                        .feedback_folder = feedback->given ? feedback->string : NULL};
    const marking_rules rules = read_rules(cmd, args);
    allocate_sheet(&sheet, args[0].string, rules.expect);
    const size_t jobs = command_argument(cmd, args, "jobs")->value;
    sandbox box = {.is_confined = !unconfined->value};
    if (sheet.are_files)
        prepare_submissions(&sheet, jobs, &box);
    const bool gave_feedback = scheduler_run(&sheet, &rules, &box, jobs);
    string_list_free(&box.files.hidden);
    const int status = finish_sheet(&sheet);
    return gave_feedback ? status : EXIT_UNFINISHED;
}

command grade_command(void)
{
    command cmd = command_for("nqueens grade", &grade_route);
    /* The route takes one size, and the command also takes a list of sizes. */
    cmd.params[0] = (param){"n", PARAM_TEXT, .required = true,
                            .help = "The board's size; to test programs, sizes such as 1-9,12"};
    cmd.params[command_row_named(&cmd, "format")].keywords = sheet_formats;
    command_add(&cmd, marker_params, COUNT_OF(marker_params));
    cmd.run = run;
    return cmd;
}
