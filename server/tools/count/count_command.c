/* Turns a command line into a count, a merge or a verification. */
#include "tools/count/count_command.h"

#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "call/arguments.h"
#include "routes/routes.h"
#include "tools/cli/flags.h"
#include "tools/cli/quit.h"
#include "tools/count/batch.h"
#include "tools/count/merge.h"
#include "tools/count/part_file.h"
#include "tools/count/print.h"

/* These index the command's own parameters, which follow the COUNT_PARAMS parameters of /count. */
enum {
    THREADS = COUNT_PARAMS,
    KERNEL,
    DEVICE,
    CHECKPOINT,
    CHECKPOINT_MS,
    RECORD,
    MERGE,
    UNCHECKED,
    VERIFY,
    SAMPLE,
    SEED,
    PARAM_COUNT
};

static const param own_params[PARAM_COUNT] = {
    [THREADS] = {"threads", PARAM_WHOLE, .max = 1024,
                 .default_text = "the usable CPUs; beside a GPU, 0",
                 .help = "Threads to count on; an MPI rank is always one"},
    [KERNEL] = {KERNEL_PARAM},
    [DEVICE] = {DEVICE_PARAM},
    [CHECKPOINT] = {"checkpoint", PARAM_TEXT,
                    .help = "File to resume from, and to keep progress in"},
    [CHECKPOINT_MS] = {"checkpoint_ms", PARAM_WHOLE, .min = 1, .max = 86400000,
                       .default_value = 10000, .help = "Time between checkpoints"},
    [RECORD] = {"record", PARAM_TEXT,
                .help = "File that keeps the parts; those that are finished are skipped"},
    [MERGE] = {"merge", PARAM_FILES, .help = "Add up parts, if they cover the whole just once"},
    [UNCHECKED] = {"unchecked", PARAM_BOOLEAN, .help = "Also merge lines that have no check"},
    [VERIFY] = {"verify", PARAM_FILES, .help = "Count some of these parts again, and compare"},
    [SAMPLE] = {"sample", PARAM_WHOLE, .min = 1, .max = MAX_SAFE_INTEGER, .default_value = 10,
                .help = "How many parts to verify"},
    [SEED] = {SEED_PARAM},
};

#define FLAG(index) (1U << (index))

/* Exits if the user gave any of `flags`, which is a set of FLAG bits. The message is the name of
 * that flag followed by `why`. */
static void refuse_flags(const command *cmd, const argument *args, unsigned flags, const char *why)
{
    for (size_t i = 0; i < cmd->count; i++)
        if (args[i].given && flags & FLAG(i))
            quit(EXIT_USAGE, "%s %s", flag_of(&cmd->params[i]).text, why);
}

/* Reads the files of --merge or --verify. If the user gave n, the parts must have that n. */
static void read_parts(const argument *args, const argument *files, part_set *set)
{
    /* The value of a list of files is their number. */
    part_file_read_all(files->files, files->value, set);
    if (args[COUNT_N].given && args[COUNT_N].value != set->first.n)
        quit(EXIT_FAILURE, "%s is of n = %u", describe_first(set).text, set->first.n);
}

static int merge(const command *cmd, const argument *args, bool as_sentence)
{
    refuse_flags(cmd, args, ~(FLAG(COUNT_N) | FLAG(MERGE) | FLAG(UNCHECKED)),
                 "does not go with --merge");
    part_set set = {.allows_unchecked = args[UNCHECKED].value};
    read_parts(args, &args[MERGE], &set);
    const count_result total = merge_parts(&set);
    part_set_free(&set);
    print_count(&total, as_sentence);
    return EXIT_SUCCESS;
}

/* Reads the flags that counting and verifying share. It also begins the call `c`, which owns the
 * memory of the problem's squares, and which run_and_release releases. */
static batch read_batch(const command *cmd, const argument *args, call *c)
{
    command_begin_call(cmd, args, c);
    batch run = {.workers = {args[THREADS].value, flags_kernel(args[KERNEL].string),
                             .device = args[DEVICE].string},
                 .deadline = command_deadline(cmd, args),
                 .checkpoint_interval = (nanos)args[CHECKPOINT_MS].value * MILLISECOND,
                 .checkpoint_path = args[CHECKPOINT].string,
                 .record_path = args[RECORD].string};
    if (!arguments_problem(c, COUNT_QUEENS, COUNT_BLOCKED, &run.counting.query.problem))
        quit(EXIT_USAGE, "--%s", c->reply.detail.text);
    if (args[THREADS].given && !args[THREADS].value &&
        slice_is(slice_of(args[DEVICE].string), "cpu"))
        quit(EXIT_USAGE, "--threads must be from 1 to 1024, unless --device names a GPU");
    query_error invalid = count_query_choose(&run.counting.query, args);
    if (invalid.parameter)
        quit(EXIT_USAGE, "%s", invalid.why.text);
    return run;
}

