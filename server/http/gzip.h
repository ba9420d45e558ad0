/* Compresses the body of a reply with gzip. The work is a job (runtime/job.h), so a long body is
 * compressed on the workers, a piece at a time, and takes turns with the searches.
 *
 * Compression never makes a request fail. If memory is short, or the pool stops the job, the reply
 * stays as it was and is sent uncompressed, which every client can read. */
#ifndef HTTP_GZIP_H
#define HTTP_GZIP_H

#include "call/call.h"

/* Returns whether the reply is compressed, or would be for a client that accepts gzip. */
bool gzip_suits(const reply *r);

/* Returns a job that compresses the call's reply, with memory from the call's account. Returns NULL
 * if that memory is not to be had. */
job *gzip_begin(call *c);
call *gzip_call_of(const job *j);

/* Compresses a short body on the calling thread, and returns true. For a longer body this returns
 * false, and the caller should submit the job to a pool. */
bool gzip_run_inline(job *j, nq_workspace *workspace);

/* Frees the job. If it ran to the end, the reply gets the compressed body. */
void gzip_end(job *j);

#endif
