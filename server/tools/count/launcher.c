#include "tools/count/launcher.h"

#include <glob.h>
#include <string.h>
#include <unistd.h>

#include "text/digest.h"
#include "tools/cli/quit.h"

static bool is_given_a_rank(void)
{
    return getenv("OMPI_COMM_WORLD_SIZE") || getenv("PMIX_RANK") || getenv("PMI_RANK");
}

/* Slurm's variable is read last. Inside a Slurm allocation, the ranks of mpirun inherit that
 * variable from their daemon, so its value is not the number of ranks. */
bool launcher_has_copies(void)
{
    static const char *const sizes[] = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const char *size = getenv(sizes[i]);
        if (size)
            return strcmp(size, "1") != 0;
    }
    return is_given_a_rank();
}

bool launcher_offers_mpi(void)
{
    return launcher_has_copies() && is_given_a_rank();
}

/* A launcher hides GPUs from a copy through their drivers' variables, or through a cgroup that
 * denies access to their device files. Under a cgroup, each copy may know its own GPU as number 0,
 * so the variables alone would not tell the copies apart. */
uint64_t launcher_gpu_view(void)
{
    static const char *const variables[] = {"CUDA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES",
                                            "GPU_DEVICE_ORDINAL", "ZE_AFFINITY_MASK"};
    uint64_t view = 0;
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        if (value)
            view = digest(view + i, value, strlen(value));
    }
    glob_t files = {0};
    glob("/dev/nvidia[0-9]*", 0, NULL, &files);
    glob("/dev/dri/renderD*", GLOB_APPEND, NULL, &files);
    for (size_t i = 0; i < files.gl_pathc; i++)
        if (access(files.gl_pathv[i], R_OK | W_OK) == 0)
            view = digest(view, files.gl_pathv[i], strlen(files.gl_pathv[i]));
    globfree(&files);
    return view;
}

void launcher_refuse(bool has_mpi)
{
    const char *remedy = "use the launcher of the MPI that this was built with";
    if (!has_mpi)
        remedy = "run nqueens-count, built with MPI";
    else if (getenv("SLURM_STEP_NUM_TASKS") && !getenv("OMPI_COMM_WORLD_SIZE"))
        remedy = "pass srun --mpi=pmix for Open MPI, or --mpi=pmi2 for MPICH";
    quit(EXIT_USAGE,
         "the launcher's copies cannot reach each other, so each would count everything; %s, "
         "or give each copy a --part",
         remedy);
}
