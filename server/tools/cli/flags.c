#include "tools/cli/flags.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "text/nearest.h"
#include "tools/cli/help.h"
#include "tools/cli/input.h"
#include "tools/cli/output.h"
#include "tools/cli/quit.h"

enum { MAX_KERNELS = 6 };

/* Reads a value into an argument, or exits with a message that names its `source`. A list of
 * squares can be too long for a command line, so @FILE stands for what the file holds. */
static void set_value(const param *p, const char *source, const char *value, argument *a)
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

/* Returns the index of the parameter that a word such as --limit or --limit=5 names, or exits. */
static size_t find_flag(const command *cmd, const char *word)
{
    slice typed = {word, strcspn(word, "=")};
    phrase flags[MAX_FLAGS];
    const char *known[2 + MAX_FLAGS + 1] = {"help", "version"}; /* The flags and NULL follow. */
    for (size_t i = 0; i < cmd->count; i++) {
        flags[i] = flag_of(&cmd->params[i]);
        known[2 + i] = flags[i].text + strlen("--");
        if (slice_is(typed, flags[i].text))
            return i;
    }
    if (slice_is(typed, "--shard") && command_row_named(cmd, "part") < cmd->count)
        quit(EXIT_USAGE, "unknown argument \"--shard\"; use --part i/k --method halves, which "
                         "counts the same boards");
    flags_reject("argument", "--", typed, known);
}

/* Takes the words after the flag as files, up to the next flag, and returns how many there are. A
 * shell pattern may match a file with a name like --x, so an existing file is never a flag. */
static size_t read_files(const param *p, char **at, argument *a)
{
    char **files = at + 1;
    size_t count = 0;
    while (files[count] && (strncmp(files[count], "--", 2) != 0 || access(files[count], F_OK) == 0))
        count++;
    if (count == 0 || strchr(*at, '='))
        quit(EXIT_USAGE, "%s needs files after it", flag_of(p).text);
    *a = (argument){.given = true, .files = files, .value = count};
    return count;
}

/* Reads the flag at[0], which may be written --limit 5 or --limit=5. A boolean flag needs no value,
 * but takes a "true" or "false" that follows it. Returns how many further words were taken. */
static size_t read_flag(const command *cmd, char **at, argument *args)
{
    static const char *const booleans[] = {"true", "false", NULL};
    size_t row = find_flag(cmd, *at);
    const param *p = &cmd->params[row];
    if (p->type == PARAM_FILES)
        return read_files(p, at, &args[row]);
    const char *equals = strchr(*at, '=');
    const bool boolean_follows = at[1] && slice_find(slice_of(at[1]), booleans) >= 0;
    if (equals || (p->type == PARAM_BOOLEAN && !boolean_follows)) {
        set_value(p, flag_of(p).text, equals ? equals + 1 : "true", &args[row]);
        return 0;
    }
    if (!at[1])
        quit(EXIT_USAGE, "%s needs a value", flag_of(p).text);
    set_value(p, flag_of(p).text, at[1], &args[row]);
    return 1;
}

/* Reads a word that is not a flag: n, or the name of the input file. Where n may be left out, as in
 * `nqueens validate board.txt`, only a number is taken for n. */
static void read_positional(const command *cmd, const char *word, argument *args)
{
    const size_t pasted = command_row_of(cmd, PARAM_PASTED);
    const bool takes_file = pasted < cmd->count;
    const bool is_number = *word && strspn(word, "0123456789") == strlen(word);
    const bool awaits_n = command_takes_n(cmd) && !args[0].given;
    if (awaits_n && (is_number || !takes_file || cmd->params[0].required))
        set_value(&cmd->params[0], "n", word, &args[0]);
    else if (takes_file && !args[pasted].string)
        args[pasted].string = word;
    else
        quit(EXIT_USAGE, "unknown argument \"%s\"; see --help", word);
}

/* Handles a parameter that the command line left out. */
static void fill_missing(const param *p, argument *a)
{
    const char *value = p->variable ? getenv(p->variable) : NULL;
    if (value && *value)
        set_value(p, p->variable, value, a);
    else if (p->required && p->type != PARAM_PASTED)
        quit(EXIT_USAGE, "%s is required: %s; see --help", p->name, param_allowed(p).text);
}

static void exit_if_help_or_version(const command *cmd, const char *word)
{
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
        help_print(cmd);
    else if (strcmp(word, "--version") == 0)
        printf("%s " NQ_VERSION "\n", program_invocation_short_name);
    else
        return;
    output_flush();
    exit(EXIT_SUCCESS);
}

void flags_read(const command *cmd, char **argv, argument *args)
{
    for (size_t i = 0; i < cmd->count; i++)
        args[i] = param_default(&cmd->params[i]);
    for (char **at = argv + 1; *at; at++) {
        const char *word = *at;
        exit_if_help_or_version(cmd, word);
        /* A lone "-" is standard input, and "-3" is a bad n. Neither is a flag. */
        if (word[0] == '-' && word[1] && !isdigit((unsigned char)word[1]))
            at += read_flag(cmd, at, args);
        else
            read_positional(cmd, word, args);
    }
    for (size_t i = 0; i < cmd->count; i++)
        if (!args[i].given)
            fill_missing(&cmd->params[i], &args[i]);
}

const nq_kernel *flags_kernel(const char *name)
{
    const char *usable[1 + MAX_KERNELS + 1] = {"auto"}; /* The kernels and NULL follow. */
    for (size_t i = 0; i < MAX_KERNELS && nq_kernel_at(i); i++)
        usable[i + 1] = nq_kernel_name(nq_kernel_at(i));
    int index = slice_find(slice_trimmed(slice_of(name)), usable);
    if (index >= 0)
        return nq_kernel_named(usable[index]);
    char allowed[128] = "";
    append_list(allowed, sizeof allowed, usable);
    quit(EXIT_USAGE, "--kernel must be %s on this CPU, not \"%s\"", allowed, name);
}
