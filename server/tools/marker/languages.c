#include "tools/marker/languages.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/cli/quit.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const language languages[] = {
    {"Python", "python3", WORDS("py"), .script = "python.sh"},
    {"Java", "javac", WORDS("java"), "java.sh", .is_compiled = true},
    {"C", "cc", WORDS("c"), "c.sh", .is_native = true, .is_compiled = true},
    {"C++", "c++", WORDS("cpp", "cc", "cxx", "c++"), "c.sh", .is_native = true, .is_cpp = true,
     .is_compiled = true},
    {"JavaScript", "node", WORDS("js", "cjs", "mjs"), .script = "javascript.sh"},
};

const language *language_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < COUNT_OF(languages); i++)
        if (slice_find(slice_of(dot + 1), languages[i].extensions) >= 0)
            return &languages[i];
    return NULL;
}

string_list language_command(const language *lang, const char *step)
{
    /* Find the language's script among the embedded files. */
    size_t i = 0;
    while (i + 1 < driver_count && strcmp(drivers[i].name, lang->script) != 0)
        i++;
    char *script = allocated_or_quit(strndup(drivers[i].text.start, drivers[i].text.length));
    const char *const words[] = {"sh", "-c", script, lang->tool, step};
    string_list command = {0};
    for (size_t word = 0; word < COUNT_OF(words); word++)
        string_list_add(&command, words[word]);
    free(script);
    return command;
}

/* Turns a forked process into the step "locate", which prints to `output`. The step runs with the
 * user's rights. It runs in the folder /, because a tool might load code from the working folder,
 * and that folder may hold the homework. */
static _Noreturn void exec_locate(const language *lang, int output)
{
    dup2(output, STDOUT_FILENO);
    const int null = open("/dev/null", O_RDWR | O_CLOEXEC);
    dup2(null, STDIN_FILENO);
    dup2(null, STDERR_FILENO);
    if (chdir("/") == 0)
        execv("/bin/sh", language_command(lang, "locate").items);
    _exit(EXIT_FAILURE);
}

static void locate(const language *lang, toolchain *found)
{
    int ends[2];
    const pid_t pid = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (pid < 0)
        quit(EXIT_UNFINISHED, "cannot start a shell: %s", strerror(errno));
    if (pid == 0)
        exec_locate(lang, ends[1]);
    close(ends[1]);
    FILE *output = allocated_or_quit(fdopen(ends[0], "r"));
    for (char line[PATH_MAX]; fgets(line, sizeof line, output);) {
        *strchrnul(line, '\n') = '\0';
        if (*line == '/')
            string_list_add(&found->paths, line);
        else if (strchr(line, '='))
            string_list_add(&found->variables, line);
        if (strncmp(line, "TOOL=/", strlen("TOOL=/")) == 0)
            found->is_installed = true;
    }
    (void)fclose(output);
    waitpid(pid, NULL, 0);
}

const toolchain *language_toolchain(const language *lang)
{
    static toolchain toolchains[COUNT_OF(languages)];
    toolchain *found = &toolchains[lang - languages];
    if (found->was_located)
        return found;
    found->was_located = true;
    locate(lang, found);
    if (!found->is_installed)
        complain("%s is not installed, so %s files are not run", lang->tool, lang->name);
    return found;
}
