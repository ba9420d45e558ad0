#include "tools/marker/submission.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/marker/signature.h"

#define COMPILE_TIMEOUT (60 * SECOND)
enum { MAX_SOURCE_BYTES = 1 << 20, MAX_ERROR_LINE = 300, MAX_OPEN_FOLDERS = 16 };

/* LeetCode's problem 51 asks for the boards, and its problem 52 for their number. */
static const char *leetcode_function(bool counts)
{
    return counts ? "totalNQueens" : "solveNQueens";
}

static bool mentions(slice source, const char *name)
{
    return memmem(source.start, source.length, name, strlen(name)) != NULL;
}

/* Reads a file into static memory. Returns NULL on success, or else why it cannot be read. */
static const char *read_source(const char *path, slice *source)
{
    static char text[MAX_SOURCE_BYTES + 1];
    struct stat info;
    if (stat(path, &info) == 0 && !S_ISREG(info.st_mode))
        return "it is no ordinary file";
    FILE *file = fopen(path, "re");
    if (!file)
        return strerror(errno);
    *source = (slice){text, fread(text, 1, sizeof text, file)};
    const char *fault = ferror(file) ? strerror(errno) : NULL;
    (void)fclose(file);
    return source->length > MAX_SOURCE_BYTES ? "it is larger than 1 MiB" : fault;
}

static bool write_file(const char *name, slice text)
{
    FILE *file = fopen(name, "we");
    bool written = file && fwrite(text.start, 1, text.length, file) == text.length;
    return file && fclose(file) == 0 && written;
}

/* Makes a temporary folder the working one, and puts the source and the driver in it. Returns
 * false, with errno set, on failure. */
static bool set_up_folder(submission *work, slice source)
{
    const char *parent = getenv("TMPDIR");
    char name[PATH_MAX] = "";
    append(name, sizeof name, "%s/nqueens-XXXXXX", parent && *parent ? parent : P_tmpdir);
    if (!mkdtemp(name) || !realpath(name, work->folder) || chdir(work->folder) != 0)
        return false;
    return write_file(work->language->source_name, source) &&
           write_file(work->language->driver_name, language_driver(work->language));
}

/* Sets the variables that languages.h lists. Returns false, with errno set, on failure. */
static bool set_up_environment(const submission *work, slice source, const char *function)
{
    sentence macros = signature_find(source, function, strcmp(work->language->name, "C++") == 0);
    return setenv("TMPDIR", work->folder, true) == 0 && setenv("FUNCTION", function, true) == 0 &&
           setenv("SOURCE", work->language->source_name, true) == 0 &&
           setenv("MACROS", macros.text, true) == 0;
}

/* Returns the line of `text` that holds the character at `at`. */
static sentence line_around(const char *text, const char *at)
{
    while (at > text && at[-1] != '\n')
        at--;
    return sentence_from((slice){at, smaller(strcspn(at, "\n"), MAX_ERROR_LINE)});
}

/* Returns the line that best says why a build failed. A linker or a compiler names the cause in
 * its first error, and an interpreter in its last line. */
static sentence build_error(const run_result *run)
{
    const char *error = strstr(run->first_errors, "undefined reference");
    if (!error)
        error = strstr(run->first_errors, "error:");
    if (error)
        return line_around(slice_trimmed(slice_of(run->first_errors)).start, error);
    slice last = slice_trimmed(slice_of(run->last_errors));
    return line_around(last.start, last.start + last.length);
}

/* Runs the language's build command, which also tells whether the file has LeetCode's function.
 * Returns a blank mark on success.
 *
 * Python and JavaScript have nothing to compile. Their build loads the file and tries the function
 * once at n = 4, to see whether it returns its answer. If that try hangs or crashes, the function
 * is at fault and not the build, so each size is run and reports the fault itself. */
static mark run_build(submission *work, const marking_rules *rules)
{
    const bool is_compiled = work->language->is_compiled;
    const nanos timeout = is_compiled ? COMPILE_TIMEOUT : rules->timeout + SECOND;
    const run_result run = supervisor_run((run_spec){work->language->build, "4\n", timeout,
                                                     .uses_driver = true, .is_confined = true});
    const bool function_failed = !is_compiled && (run.killed || WIFSIGNALED(run.status));
    work->has_function = run.output.length > 0 || function_failed;
    if (!is_compiled && work->has_function)
        return (mark){0};
    if (run.killed)
        return mark_of(BUILD_ERROR, "Does not build within the limits.");
    return run.status ? mark_of(BUILD_ERROR, "Does not build: %s", build_error(&run).text)
                      : (mark){0};
}

mark submission_build(submission *work, const marking_rules *rules)
{
    slice source = slice_of("");
    const char *fault = read_source(work->name, &source);
    if (fault)
        return mark_of(NOT_RUN, "Not run: cannot read it: %s.", fault);
    work->language = language_of(work->name);
    if (!work->language)
        return mark_of(NOT_RUN, "Not run: its name does not end in .py, .java, .c, .cpp or .js.");
    if (!language_is_installed(work->language))
        return mark_of(NOT_RUN, "Not run: %s is not installed.", work->language->tool);

    const bool counts = rules->expect == NQ_EXPECT_COUNT;
    work->has_only_other_function = !mentions(source, leetcode_function(counts)) &&
                                    mentions(source, leetcode_function(!counts));
    if (!set_up_folder(work, source) ||
        !set_up_environment(work, source, leetcode_function(counts)))
        return mark_of(NOT_RUN, "Not run: cannot make a temporary folder for it: %s.",
                       strerror(errno));
    return run_build(work, rules);
}

/* Returns the command with the size in place of each {n}, to be freed; or NULL if out of memory. */
static char *substitute_size(const char *command, unsigned n)
{
    char *line = strdup(command), *at;
    while (line && (at = strstr(line, "{n}"))) {
        char *const before = line;
        if (asprintf(&line, "%.*s%u%s", (int)(at - before), before, n, at + strlen("{n}")) < 0)
            line = NULL;
        free(before);
    }
    return line;
}

static mark run_at_size(const submission *work, const marking_rules *rules, unsigned n)
{
    const char *command = work->name;
    if (work->is_file)
        command = work->has_function ? work->language->call : work->language->run;
    char input[16] = "";
    if (work->is_file || !strstr(command, "{n}"))
        append(input, sizeof input, "%u\n", n);
    char *line = substitute_size(command, n);
    run_spec spec = {line, input, rules->timeout, .uses_driver = work->has_function,
                     .is_confined = work->is_file};
    mark m = line ? mark_run(rules, spec, n, !work->is_file)
                  : mark_of(NOT_RUN, "Not run: out of memory.");
    free(line);
    return m;
}

mark submission_run(const submission *work, const marking_rules *rules, unsigned n)
{
    const bool counts = rules->expect == NQ_EXPECT_COUNT;
    mark m =
        mark_is_blank(&work->build_failure) ? run_at_size(work, rules, n) : work->build_failure;
    if (m.result != PASS && work->has_only_other_function)
        append(m.summary.text, sizeof m.summary, " It has no %s; for its %s, use --expect %s.",
               leetcode_function(counts), leetcode_function(!counts), counts ? "all" : "count");
    return m;
}

/* nftw calls this for each entry. It returns 0 even on failure, so that the rest is removed. */
static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *place)
{
    (void)info;
    (void)kind;
    (void)place;
    (void)remove(path);
    return 0;
}

void submission_clean_up(const submission *work)
{
    /* The walk follows no link and crosses no mount, so it cannot leave the folder. */
    if (*work->folder)
        nftw(work->folder, remove_entry, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
