/* What mpirun, mpiexec and srun tell the copies that they start. */
#ifndef TOOLS_COUNT_LAUNCHER_H
#define TOOLS_COUNT_LAUNCHER_H

#include <stdbool.h>

/* Whether a launcher has started, or may have started, other copies beside this one. */
bool launcher_has_copies(void);

/* Whether it also gave them some MPI's way to reach each other. */
bool launcher_offers_mpi(void);

/* Exits, for copies that cannot reach each other, and says what to do. */
_Noreturn void launcher_refuse(bool has_mpi);

#endif
