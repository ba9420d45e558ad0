/* A "launcher", such as mpirun, mpiexec or srun, starts several copies of a program. This file
 * reads what the launcher tells each copy in its environment. */
#ifndef TOOLS_COUNT_LAUNCHER_H
#define TOOLS_COUNT_LAUNCHER_H

#include <stdbool.h>
#include <stdint.h>

/* Returns whether a launcher has started, or may have started, other copies beside this process. */
bool launcher_has_copies(void);

/* Returns whether the launcher also gave the copies a way to reach each other through MPI. */
bool launcher_offers_mpi(void);

/* Returns a hash of which GPUs this copy can see. Copies on one machine have equal hashes if they
 * see the same GPUs. */
uint64_t launcher_gpu_view(void);

/* Exits with advice for copies that cannot reach each other. `has_mpi` says whether this program
 * was built with MPI. */
_Noreturn void launcher_refuse(bool has_mpi);

#endif
