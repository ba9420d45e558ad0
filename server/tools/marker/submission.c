/* A submission's temporary folder has four subfolders. A build may write all of them. A run may
 * read all of them, but write only the last:
 *
 *     sources/   is the copy of the student's source files
 *     drivers/   has the files of drivers/
 *     build/     has what the build makes
 *     work/      is the working folder, $HOME and $TMPDIR, and is emptied before each size */
#include "tools/marker/submission.h"

#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "tools/cli/quit.h"
#include "tools/marker/c_plan.h"
#include "tools/marker/processes.h"

#define COMPILE_TIMEOUT (60 * SECOND)
enum {
    MAX_ERROR_LINE = 300,       /* A summary quotes this many bytes of a build's error. */
    MIN_FOLDER_BYTES = 2 << 20, /* With less room than this, even a right program might fail. */
};

/* Programs that were written on Windows call these, as in system("pause"). Here they do nothing. */
static const char *const console_commands[] = {"pause", "PAUSE", "cls",   "CLS",
                                               "clear", "color", "title", "chcp"};

static source_set sources; /* This is too large for the stack. */

/* ---- In the grader ---- */

/* The whole folder around a submission is hidden, since it may hold work that was not named. If the
 * path is a link, the folder around its target is hidden too. */
static void hide_homework(sandbox *box, const char *path)
{
    file_path copy = {""};
    append(copy.text, sizeof copy, "%s", path);
    sandbox_hide(box, dirname(copy.text));
    if (realpath(path, copy.text))
        sandbox_hide(box, dirname(copy.text));
}

void submissions_prepare(const char *const *paths, size_t count, size_t jobs, sandbox *box)
{
    sandbox_hide(box, folder_for_temporaries());
    for (size_t i = 0; i < count; i++) {
        hide_homework(box, paths[i]);
        const mark failure = sources_read(paths[i], &sources);
        if (mark_is_blank(&failure))
            language_toolchain(sources.language);
    }
    /* A submission can exceed its limit for a moment before it is caught, so all submissions
     * together get only a quarter of the free space. */
    const uint64_t share = folder_free_bytes(folder_for_temporaries()) / 4 / jobs;
    box->max_folder_bytes = smaller(share, (uint64_t)MAX_FOLDER_MIB << 20);
}

/* ---- Setting up ---- */

static file_path subfolder(const submission *work, const char *name)
{
    return path_in(work->folder.text, name);
}

static mark folder_failure(int error)
{
    return mark_of(NOT_RUN, "Not run: cannot make a temporary folder for it: %s.", strerror(error));
}

/* Looks for faults of this machine that would otherwise be blamed on the student. Returns a blank
 * mark if there is none. */
static mark check_machine(const submission *work)
{
    if (!language_toolchain(work->language)->is_installed)
        return mark_of(NOT_RUN, "Not run: %s is not installed.", work->language->tool);
    if (!processes_can_be_listed())
        return mark_of(NOT_RUN, "Not run: /proc is not mounted, or does not list child processes.");
    if (!*work->folder.text)
        return folder_failure(work->folder_error);
    if (work->sandbox.max_folder_bytes < MIN_FOLDER_BYTES)
        return mark_of(NOT_RUN, "Not run: the temporary folder's disk is nearly full. Set TMPDIR "
                                "to another folder.");
    struct statvfs disk;
    const bool is_noexec = statvfs(work->folder.text, &disk) == 0 && (disk.f_flag & ST_NOEXEC);
    if (is_noexec && work->language->is_native)
        return mark_of(NOT_RUN, "Not run: the temporary folder's disk is mounted with noexec. Set "
                                "TMPDIR to another folder.");
    return (mark){0};
}

static bool write_into(const submission *work, const char *where, const char *name, slice text)
{
    return folder_write_file(path_in(subfolder(work, where).text, name), text, S_IRWXU);
}

/* Fills the temporary folder, and enters work/. Returns false, with errno set, on failure. */
static bool fill_folder(const submission *work)
{
    for (size_t i = 0; i < sources.count; i++)
        if (!write_into(work, "sources", sources.files[i].name, sources.files[i].text))
            return false;
    for (size_t i = 0; i < driver_count; i++)
        if (!write_into(work, "drivers", drivers[i].name, drivers[i].text))
            return false;
    for (size_t i = 0; i < COUNT_OF(console_commands); i++)
        if (!write_into(work, "drivers", console_commands[i], slice_of("")))
            return false;
    return mkdir(subfolder(work, "build").text, S_IRWXU) == 0 &&
           mkdir(subfolder(work, "work").text, S_IRWXU) == 0 &&
           chdir(subfolder(work, "work").text) == 0;
}

