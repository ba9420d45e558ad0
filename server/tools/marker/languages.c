#include "tools/marker/languages.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "text/message.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Not optimised, as students try them: a missing return is harmless only so. What LeetCode supplies
 * may clash with a file's own names, so there is a second try without it. */
#define COMPILE(compiler, driver)                                                                  \
    "build() { " compiler " -w -fpermissive -pthread -o program \"$@\" -lm; }; "                   \
    "[ -n \"$MACROS\" ] || { build $SOURCE; exit; }; echo function >&3; "                          \
    "set -- $MACROS -DSUBMISSION=\\\"$SOURCE\\\" " driver "; "                                     \
    "build -DSUPPLIED \"$@\" || build \"$@\" 2>/dev/null"

#define JAVA                                                                                       \
    "exec java -Xmx1g -XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8 "                    \
    "-Dstdout.encoding=UTF-8 "
#define NODE(source)                                                                               \
    source, "driver.cjs", "exec node driver.cjs $SOURCE $FUNCTION",                                \
        "exec node driver.cjs $SOURCE $FUNCTION {n}", "exec node $SOURCE {n}"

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

bool language_is_installed(const language *l)
{
    for (const char *folder = getenv("PATH"), *end; folder; folder = *end ? end + 1 : NULL) {
        char path[PATH_MAX] = "";
        end = strchrnul(folder, ':');
        append(path, sizeof path, "%.*s/%s", (int)(end - folder), folder, l->tool);
        if (access(path, X_OK) == 0)
            return true;
    }
    return false;
}

slice language_driver(const language *l)
{
    const driver *file = drivers;
    while (strcmp(file->name, l->driver) != 0)
        file++;
    return file->text;
}
