#include "tools/marker/grade.h"

#include <string.h>

#include "routes/grade/verdict.h"
#include "routes/routes.h"
#include "tools/cli/flags.h"
#include "tools/cli/output.h"
#include "tools/cli/quit.h"
#include "tools/cli/route_command.h"
#include "tools/marker/languages.h"
#include "tools/marker/sheet.h"

enum { DEFAULT_PATIENCE_MS = 10000, MAX_MARKS = 1000000 };

static const param own_params[] = {
    {"run", PARAM_TEXT,
     .help = "A shell command to test; it gets each size as {n}, or else as its input, and by "
             "default 10 s"},
    {"jobs", PARAM_WHOLE, .min = 1, .max = MAX_JOBS, .fallback = 1,
     .help = "Files to run side by side"},
    {"ignore_status", PARAM_BOOLEAN, .help = "Let a right output pass, whatever the exit status"},
    {"submissions", PARAM_FILES,
     .help = "Python, Java, C, C++ or JavaScript files to build, run with your rights, and mark"},
};

/* Reads a list such as 1-9,12. Returns how many sizes it has, and stores them unless told NULL. */
static size_t read_sizes(const char *text, nq_expect expect, unsigned *sizes)
{
    size_t count = 0;
    for (slice item; text; text = item.start[item.length] ? text + item.length + 1 : NULL) {
        item = (slice){text, strcspn(text, ",")};
        slice from = {text, strcspn(text, ",-")}, to = from;
        if (from.length < item.length)
            to = (slice){text + from.length + 1, item.length - from.length - 1};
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

static void name_missing_tools(const exam *x)
{
    for (size_t i = 0; i < x->count; i++) {
        const language *l = language_of(x->names[i]), *other = NULL;
        if (!l || language_is_installed(l))
            continue;
        for (size_t j = 0; j < i && (!other || other->tool != l->tool); j++)
            other = language_of(x->names[j]);
        if (!other || other->tool != l->tool)
            complain("%s is not installed, so %s files are not run", l->tool, l->name);
    }
}

static int hold(exam *x, const char *size_list)
{
    x->size_count = read_sizes(size_list, x->rules.options.expect, NULL);
    const size_t marks = x->count * x->size_count;
    if (marks > MAX_MARKS)
        quit(EXIT_USAGE, "files times sizes must be at most %d, not %zu", MAX_MARKS, marks);
    unsigned *sizes = zeroed_or_quit(x->size_count, sizeof *sizes);
    read_sizes(size_list, x->rules.options.expect, sizes);
    x->sizes = sizes;
    x->marks = zeroed_or_quit(marks, sizeof *x->marks);
    if (x->are_files)
        name_missing_tools(x);

    const size_t done = exam_hold(x);
    bool all_passed = true;
    for (size_t i = 0; i < marks; i++) {
        x->marks[i] = *x->marks[i].summary.text
                          ? x->marks[i]
                          : mark_of(NOT_RUN, "Not run: the grader was stopped.");
        all_passed &= x->marks[i].result == PASS;
        if (i >= done)
            sheet_show(x, i);
    }
    output_flush();
    if (done < marks)
        complain("stopped at n = %u", sizes[done % x->size_count]);
    free(sizes), free(x->marks);
    return done < marks ? EXIT_UNFINISHED : all_passed ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run(const command *self, char **argv)
{
    argument args[MAX_FLAGS];
    flags_read(self, argv, args);
#define GIVEN(name) (*command_argument(self, args, name))
    const argument *script = &GIVEN("run"), *files = &GIVEN("submissions");
    if (!script->given && !files->given) {
        if (GIVEN("jobs").given || GIVEN("ignore_status").given ||
            GIVEN("format").value == SHEET_CSV)
            quit(EXIT_USAGE,
                 "--jobs, --ignore-status and --format csv need --run or --submissions");
        const char *size = args[0].string; /* The row has let any text pass, for a list of sizes. */
        if (!param_read(grade_route.params, slice_of(size), &args[0]))
            quit(EXIT_USAGE, "n must be %s, not \"%s\"; several sizes need --run or --submissions",
                 param_allowed(grade_route.params).text, size);
        return route_command_run(self, args);
    }
    if (script->given + files->given + (GIVEN("boards").string != NULL) > 1)
        quit(EXIT_USAGE, "give just one of --run, --submissions and an output to grade");
    exam x = {files->given ? files->files : (char *[]){(char *)script->string},
              files->given ? files->value : 1,
              files->given,
              .jobs = GIVEN("jobs").value,
              .show = sheet_show,
              .format = GIVEN("format").given ? (int)GIVEN("format").value : SHEET_TEXT};
    x.rules = (marking_rules){
        {sizeof(nq_grade_options), (nq_expect)GIVEN("expect").value, GIVEN("unique").value,
         NQ_SOURCE_PASTED},
        (nq_notation)GIVEN("notation").value,
        (nanos)(GIVEN("timeout_ms").given ? GIVEN("timeout_ms").value : DEFAULT_PATIENCE_MS) *
            MILLISECOND,
        GIVEN("ignore_status").value,
        UNTESTED};
    return hold(&x, args[0].string);
}

command grade_command(void)
{
    command cmd = command_for("nqueens grade", &grade_route);
    cmd.params[0] = (param){"n", PARAM_TEXT, .required = true,
                            .help = "The board's size; to test programs, sizes such as 1-9,12"};
    cmd.params[command_row_named(&cmd, "format")].keywords = sheet_formats;
    command_add(&cmd, own_params, COUNT_OF(own_params));
    cmd.run = run;
    return cmd;
}
