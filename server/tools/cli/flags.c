#include "tools/cli/flags.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "text/nearest.h"
#include "tools/cli/help.h"
#include "tools/cli/input.h"
#include "tools/cli/output.h"
#include "tools/cli/quit.h"

/* A list of squares can be too long for a command line, so @FILE stands for what the file holds. */
static void set(const param *p, const char *source, const char *value, argument *a)
{
    slice text =
        p->type == PARAM_SQUARES && *value == '@' ? input_read(value + 1) : slice_of(value);
    if (!param_read(p, text, a))
        quit(EXIT_USAGE, "%s must be %s, not \"%s\"", source, param_allowed(p).text,
             excerpt_of(text).text);
    a->string = value;
}

void flags_reject(const char *what, const char *dashes, slice typed, const char *const *known)
{
    size_t skipped = strspn(typed.start, "-");
    const char *meant = nearest_word((slice){typed.start + skipped, typed.length - skipped}, known);
    if (meant)
        quit(EXIT_USAGE, "unknown %s \"%s\"; did you mean %s%s?", what, excerpt_of(typed).text,
             dashes, meant);
    quit(EXIT_USAGE, "unknown %s \"%s\"; see --help", what, excerpt_of(typed).text);
}

static size_t find_flag(const command *cmd, const char *word)
{
    slice typed = {word, strcspn(word, "=")};
    phrase flags[MAX_FLAGS];
    const char *known[MAX_FLAGS + 3] = {"help", "version"};
    for (size_t i = 0; i < cmd->count; i++) {
        flags[i] = flag_of(&cmd->params[i]);
        known[i + 2] = flags[i].text + strlen("--");
        if (slice_is(typed, flags[i].text))
            return i;
    }
    flags_reject("argument", "--", typed, known);
}

/* A file may be named like a flag, as when a pattern matched it. */
static size_t read_files(const param *p, char **at, argument *a)
{
    *a = (argument){.given = true, .files = at + 1};
    while (a->files[a->value] &&
           (strncmp(a->files[a->value], "--", 2) != 0 || access(a->files[a->value], F_OK) == 0))
        a->value++;
    if (!a->value || strchr(*at, '='))
        quit(EXIT_USAGE, "%s needs files after it", flag_of(p).text);
    return a->value;
}

/* Returns how many more words the flag took. */
static size_t read_flag(const command *cmd, char **at, argument *args)
{
    size_t row = find_flag(cmd, *at);
    const param *p = &cmd->params[row];
    if (p->type == PARAM_FILES)
        return read_files(p, at, &args[row]);
    const char *equals = strchr(*at, '=');
    bool takes_next =
        !equals &&
        (p->type != PARAM_BOOLEAN ||
         (at[1] && slice_find(slice_of(at[1]), (const char *[]){"true", "false", NULL}) >= 0));
    if (takes_next && !at[1])
        quit(EXIT_USAGE, "%s needs a value", flag_of(p).text);
    set(p, flag_of(p).text, takes_next ? at[1] : equals ? equals + 1 : "true", &args[row]);
    return takes_next;
}

static void read_word(const command *cmd, const char *word, argument *args)
{
    size_t pasted = command_row_of(cmd, PARAM_PASTED);
    bool is_number = *word && !word[strspn(word, "0123456789")];
    if (command_takes_n(cmd) && !args[0].given &&
        (pasted == cmd->count || cmd->params[0].required || is_number))
        set(&cmd->params[0], "n", word, &args[0]);
    else if (pasted < cmd->count && !args[pasted].string)
        args[pasted].string = word;
    else
        quit(EXIT_USAGE, "unknown argument \"%s\"; see --help", word);
}

static void fill_missing(const param *p, argument *a)
{
    const char *value = p->variable ? getenv(p->variable) : NULL;
    if (value && *value)
        set(p, p->variable, value, a);
    else if (p->required && p->type != PARAM_PASTED)
        quit(EXIT_USAGE, "%s is required: %s; see --help", p->name, param_allowed(p).text);
}

void flags_read(const command *cmd, char **argv, argument *args)
{
    for (size_t i = 0; i < cmd->count; i++)
        args[i] = param_default(&cmd->params[i]);
    for (char **at = argv + 1; *at; at++) {
        if (strcmp(*at, "--help") == 0 || strcmp(*at, "-h") == 0) {
            help_print(cmd);
            output_flush();
            exit(EXIT_SUCCESS);
        }
        if (strcmp(*at, "--version") == 0) {
            printf("%s " NQ_VERSION "\n", program_invocation_short_name);
            output_flush();
            exit(EXIT_SUCCESS);
        }
        if (**at == '-' && (*at)[1] && !strchr("0123456789", (*at)[1]))
            at += read_flag(cmd, at, args);
        else
            read_word(cmd, *at, args);
    }
    for (size_t i = 0; i < cmd->count; i++)
        if (!args[i].given)
            fill_missing(&cmd->params[i], &args[i]);
}

const nq_kernel *flags_kernel(const char *name)
{
    const char *usable[8] = {"auto"};
    for (size_t i = 0; i + 2 < COUNT_OF(usable) && nq_kernel_at(i); i++)
        usable[i + 1] = nq_kernel_name(nq_kernel_at(i));
    int index = slice_find(slice_trimmed(slice_of(name)), usable);
    if (index >= 0)
        return nq_kernel_named(usable[index]);
    char allowed[128] = "";
    append_list(allowed, sizeof allowed, usable);
    quit(EXIT_USAGE, "--kernel must be %s on this CPU, not \"%s\"", allowed, name);
}
