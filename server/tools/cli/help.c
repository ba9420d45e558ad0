#include "tools/cli/help.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

/* Returns a line such as "nqueens validate [n] [FILE] [flags]". */
static phrase usage_of(const command *cmd)
{
    phrase usage = {""};
    const char *n = cmd->params[0].required ? " n" : " [n]";
    append(usage.text, sizeof usage, "%s%s%s [flags]", cmd->name, command_takes_n(cmd) ? n : "",
           command_row_of(cmd, PARAM_PASTED) < cmd->count ? " [FILE]" : "");
    return usage;
}

/* Returns a parameter as the user types it, such as "n" or "--submissions FILE...". */
static phrase term_of(const param *p)
{
    phrase term = strcmp(p->name, "n") == 0 ? (phrase){"n"} : flag_of(p);
    append(term.text, sizeof term, "%s", p->type == PARAM_FILES ? " FILE..." : "");
    return term;
}

/* Returns a parameter's help, with its choices, its [default] and its ($VARIABLE). */
static sentence meaning_of(const param *p)
{
    sentence s = {""};
    append(s.text, sizeof s, "%s", p->help);
    if (p->type == PARAM_KEYWORD)
        append(s.text, sizeof s, ": %s", param_allowed(p).text);
    if (p->type == PARAM_WHOLE && strcmp(p->name, "n") == 0)
        append(s.text, sizeof s, " (%" PRIu64 " to %" PRIu64 ")", p->min, p->max);
    else if (p->default_text || p->type == PARAM_KEYWORD)
        append(s.text, sizeof s, " [%s]",
               p->default_text ? p->default_text : p->keywords[p->default_value]);
    else if (p->type == PARAM_WHOLE)
        append(s.text, sizeof s, " [%" PRIu64 "]", p->default_value);
    if (p->variable)
        append(s.text, sizeof s, " ($%s)", p->variable);
    return s;
}

void help_print(const command *cmd)
{
    printf("Usage: %s\n%s\n\n", usage_of(cmd).text, cmd->summary);
    for (const param *p = cmd->params; p < cmd->params + cmd->count; p++)
        printf("  %-21s %s\n", term_of(p).text, meaning_of(p).text);
    printf("  --help, --version\n\nExample: %s %s\n", cmd->name, cmd->example);
}

/* Prints roff markup, and then a line of plain text. Unescaped, hyphens and apostrophes would come
 * out in typographic forms that a shell does not take. \& keeps a leading dot from being markup. */
static void print_roff(const char *markup, const char *text)
{
    printf("%s\\&", markup);
    for (; *text; text++)
        if (*text == '\'')
            printf("\\(aq");
        else
            printf(*text == '-' ? "\\-" : "%c", *text);
    putchar('\n');
}

void help_print_manual(const command *commands, size_t count, const char *about)
{
    const char *program = commands[0].name;
    printf(".TH ");
    for (const char *at = program; *at; at++)
        putchar(toupper(*at));
    printf(" 1 \"\" \"nqueens " NQ_VERSION "\"\n.nh\n.ad l\n.SH NAME\n%s \\- %s\n.SH SYNOPSIS\n",
           program, about);
    for (const command *cmd = commands; cmd < commands + count; cmd++)
        print_roff(cmd > commands ? ".br\n" : "", usage_of(cmd).text);
    puts(".SH DESCRIPTION\nRows and columns count from 0. Defaults stand in brackets.\n"
         "Squares may also be given as @FILE.");
    if (count > 1)
        puts("Into a pipe or a file, a command prints what its route would answer; on a terminal, "
             "it writes for people.\n"
             "Without a FILE, boards are read from standard input.");
    for (const command *cmd = commands; cmd < commands + count; cmd++) {
        print_roff(".SS ", cmd->name);
        print_roff("", cmd->summary);
        for (const param *p = cmd->params; p < cmd->params + cmd->count; p++) {
            print_roff(".TP\n.B ", term_of(p).text);
            print_roff("", meaning_of(p).text);
        }
        print_roff(".PP\nExample:\n", cmd->name);
        print_roff("", cmd->example);
    }
    puts(".SH EXIT STATUS\n"
         ".TP\n.B 0\nDone; for a verdict, correct or solved.\n"
         ".TP\n.B 1\nNot correct, or not solved; for the service and for counts, a failure.\n"
         ".TP\n.B 2\nA bad argument, or input that cannot be read.\n"
         ".TP\n.B 3\nStopped before the end.");
    printf(".SH SEE ALSO\n.BR %s (1)\n", count > 1 ? "nqueens\\-count" : "nqueens");
}

/* Prints a command's branches of the script's `case`, which matches "COMMAND:PREVIOUS_WORD". For
 * example, after `solve --format` the branch "solve:--format" offers the formats. The last branch,
 * "solve:*", offers the flags. Where no words are offered, Bash completes file names. */
static void print_cases(const command *cmd, const char *pattern)
{
    for (const param *p = cmd->params; p < cmd->params + cmd->count; p++) {
        if (p->type == PARAM_BOOLEAN)
            continue;
        printf("    %s:%s) words='", pattern, flag_of(p).text);
        for (const char *const *word = p->keywords; word && *word; word++)
            printf("%s ", *word);
        puts("' ;;");
    }
    printf("    %s:*) [[ $2 == -* ]] && words='--help", pattern);
    for (size_t i = command_takes_n(cmd) ? 1 : 0; i < cmd->count; i++)
        printf(" %s", flag_of(&cmd->params[i]).text);
    puts("' ;;");
}

void help_print_completion(const command *commands, size_t count)
{
    const char *program = commands[0].name;
    printf("# shellcheck shell=bash\n_complete_%s() {\n    local words=\n    case "
           "${COMP_WORDS[1]}:$3 in\n",
           program);
    for (size_t i = count - 1; i > 0; i--)
        print_cases(&commands[i], commands[i].name + strlen(program) + strlen(" "));
    print_cases(&commands[0], "*"); /* This command needs no name, so it must be matched last. */
    printf("    esac\n    ((COMP_CWORD == 1)) && words+='");
    for (size_t i = 1; i < count; i++)
        printf("%s", commands[i].name + strlen(program));
    printf("'\n    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}\n"
           "complete -o default -F _complete_%s %s\n",
           program, program);
}
