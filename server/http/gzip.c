/* Compresses with ISA-L, at its level 1. That level makes the boards of n = 12 eight times smaller,
 * at several hundred MB a second. Level 3 saves another eighth, and takes three times as long.
 *
 * The whole body is compressed before any of it is sent. So the answer has a Content-Length, and
 * the cache can keep it. A list of boards is written and compressed a piece at a time, so its plain
 * text is never in memory as a whole. */
#include "http/gzip.h"

#include <isa-l/igzip_lib.h>
#include <stdlib.h>

enum {
    MIN_BODY_BYTES = 1024,  /* A shorter body fits in one packet as it is. */
    PIECE_BYTES = 64 << 10, /* One step compresses this much, in about a tenth of a millisecond. */
    MAX_INLINE_BYTES = 2 * PIECE_BYTES,
    FIRST_OUTPUT_BYTES = 16 << 10,
    MAX_GROWTH_BYTES = MEBIBYTE,
};

typedef struct {
    job job; /* This comes first, so that a pointer to the job is a pointer to the compressor. */
    call *call;
    board_writer boards; /* The reply's own writer must stay at the start, so this is a copy. */
    size_t input_length;
    char *output;
    size_t capacity; /* The output has this many bytes, and they are reserved. */
    struct isal_zstream stream;
    uint8_t level_memory[ISAL_DEF_LVL1_SMALL];
    char piece[PIECE_BYTES];
} compressor;

bool gzip_suits(const reply *r)
{
    return r->is_gzipped || (!r->code && reply_length(r) >= MIN_BODY_BYTES);
}

static bool is_finished(const compressor *z)
{
    return z->stream.internal_state.state == ZSTATE_END;
}

static void read_piece(compressor *z)
{
    struct isal_zstream *stream = &z->stream;
    if (z->boards.n) {
        stream->next_in = (uint8_t *)z->piece;
        stream->avail_in = (uint32_t)writer_fill(&z->boards, z->piece, PIECE_BYTES);
    } else {
        stream->next_in = (uint8_t *)z->call->reply.body.start + stream->total_in;
        stream->avail_in = (uint32_t)smaller(z->input_length - stream->total_in, PIECE_BYTES);
    }
    stream->end_of_stream = stream->avail_in == 0;
}

/* The output doubles as it fills, because a body may shrink 3 times or 100 times. */
static bool grow_output(compressor *z)
{
    account *memory = &z->call->memory;
    const size_t growth = smaller(FIRST_OUTPUT_BYTES + z->capacity, MAX_GROWTH_BYTES);
    if (!account_reserve(memory, growth))
        return false;
    z->capacity += growth;
    char *output = realloc(z->output, z->capacity);
    if (!output)
        return false;
    z->output = output;
    z->stream.next_out = (uint8_t *)output + z->stream.total_out;
    z->stream.avail_out = (uint32_t)growth;
    return true;
}

/* isal_deflate returns when it has used up its input or its output. */
static bool step(job *self, nq_workspace *workspace)
{
    (void)workspace;
    compressor *z = (compressor *)self;
    if (z->stream.avail_in == 0 && !z->stream.end_of_stream)
        read_piece(z);
    if (z->stream.avail_out == 0 && !grow_output(z))
        return false;
    return isal_deflate(&z->stream) == COMP_OK && !is_finished(z);
}

job *gzip_begin(call *c)
{
    if (!account_reserve(&c->memory, sizeof(compressor)))
        return NULL;
    /* The members are set one by one, because clearing the buffers would take longer than
     * compressing a short body. */
    compressor *z = malloc(sizeof *z);
    if (!z) {
        account_release(&c->memory, sizeof *z);
        return NULL;
    }
    z->job = (job){JOB_DEFAULTS, .step = step};
    z->call = c;
    z->boards = c->reply.boards;
    z->input_length = reply_length(&c->reply);
    z->output = NULL;
    z->capacity = 0;
    isal_deflate_init(&z->stream);
    z->stream.gzip_flag = IGZIP_GZIP;
    z->stream.level = 1;
    z->stream.level_buf = z->level_memory;
    z->stream.level_buf_size = sizeof z->level_memory;
    z->stream.avail_in = 0;
    z->stream.avail_out = 0;
    return &z->job;
}

call *gzip_call_of(const job *j)
{
    return ((const compressor *)j)->call;
}

bool gzip_run_inline(job *j)
{
    if (((compressor *)j)->input_length > MAX_INLINE_BYTES)
        return false;
    while (step(j, NULL))
        continue;
    return true;
}

void gzip_end(job *j)
{
    compressor *z = (compressor *)j;
    call *c = z->call;
    if (is_finished(z)) {
        reply_replace_body(&c->reply, z->output, z->stream.total_out);
        c->reply.is_gzipped = true;
    } else {
        free(z->output);
        account_release(&c->memory, z->capacity);
    }
    free(z);
    account_release(&c->memory, sizeof(compressor));
}
