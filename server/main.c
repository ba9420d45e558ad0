/* nqueens: serves, or runs the command that its first argument names. */
#include <locale.h>
#include <stdio.h>
#include <string.h>

#include "commands.h"
#include "tools/cli/flags.h"
#include "tools/cli/help.h"
#include "tools/cli/output.h"

static void print_overview(const command *commands, const char *const *names)
{
    help_print(&commands[0]);
    puts("\nThese commands need no server, and each has its own --help:\n");
    for (size_t i = 1; i < COMMAND_COUNT; i++)
        printf("  nqueens %-12s %s\n", names[i], commands[i].summary);
}

int main(int argc, char **argv)
{
    (void)setlocale(LC_CTYPE, "C.UTF-8");
    command commands[COMMAND_COUNT];
    commands_list(commands);
    const char *names[COMMAND_COUNT + 1] = {"serve"};
    for (size_t i = 1; i < COMMAND_COUNT; i++)
        names[i] = strchr(commands[i].name, ' ') + 1;

    bool helps = argc > 1 &&
                 slice_find(slice_of(argv[1]), (const char *[]){"help", "--help", "-h", NULL}) >= 0;
    const char *name = argv[1 + helps];
    if (helps && (!name || *name == '-')) {
        print_overview(commands, names);
        output_flush();
        return 0;
    }
    if (!name || *name == '-')
        return commands[0].run(&commands[0], argv);
    int index = slice_find(slice_of(name), names);
    if (index < 0)
        flags_reject("command", "", slice_of(name), names);
    return commands[index].run(&commands[index],
                               helps ? (char *[]){argv[0], "--help", NULL} : argv + 1);
}