static void set_variable(const char *name, const char *value)
{
    if (setenv(name, value, true) != 0)
        quit(EXIT_UNFINISHED, "out of memory");
}

/* Sets the variables that languages.h lists. In the sandbox, none of the user's own is kept. */
static void set_environment(const submission *work, const char *function)
{
    if (work->sandbox.is_confined) {
        clearenv();
        set_variable("HOME", subfolder(work, "work").text);
    }
    char *path = NULL;
    const char *rest = getenv("PATH") ? getenv("PATH") : "/usr/local/bin:/usr/bin:/bin";
    if (asprintf(&path, "%s:%s", subfolder(work, "drivers").text, rest) < 0)
        quit(EXIT_UNFINISHED, "out of memory");
    set_variable("PATH", path);
    free(path);
    set_variable("LC_ALL", "C.UTF-8");
    set_variable("TMPDIR", subfolder(work, "work").text);
    set_variable("SOURCES", subfolder(work, "sources").text);
    set_variable("DRIVERS", subfolder(work, "drivers").text);
    set_variable("BUILD", subfolder(work, "build").text);
    set_variable("FUNCTION", function);
    const string_list *variables = &language_toolchain(work->language)->variables;
    for (size_t i = 0; i < variables->count; i++)
        putenv(variables->items[i]);
}

/* ---- Building ---- */

/* Adds the files to build to the command. Returns a blank mark on success. */
static mark add_files(string_list *command, const char *function)
{
    if (!sources.language->is_native) {
        for (size_t i = 0; i < sources.count; i++)
            if (sources.files[i].language)
                string_list_add(command, sources.files[i].name);
        return (mark){0};
    }
    c_plan plan = {0};
    const mark failure = c_plan_make(&sources, function, &plan, command);
    if (!mark_is_blank(&failure))
        return failure;
    set_variable("ENTRY", plan.entry->name);
    set_variable("MACROS", plan.macros.text);
    return (mark){0};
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
    static const char *const signs[] = {"undefined reference", "multiple definition", "error:"};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (strstr(run->first_errors, signs[i]))
            return line_around(run->first_errors, strstr(run->first_errors, signs[i]));
    const slice last = slice_trimmed(slice_of(run->last_errors));
    return line_around(last.start, last.start + last.length);
}

/* Returns the last line of the build's answer, which languages.h describes. */
static file_path last_answer(const run_result *run)
{
    const slice last = slice_last_line(run->output);
    file_path line = {""};
    append(line.text, sizeof line, "%.*s", (int)last.length, last.start);
    return line;
}

/* Returns a blank mark if the build has succeeded.
 *
 * Python and JavaScript have nothing to compile. Their build answers "function", and then tries the
 * function at n = 4, to see whether it returns its answer. If that try hangs or crashes, the answer
 * stands. The function is at fault and not the build, so each size reports the fault itself. */
static mark read_build_answer(submission *work, const run_result *run)
{
    file_path line = last_answer(run);
    char *rest = line.text;
    const char *word = strsep(&rest, " ");
    work->has_function = strcmp(word, "function") == 0;
    if (rest && (work->has_function || strcmp(word, "program") == 0)) {
        set_variable("ENTRY", rest);
        return (mark){0};
    }
    if (rest && strcmp(word, "unclear") == 0)
        return mark_of(UNCLEAR, "Unclear which file to run: %s.", rest);
    if (rest && strcmp(word, "missing") == 0)
        return mark_of(NOT_RUN, "Not run: it uses %s, which is not installed.", rest);
    if (run->killed && run->killed != NOT_STARTED)
        return mark_of(BUILD_ERROR, "Does not build within the limits.");
    if (strcmp(word, "error") == 0 && !run_met_full_disk(run))
        return mark_of(BUILD_ERROR, "Does not build: %s", build_error(run).text);
    return mark_of(NOT_RUN, "Not run: %s does not work here: %s", work->language->tool,
                   build_error(run).text);
}

