#include "tools/marker/languages.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "tools/cli/quit.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* This is the build for C and C++. If $MACROS is empty, the file is compiled as a program.
 * Otherwise the driver is compiled, and it includes the file. The first try has the headers that
 * LeetCode supplies. Those may clash with the file's own names, so a second try goes without them.
 *
 * Nothing is optimised, because that is how students try their code. For example, a missing return
 * is often harmless without optimisation, and a crash with it. */
#define COMPILE(compiler, driver)                                                                  \
    "build() { " compiler " -w -fpermissive -pthread -o program \"$@\" -lm; }; "                   \
    "[ -n \"$MACROS\" ] || { build $SOURCE; exit; }; echo function >&3; "                          \
    "set -- $MACROS -DSUBMISSION=\\\"$SOURCE\\\" " driver "; "                                     \
    "build -DSUPPLIED \"$@\" || build \"$@\" 2>/dev/null"

#define JAVA                                                                                       \
    "exec java -Xmx1g -XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8 "                    \
    "-Dstdout.encoding=UTF-8 "

/* Both rows for JavaScript end with these members. Node tells a module by its file name. */
#define NODE(source)                                                                               \
    source, "driver.cjs", "exec node driver.cjs $SOURCE $FUNCTION",                                \
        "exec node driver.cjs $SOURCE $FUNCTION {n}", "exec node $SOURCE {n}"

/* Each row has: the name, the tool, whether it compiles, the extensions, the names of the source
 * and the driver, and the commands to build, to call the function, and to run as a program. */
static const language languages[] = {
    {"Python", "python3", false, WORDS("py"), "submission.py", "driver.py",
     "exec python3 -B driver.py $FUNCTION", "exec python3 -B -X utf8 driver.py $FUNCTION {n}",
     "exec python3 -B -X utf8 $SOURCE {n}"},
    {"Java", "javac", true, WORDS("java"), "submission.java", "Driver.java",
     JAVA "-XX:TieredStopAtLevel=1 Driver.java build $FUNCTION",
     JAVA "-cp classes NQueensDriver call $FUNCTION {n}", JAVA "-cp classes NQueensDriver run {n}"},
    {"C", "cc", true, WORDS("c"), "submission.c", "driver.c", COMPILE("cc -std=gnu17", "driver.c"),
     "exec ./program {n}", "exec ./program {n}"},
    {"C++", "c++", true, WORDS("cpp", "cc", "cxx", "c++"), "submission.cpp", "driver.cpp",
     COMPILE("c++ -std=gnu++20 -fno-access-control", "driver.cpp"), "exec ./program {n}",
     "exec ./program {n}"},
    {"JavaScript", "node", false, WORDS("js", "cjs"), NODE("submission.js")},
    {"JavaScript", "node", false, WORDS("mjs"), NODE("submission.mjs")},
};

const language *language_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < COUNT_OF(languages); i++)
        if (slice_find(slice_of(dot + 1), languages[i].extensions) >= 0)
            return &languages[i];
    return NULL;
}

bool language_is_installed(const language *lang)
{
    for (const char *folder = getenv("PATH"); folder;) {
        const char *end = strchrnul(folder, ':');
        char path[PATH_MAX] = "";
        append(path, sizeof path, "%.*s/%s", (int)(end - folder), folder, lang->tool);
        if (access(path, X_OK) == 0)
            return true;
        folder = *end ? end + 1 : NULL;
    }
    return false;
}

void languages_report_missing(const char *const *paths, size_t count)
{
    const char *reported[COUNT_OF(languages) + 1] = {NULL};
    size_t reported_count = 0;
    for (size_t i = 0; i < count; i++) {
        const language *lang = language_of(paths[i]);
        if (!lang || language_is_installed(lang) || slice_find(slice_of(lang->tool), reported) >= 0)
            continue;
        complain("%s is not installed, so %s files are not run", lang->tool, lang->name);
        reported[reported_count++] = lang->tool;
    }
}

slice language_driver(const language *lang)
{
    const driver *file = drivers;
    while (strcmp(file->name, lang->driver_name) != 0)
        file++;
    return file->text;
}
