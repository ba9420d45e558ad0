/* A "launcher", such as mpirun, mpiexec or srun, starts several copies of a program. This file
 * reads what the launcher tells each copy in its environment. */
#ifndef TOOLS_COUNT_LAUNCHER_H
#define TOOLS_COUNT_LAUNCHER_H

#include <stdbool.h>

/* Returns whether a launcher has started, or may have started, other copies beside this process. */
bool launcher_has_copies(void);

/* Returns whether the launcher also gave the copies a way to reach each other through MPI. */
bool launcher_offers_mpi(void);

/* Exits with advice for copies that cannot reach each other. */
_Noreturn void launcher_refuse(bool has_mpi);

#endif
