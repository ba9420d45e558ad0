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
#include "tools/count/cover.h"
#include "tools/count/outputs.h"

enum {
    THREADS = COUNT_PARAMS,
    KERNEL,
    DEVICE,
    CHECKPOINT,
    CHECKPOINT_MS,
    RECORD,
    MERGE,
    VERIFY,
    SAMPLE,
    SEED,
    PARAM_COUNT
};

static const param own_params[PARAM_COUNT] = {
    [THREADS] = {"threads", PARAM_WHOLE, .max = 1024,
                 .fallback_text = "the usable CPUs; beside a GPU, 0",
                 .help = "Threads to count on; an MPI rank is always one"},
    [KERNEL] = {KERNEL_PARAM},
    [DEVICE] = {DEVICE_PARAM},
    [CHECKPOINT] = {"checkpoint", PARAM_TEXT,
                    .help = "File to resume from, and to keep progress in"},
    [CHECKPOINT_MS] = {"checkpoint_ms", PARAM_WHOLE, .min = 1, .max = 86400000, .fallback = 10000,
                       .help = "Time between checkpoints"},
    [RECORD] = {"record", PARAM_TEXT,
                .help = "File that gains each finished part; those in it are skipped"},
    [MERGE] = {"merge", PARAM_FILES, .help = "Add up parts, if they cover the whole just once"},
    [VERIFY] = {"verify", PARAM_FILES, .help = "Count some of these parts again, and compare"},
    [SAMPLE] = {"sample", PARAM_WHOLE, .min = 1, .max = MAX_EXACT, .fallback = 10,
                .help = "How many parts to verify"},
    [SEED] = {SEED_PARAM},
};

#define FLAG(index) (1U << (index))

static void refuse_flags(const command *cmd, const argument *args, unsigned flags, const char *why)
{
    for (size_t i = 0; i < cmd->count; i++)
        if (args[i].given && flags & FLAG(i))
            quit(EXIT_USAGE, "%s %s", flag_of(&cmd->params[i]).text, why);
}

static void read_parts(const argument *args, const argument *files, part_set *set)
{
    outputs_read_all(files->files, files->value, set);
    if (args[COUNT_N].given && args[COUNT_N].value != set->first.n)
        quit(EXIT_FAILURE, "%s is of n = %u", part_named(set, set->parts).text, set->first.n);
}

static int merge(const command *cmd, const argument *args, bool for_people)
{
    refuse_flags(cmd, args, ~(FLAG(COUNT_N) | FLAG(MERGE)), "does not go with --merge");
    part_set set = {0};
    read_parts(args, &args[MERGE], &set);
    const count_result total = cover_total(&set);
    part_set_free(&set);
    batch_print(&total, for_people);
    return EXIT_SUCCESS;
}

/* The call holds the problem's memory. */
static batch_order read_order(const command *cmd, const argument *args, call *c)
{
    command_begin_call(cmd, args, c);
    batch_order order = {.crew = {args[THREADS].value, flags_kernel(args[KERNEL].string),
                                  .device = args[DEVICE].string},
                         .deadline = command_deadline(cmd, args),
                         .checkpoint_interval = (nanos)args[CHECKPOINT_MS].value * MILLISECOND,
                         .checkpoint = args[CHECKPOINT].string,
                         .record = args[RECORD].string};
    if (!arguments_problem(c, COUNT_QUEENS, COUNT_BLOCKED, &order.query.problem))
        quit(EXIT_USAGE, "--%s", c->reply.detail.text);
    if (args[THREADS].given && !args[THREADS].value && slice_is(slice_of(order.crew.device), "cpu"))
        quit(EXIT_USAGE, "--threads must be from 1 to 1024, unless --device names a GPU");
    objection o = count_query_choose(&order.query, args);
    if (o.parameter)
        quit(EXIT_USAGE, "%s", o.why.text);
    return order;
}

static int run_order(batch_order order, call *c)
{
    int status = batch_run(order);
    free(order.parts);
    call_release(c);
    return status;
}

