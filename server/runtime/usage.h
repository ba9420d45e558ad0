/* Tells what this process uses, for the metrics. A figure that the system does not give is 0. */
#ifndef RUNTIME_USAGE_H
#define RUNTIME_USAGE_H

typedef struct {
    double cpu_seconds, resident_bytes, virtual_bytes, open_files, max_files;
} usage;

usage usage_read(void);

#endif