static int run_and_release(batch *run, call *c)
{
    int status = batch_run(run);
    free(run->counting.parts);
    call_release(c);
    return status;
}

static int count(const command *cmd, const argument *args, bool as_sentence)
{
    refuse_flags(cmd, args, FLAG(SAMPLE) | FLAG(SEED), "needs --verify");
    if (!args[COUNT_N].given)
        quit(EXIT_USAGE, "n is required: a whole number from 1 to %d; see --help", NQ_MAX_WIDE_N);
    call c;
    batch run = read_batch(cmd, args, &c);
    run.as_sentence = as_sentence;
    if (!run.counting.query.is_part)
        refuse_flags(cmd, args, FLAG(RECORD), "needs --part, such as --part 0-999/1000");
    /* The value of --part is the index of the last part in its range. */
    const nq_shard first = run.counting.query.options.part;
    run.counting.part_count = args[COUNT_PART].given ? args[COUNT_PART].value - first.index + 1 : 1;
    run.prints_each_part = run.counting.part_count > 1;
    if (run.prints_each_part)
        refuse_flags(cmd, args, FLAG(CHECKPOINT) | FLAG(COUNT_CURSOR),
                     "is for one part; a range of parts resumes by --record");
    run.counting.parts = zeroed_or_quit(run.counting.part_count, sizeof *run.counting.parts);
    for (uint32_t i = 0; i < run.counting.part_count; i++)
        run.counting.parts[i] = (nq_shard){first.index + i, first.parts};
    return run_and_release(&run, &c);
}

static int verify(const command *cmd, argument *args)
{
    refuse_flags(cmd, args,
                 FLAG(COUNT_CURSOR) | FLAG(COUNT_METHOD) | FLAG(COUNT_PART) | FLAG(CHECKPOINT) |
                     FLAG(RECORD),
                 "does not go with --verify");
    /* A stored line need not have its checksum, since counting the part again is the better
     * test. */
    verification verifying = {.stored.allows_unchecked = true, .seed = args[SEED].value};
    read_parts(args, &args[VERIFY], &verifying.stored);

    /* The first stored part says which count is meant, as if the user had given these flags. */
    const count_result *first = &verifying.stored.first;
    args[COUNT_N] = (argument){.given = true, .value = first->n};
    args[COUNT_METHOD].value = first->method;
    args[COUNT_PART] = (argument){.given = true, .part = first->part};
    call c;
    batch run = read_batch(cmd, args, &c);
    verify_same_problem(&verifying, &run.counting.query);

    if (!args[SEED].given && getrandom(&verifying.seed, sizeof verifying.seed, 0) < 0)
        quit(EXIT_FAILURE, "the system gave no random seed; give --seed");
    verifying.seed &= MAX_SAFE_INTEGER; /* We print the seed, and --seed must accept it. */
    run.verification = &verifying;
    run.prints_each_part = true;
    run.counting.part_count = smaller(args[SAMPLE].value, verifying.stored.count);
    run.counting.parts = verify_draw_sample(&verifying, run.counting.part_count);
    int status = run_and_release(&run, &c);
    part_set_free(&verifying.stored);
    return status;
}

static int run_command(const command *self, char **argv)
{
    bool is_subcommand = strchr(self->name, ' '); /* The name is "nqueens count". */
    bool as_sentence = is_subcommand && isatty(STDOUT_FILENO);
    argument args[PARAM_COUNT];
    flags_read(self, argv, args);
    devices_list_if_asked(args[DEVICE].string);
    if (args[MERGE].given)
        return merge(self, args, as_sentence);
    refuse_flags(self, args, FLAG(UNCHECKED), "needs --merge");
    return args[VERIFY].given ? verify(self, args) : count(self, args, as_sentence);
}

command count_command(bool is_own_program)
{
    command cmd = command_for(is_own_program ? "nqueens-count" : "nqueens count", &count_route);
    command_add(&cmd, &own_params[COUNT_PARAMS], PARAM_COUNT - COUNT_PARAMS);
    cmd.params[COUNT_N].required = false; /* --merge and --verify find n in their files. */
    cmd.params[COUNT_PART].type = PARAM_PARTS;
    cmd.params[COUNT_PART].help = "i/k or a-b/k: count only part i, or parts a to b, of k, from 0";
    cmd.run = run_command;
    return cmd;
}
