/* This is the program `nqueens`. It runs the command that its first argument names, and without
 * such an argument it serves HTTP. */
#include <locale.h>
#include <string.h>

#include "commands.h"
#include "tools/cli/flags.h"
#include "tools/cli/help.h"
#include "tools/cli/output.h"

static const char *const help_words[] = {"help", "--help", "-h", NULL};

static int print_overview(const command *commands, const char *const *names)
{
    help_print(&commands[0]);
    puts("\nThese commands need no server, and each has its own --help:\n");
    for (size_t i = 1; i < COMMAND_COUNT; i++)
        printf("  nqueens %-12s %s\n", names[i], commands[i].summary);
    output_flush();
    return 0;
}

int main(int argc, char **argv)
{
    (void)setlocale(LC_CTYPE, "C.UTF-8"); /* The marker's sheet measures names as UTF-8. */
    command commands[COMMAND_COUNT];
    commands_list(commands);
    const char *names[COMMAND_COUNT + 1] = {"serve"};
    for (size_t i = 1; i < COMMAND_COUNT; i++)
        names[i] = commands[i].name + strlen("nqueens ");

    /* `nqueens help solve` means the same as `nqueens solve --help`. */
    const bool wants_help = argc > 1 && slice_find(slice_of(argv[1]), help_words) >= 0;
    const char *name = wants_help ? argv[2] : argv[1];
    if (!name || *name == '-')
        return wants_help ? print_overview(commands, names) : commands[0].run(&commands[0], argv);
    int index = slice_find(slice_of(name), names);
    if (index < 0)
        flags_reject("command", "", slice_of(name), names);
    const command *cmd = &commands[index];
    return cmd->run(cmd, wants_help ? (char *[]){argv[0], "--help", NULL} : argv + 1);
}
