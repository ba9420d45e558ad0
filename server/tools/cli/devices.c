#include "tools/cli/devices.h"

#include <string.h>

#include "runtime/host.h"
#include "tools/cli/output.h"
#include "tools/cli/quit.h"

void devices_list_if_asked(const char *text)
{
    if (!slice_is(slice_trimmed(slice_of(text)), "list"))
        return;
    nq_device devices[NQ_MAX_DEVICES];
    char why[NQ_MESSAGE_SIZE], processor[128];
    host_processor(processor, sizeof processor);
    /* The "" means the real /proc and /sys, and not a test's copy. */
    printf("cpu    %s, %u threads\n", processor, host_cpus(""));
    size_t count = nq_devices(devices, why);
    for (size_t i = 0; i < count; i++)
        printf("gpu:%-2zu %s, %u MB%s\n", i, sentence_from(slice_of(devices[i].name)).text,
               (unsigned)(devices[i].memory / 1000000),
               devices[i].is_gpu ? "" : "; not a GPU, so a plain --device gpu leaves it out");
    output_flush();
    if (!count)
        complain("there is no GPU: %s", why);
    exit(EXIT_SUCCESS);
}

/* Reads a list such as gpu:0,2, and leaves out repeats. Returns false if the text is no such list.
 */
static bool read_indexes(const char *text, device_choice *choice)
{
    if (strncasecmp(text, "gpu:", strlen("gpu:")) != 0)
        return false;
    bool is_chosen[NQ_MAX_DEVICES] = {false};
    for (const char *separator = strchr(text, ':'); separator; separator = strchr(text, ',')) {
        text = separator + 1;
        uint64_t index;
        if (!slice_to_whole((slice){text, strcspn(text, ",")}, NQ_MAX_DEVICES - 1, &index))
            return false;
        if (!is_chosen[index])
            choice->indexes[choice->count++] = index;
        is_chosen[index] = true;
    }
    return true;
}

device_choice devices_choose(const char *text)
{
    device_choice choice = {0};
    slice word = slice_trimmed(slice_of(text));
    if (slice_is(word, "cpu"))
        return choice;
    bool wants_all = slice_is(word, "gpu");
    if (!wants_all && !read_indexes(word.start, &choice))
        quit(EXIT_USAGE,
             "--device must be cpu, gpu, list, or numbers below %d as in gpu:0,2, not \"%s\"",
             NQ_MAX_DEVICES, excerpt_of(word).text);
    nq_device devices[NQ_MAX_DEVICES];
    char why[NQ_MESSAGE_SIZE];
    size_t count = nq_devices(devices, why);
    if (!count)
        quit(EXIT_FAILURE, "there is no GPU: %s", why);
    /* The library lists true GPUs before other devices, such as a CPU's OpenCL driver. */
    for (size_t i = 0; wants_all && i < count && devices[i].is_gpu; i++)
        choice.indexes[choice.count++] = i;
    if (!choice.count)
        quit(EXIT_FAILURE, "there is no GPU: OpenCL offers only %s, which --device gpu:0 would use",
             devices[0].name);
    for (size_t i = 0; i < choice.count; i++)
        if (choice.indexes[i] >= count)
            quit(EXIT_FAILURE, "there is no gpu:%zu; see --device list", choice.indexes[i]);
    return choice;
}

nq_workspace *devices_try_open(size_t index)
{
    char why[NQ_MESSAGE_SIZE];
    nq_workspace *workspace = nq_workspace_new_on(index, why);
    if (!workspace)
        complain("gpu:%zu cannot be used: %s", index, why);
    return workspace;
}

void devices_report_fault(const nq_workspace *gpu)
{
    complain("%s has failed, and is no longer used: %s", nq_workspace_device(gpu),
             nq_workspace_fault(gpu));
    if (nq_workspace_has_miscounted(gpu))
        complain("the counts that it was working on start again from where they began or resumed; "
                 "its earlier totals, parts and cursors are in doubt, so count those again");
}

pool *devices_start_pool(const device_choice *choice, pool_settings settings)
{
    nq_workspace *gpus[NQ_MAX_DEVICES];
    size_t opened = 0;
    for (size_t i = 0; i < choice->count; i++) {
        gpus[opened] = devices_try_open(choice->indexes[i]);
        if (gpus[opened])
            opened++;
    }
    if (choice->count && !opened)
        quit(EXIT_FAILURE, "no GPU is left to count on");
    settings.gpus = gpus;
    settings.gpu_count = opened;
    settings.report_fault = devices_report_fault;
    return pool_new(settings);
}