static mark run_build(submission *work, const marking_rules *rules, const string_list *command,
                      FILE *details)
{
    sandbox box = work->sandbox;
    box.files.writable = work->folder.text;
    /* The build of Python or JavaScript tries the function at n = 4, and so gets the time of a run
     * and a second more. The "4" on standard input is for a file that reads n as it is loaded. */
    const nanos timeout = work->language->is_compiled ? COMPILE_TIMEOUT : rules->timeout + SECOND;
    const run_result run =
        supervisor_run((run_spec){command->items, "4\n", timeout, .uses_driver = true, &box});
    const mark failure = read_build_answer(work, &run);
    if (!mark_is_blank(&failure))
        mark_quote(details, "The build wrote:", slice_of(run.first_errors));
    else if (work->language->is_native) /* The sandbox refused the linker's chmod. */
        chmod(subfolder(work, "build/program").text, S_IRWXU);
    return failure;
}

mark submission_build(submission *work, const marking_rules *rules, FILE *details)
{
    mark failure = sources_read(work->name, &sources);
    work->language = sources.language;
    if (mark_is_blank(&failure))
        failure = check_machine(work);
    if (!mark_is_blank(&failure))
        return failure;
    if (!fill_folder(work))
        return folder_failure(errno);

    const bool wants_count = rules->expect == NQ_EXPECT_COUNT;
    const char *function = leetcode_function(wants_count);
    work->has_only_other_function = !sources_mention(&sources, function) &&
                                    sources_mention(&sources, leetcode_function(!wants_count));
    work->sandbox.files.toolchain = language_toolchain(work->language)->paths;
    work->sandbox.files.readable = work->folder.text;
    set_environment(work, function);
    string_list command = language_command(work->language, "build");
    failure = add_files(&command, function);
    if (mark_is_blank(&failure))
        failure = run_build(work, rules, &command, details);
    string_list_free(&command);
    return failure;
}

/* ---- Running ---- */

/* Returns the command with the size in place of each {n}. The caller frees it. */
static char *substitute_size(const char *command, const char *size)
{
    char *line = allocated_or_quit(strdup(command));
    for (const char *at = strstr(line, "{n}"); at; at = strstr(line, "{n}")) {
        char *const before = line;
        if (asprintf(&line, "%.*s%s%s", (int)(at - before), before, size, at + strlen("{n}")) < 0)
            quit(EXIT_UNFINISHED, "out of memory");
        free(before);
    }
    return line;
}

/* Runs the submission once. A program reads n on standard input, and so does the command of --run
 * unless it has {n}. */
static mark run_at_size(const submission *work, const marking_rules *rules, unsigned n,
                        FILE *details)
{
    char size[16] = "", input[16] = "";
    append(size, sizeof size, "%u", n);
    if (work->is_path || !strstr(work->name, "{n}"))
        append(input, sizeof input, "%u\n", n);
    if (!work->is_path) {
        char *const command[] = {"sh", "-c", substitute_size(work->name, size), NULL};
        const mark m =
            mark_run(rules, (run_spec){command, input, .timeout = rules->timeout}, n, details);
        free(command[2]);
        return m;
    }

    const file_path working_folder = subfolder(work, "work");
    mkdir(working_folder.text, S_IRWXU); /* The build could have removed it. */
    if (!folder_clear(working_folder.text) || chdir(working_folder.text) != 0)
        return folder_failure(errno);
    sandbox box = work->sandbox;
    box.files.writable = working_folder.text;
    string_list command = language_command(work->language, work->has_function ? "call" : "run");
    string_list_add(&command, size);
    const run_spec spec = {command.items, input, rules->timeout, .uses_driver = work->has_function,
                           &box};
    const mark m = mark_run(rules, spec, n, details);
    string_list_free(&command);
    return m;
}

mark submission_run(const submission *work, const marking_rules *rules, unsigned n, FILE *details)
{
    const bool wants_count = rules->expect == NQ_EXPECT_COUNT;
    mark m = work->build_failure;
    if (mark_is_blank(&m))
        m = run_at_size(work, rules, n, details);
    if (m.result == PASS || !work->has_only_other_function)
        return m;
    /* A summary that quotes the program's last error may lack a full stop. */
    const bool has_full_stop = m.summary.text[strlen(m.summary.text) - 1] == '.';
    append(m.summary.text, sizeof m.summary, "%s It has no %s; for its %s, use --expect %s.",
           has_full_stop ? "" : ".", leetcode_function(wants_count),
           leetcode_function(!wants_count), wants_count ? "all" : "count");
    return m;
}
