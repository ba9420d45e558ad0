#include "tools/marker/submission.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/marker/signature.h"

#define BUILD_PATIENCE (60 * SECOND)

static const char *const functions[] = {"solveNQueens", "totalNQueens"};

static bool write_file(const char *name, slice text)
{
    FILE *out = fopen(name, "we");
    bool written = out && fwrite(text.start, 1, text.length, out) == text.length;
    return out && fclose(out) == 0 && written;
}

/* Returns NULL, or why it cannot be read. */
static const char *read_source(const char *path, slice *source)
{
    static char text[(MAX_SOURCE_KIB << 10) + 1];
    struct stat about;
    if (stat(path, &about) == 0 && !S_ISREG(about.st_mode))
        return "it is no ordinary file";
    FILE *in = fopen(path, "re");
    if (!in)
        return strerror(errno);
    *source = (slice){text, fread(text, 1, sizeof text, in)};
    const char *fault = ferror(in)                      ? strerror(errno)
                        : source->length == sizeof text ? "it is larger than 1 MiB"
                                                        : NULL;
    (void)fclose(in);
    return fault;
}

static bool enter_new_folder(entrant *e)
{
    const char *temporary = getenv("TMPDIR");
    char name[PATH_MAX] = "";
    append(name, sizeof name, "%s/nqueens-XXXXXX", temporary && *temporary ? temporary : P_tmpdir);
    return mkdtemp(name) && realpath(name, e->folder) && chdir(e->folder) == 0 &&
           setenv("TMPDIR", e->folder, 1) == 0;
}

/* A compiler names its first error first, and an interpreter last. */
static sentence first_error(const child_result *r)
{
    const char *text = r->first_errors, *at = strstr(text, "undefined reference");
    at = at ? at : strstr(text, "error:");
    text = at ? text : r->last_errors;
    slice all = slice_trimmed(slice_of(text));
    at = at ? at : all.start + all.length;
    const char *gap = memrchr(all.start, '\n', (size_t)(at - all.start)),
               *line = gap ? gap + 1 : all.start;
    return sentence_from((slice){line, smaller(strcspn(line, "\n"), 300)});
}

static mark build(entrant *e, const marking_rules *rules, slice source)
{
    const language *l = e->language;
    const bool counts = rules->options.expect == NQ_EXPECT_COUNT;
    const char *function = functions[counts], *other = functions[!counts];
    e->has_only_the_other = !memmem(source.start, source.length, function, strlen(function)) &&
                            memmem(source.start, source.length, other, strlen(other));
    if (!enter_new_folder(e) || !write_file(l->source, source) ||
        !write_file(l->driver, language_driver(l)) || setenv("SOURCE", l->source, 1) ||
        setenv("FUNCTION", function, 1) ||
        setenv("MACROS", signature_find(source, function, strcmp(l->name, "C++") == 0).text, 1))
        return mark_of(NOT_RUN, "Not run: cannot make a temporary folder for it: %s.",
                       strerror(errno));
    /* A script's driver tries the function once, so there a fate is the function's own. */
    nanos patience = l->is_compiled ? BUILD_PATIENCE : rules->patience + SECOND;
    child_result r = keeper_run((child_task){l->build, "4\n", patience, true, true});
    e->has_function = r.output.length || (!l->is_compiled && (r.fate || WIFSIGNALED(r.status)));
    if (r.fate && l->is_compiled)
        return mark_of(BUILD_ERROR, "Does not build within the limits.");
    if (!r.fate && r.status && (l->is_compiled || !e->has_function))
        return mark_of(BUILD_ERROR, "Does not build: %s", first_error(&r).text);
    return (mark){0};
}

void entrant_prepare(entrant *e, const marking_rules *rules)
{
    if (!e->is_a_file)
        return;
    slice source = slice_of("");
    const char *fault = read_source(e->name, &source);
    e->language = language_of(e->name);
    e->unbuilt =
        fault ? mark_of(NOT_RUN, "Not run: cannot read it: %s.", fault)
        : !e->language
            ? mark_of(NOT_RUN, "Not run: its name does not end in .py, .java, .c, .cpp or .js.")
        : !language_is_installed(e->language)
            ? mark_of(NOT_RUN, "Not run: %s is not installed.", e->language->tool)
            : build(e, rules, source);
}

/* With the size for each {n}; to be freed. */
static char *fill_in(const char *command, const char *n)
{
    char *line = NULL;
    size_t length;
    FILE *out = open_memstream(&line, &length);
    for (const char *at; out && (at = strstr(command, "{n}")); command = at + strlen("{n}"))
        fprintf(out, "%.*s%s", (int)(at - command), command, n);
    return out && fputs(command, out) >= 0 ? finish_stream(out, &line) : NULL;
}

static mark run(const entrant *e, const marking_rules *rules, unsigned size)
{
    char n[16] = "", input[16] = "";
    append(n, sizeof n, "%u", size);
    if (e->is_a_file || !strstr(e->name, "{n}"))
        append(input, sizeof input, "%u\n", size);
    char *line = fill_in(!e->is_a_file     ? e->name
                         : e->has_function ? e->language->call
                                           : e->language->run,
                         n);
    mark m = line ? mark_run(rules, (child_task){line, input, 0, e->has_function, e->is_a_file},
                             size, !e->is_a_file)
                  : mark_of(NOT_RUN, "Not run: out of memory.");
    free(line);
    return m;
}

mark entrant_try(const entrant *e, const marking_rules *rules, unsigned n)
{
    const bool counts = rules->options.expect == NQ_EXPECT_COUNT;
    mark m = *e->unbuilt.summary.text ? e->unbuilt : run(e, rules, n);
    if (m.result != PASS && e->has_only_the_other)
        append(m.summary.text, sizeof m.summary, " It has no %s; for its %s, use --expect %s.",
               functions[counts], functions[!counts], counts ? "all" : "count");
    return m;
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place)
{
    (void)about, (void)kind, (void)place;
    (void)remove(path);
    return 0;
}

void entrant_clear_away(const entrant *e)
{
    if (*e->folder)
        nftw(e->folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