static int count(const command *cmd, argument *args, bool for_people)
{
    refuse_flags(cmd, args, FLAG(SAMPLE) | FLAG(SEED), "needs --verify");
    if (!args[COUNT_N].given)
        quit(EXIT_USAGE, "n is required: a whole number from 1 to %d; see --help", NQ_MAX_WIDE_N);
    call c;
    batch_order order = read_order(cmd, args, &c);
    order.for_people = for_people;
    if (order.query.divided != BY_PARTS)
        refuse_flags(cmd, args, FLAG(RECORD), "needs --part, such as --part 0-999/1000");
    nq_shard first = order.query.options.part;
    order.part_count = args[COUNT_PART].given ? args[COUNT_PART].value - first.index + 1 : 1;
    if ((order.is_list = order.part_count > 1))
        refuse_flags(cmd, args, FLAG(CHECKPOINT) | FLAG(COUNT_CURSOR),
                     "is for one part; a range of parts resumes by --record");
    order.parts = zeroed_or_quit(order.part_count, sizeof *order.parts);
    for (uint32_t i = 0; i < order.part_count; i++)
        order.parts[i] = (nq_shard){first.index + i, first.parts};
    return run_order(order, &c);
}

/* Each choice is as likely as any other, and does not depend on the order of the lines. */
static void draw_sample(const part_set *set, batch_order *order)
{
    unsigned short state[3];
    memcpy(state, &(uint64_t){digest(1, (uint64_t[]){order->seed, 0}, 2 * sizeof order->seed)},
           sizeof state);
    order->parts = zeroed_or_quit(order->part_count, sizeof *order->parts);
    size_t drawn = 0, unseen = set->count;
    for (const layer *l = set->layers; l < set->layers + set->layer_count; l++)
        for (uint32_t i = 0; i < l->k; i++)
            if (l->places[i] &&
                erand48(state) * (double)unseen-- < (double)(order->part_count - drawn))
                order->parts[drawn++] = (nq_shard){i, l->k};
}

static void require_problem_of(const part_set *set, const count_query *query)
{
    nq_count *trial;
    if (count_query_start(query, &trial))
        quit(EXIT_FAILURE, "out of memory");
    const count_result own = count_query_result(query, trial, (char[NQ_CURSOR_SIZE]){0});
    nq_count_free(trial);
    if (parts_differ_in(&set->first, &own))
        quit(EXIT_USAGE,
             "%s is of another problem; give the --queens and --blocked that it was counted with",
             part_named(set, set->parts).text);
}

static int verify(const command *cmd, argument *args)
{
    refuse_flags(cmd, args,
                 FLAG(COUNT_CURSOR) | FLAG(COUNT_SHARD) | FLAG(COUNT_METHOD) | FLAG(COUNT_PART) |
                     FLAG(CHECKPOINT) | FLAG(RECORD),
                 "does not go with --verify");
    part_set set = {0};
    read_parts(args, &args[VERIFY], &set);
    args[COUNT_N] = (argument){.given = true, .value = set.first.n};
    args[COUNT_METHOD].value = set.first.method;
    args[set.first.divided == BY_PARTS ? COUNT_PART : COUNT_SHARD] =
        (argument){.given = true, .shard = set.first.part};
    call c;
    batch_order order = read_order(cmd, args, &c);
    require_problem_of(&set, &order.query);

    uint64_t seed = args[SEED].value;
    if (!args[SEED].given && getrandom(&seed, sizeof seed, 0) < 0)
        quit(EXIT_FAILURE, "the system gave no random seed; give --seed");
    order.expected = &set, order.is_list = true;
    order.part_count = smaller(args[SAMPLE].value, set.count);
    order.seed = seed & MAX_EXACT;
    draw_sample(&set, &order);
    int status = run_order(order, &c);
    part_set_free(&set);
    return status;
}

static int run(const command *self, char **argv)
{
    bool for_people = strchr(self->name, ' ') && isatty(STDOUT_FILENO);
    argument args[PARAM_COUNT];
    flags_read(self, argv, args);
    devices_list_if_asked(args[DEVICE].string);
    return args[MERGE].given    ? merge(self, args, for_people)
           : args[VERIFY].given ? verify(self, args)
                                : count(self, args, for_people);
}

command count_command(bool is_own_program)
{
    command cmd = command_for(is_own_program ? "nqueens-count" : "nqueens count", &count_route);
    command_add(&cmd, &own_params[COUNT_PARAMS], PARAM_COUNT - COUNT_PARAMS);
    cmd.params[COUNT_N].required = false;
    cmd.params[COUNT_PART].type = PARAM_PARTS;
    cmd.params[COUNT_PART].help = "i/k or a-b/k: count only part i, or parts a to b, of k, from 0";
    cmd.run = run;
    return cmd;
}
