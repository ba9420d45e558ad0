/* Compresses with ISA-L, at its level 1. That level makes the boards of n = 12 eight times smaller,
 * at several hundred MB a second. Level 3 saves another eighth, and takes three times as long.
 *
 * How it works. A gzip file (RFC 1952) is a header, a series of deflate blocks, and a trailer with
 * the CRC and the length of the text. The text is cut into pieces of 64 KiB, and each piece is
 * deflated with no reference to the others. So several workers can deflate at once, and the result
 * does not depend on how many did. A step of the job does three things:
 *
 * 1. Under the job's lock, it reads the next piece, and adds that piece to the CRC.
 * 2. It releases the lock, and deflates the piece. This takes nine tenths of the time.
 * 3. Under the lock again, it appends to the output all deflated pieces whose turn has come.
 *
 * The pieces use a ring of buffers. With four buffers, piece 6 waits until piece 2 is appended.
 *
 * The whole body is compressed before any of it is sent, so the answer has a Content-Length, and
 * the cache can keep it. The plain text of a list of boards is never in memory as a whole. */
#include "http/gzip.h"

#include <endian.h>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <stdlib.h>
#include <string.h>

enum {
    MIN_BODY_BYTES = 1024,  /* A shorter body fits in one packet as it is. */
    PIECE_BYTES = 64 << 10, /* Deflating this much takes about a tenth of a millisecond. */
    /* Text that does not shrink is stored as it is, behind a few bytes of header. */
    MAX_DEFLATED_BYTES = PIECE_BYTES + 64,
    MAX_INLINE_BYTES = 2 * PIECE_BYTES,
    MIN_SHARED_BYTES = MEBIBYTE, /* A shorter body is done before more workers would help. */
    RING_SIZE = 4,
    MAX_SPARE_BYTES = MEBIBYTE,
};

/* These bytes say: gzip, deflate, no flags, no time, no hints, and an unknown operating system. */
static const uint8_t gzip_header[] = {0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff};

typedef struct {
    bool is_deflated;
    struct isal_zstream stream;
    char text[PIECE_BYTES];
    uint8_t deflated[MAX_DEFLATED_BYTES];
} piece;

typedef struct {
    job job; /* This comes first, so that a pointer to the job is a pointer to the compressor. */
    call *call;
    board_writer boards; /* The reply's own writer must stay at the start, so this is a copy. */
    size_t text_length, text_read;
    uint32_t crc;
    size_t pieces_read, pieces_appended;
    char *output;
    size_t output_length, capacity; /* The capacity is reserved in the call's account. */
    bool is_finished;
    size_t ring_size;
    piece ring[];
} compressor;

bool gzip_suits(const reply *r)
{
    return r->is_gzipped || (!r->code && reply_length(r) >= MIN_BODY_BYTES);
}

/* Returns false if memory is short. The output doubles as it fills, because a text may shrink 3
 * times or 100 times. */
static bool append_output(compressor *z, const void *bytes, size_t length)
{
    if (z->output_length + length > z->capacity) {
        const size_t growth = length + smaller(z->capacity, MAX_SPARE_BYTES);
        if (!account_reserve(&z->call->memory, growth))
            return false;
        char *output = realloc(z->output, z->capacity + growth);
        if (!output) {
            account_release(&z->call->memory, growth);
            return false;
        }
        z->output = output;
        z->capacity += growth;
    }
    memcpy(z->output + z->output_length, bytes, length);
    z->output_length += length;
    return true;
}

static piece *read_piece(compressor *z)
{
    piece *p = &z->ring[z->pieces_read % z->ring_size];
    slice text = {p->text, smaller(z->text_length - z->text_read, PIECE_BYTES)};
    if (z->boards.n)
        text.length = writer_fill(&z->boards, p->text, PIECE_BYTES);
    else
        text.start = z->call->reply.body.start + z->text_read;
    z->crc = crc32_gzip_refl(z->crc, (const uint8_t *)text.start, text.length);
    z->text_read += text.length;
    z->pieces_read++;

    p->is_deflated = false;
    struct isal_zstream *stream = &p->stream;
    isal_deflate_stateless_init(stream);
    stream->hist_bits = ISAL_DEF_MAX_HIST_BITS; /* ISA-L 2.30 leaves this window size unset. */
    stream->level = 1; /* This level needs no level_buf: it works in the stream's own buffer. */
    stream->next_in = (uint8_t *)text.start;
    stream->avail_in = (uint32_t)text.length;
    stream->next_out = p->deflated;
    stream->avail_out = sizeof p->deflated;
    /* A full flush ends a piece on a whole byte, so that the next piece can follow it. Without a
     * flush, ISA-L marks the piece as the last. */
    stream->flush = z->text_read < z->text_length ? FULL_FLUSH : NO_FLUSH;
    return p;
}

/* Returns false if memory is short. */
static bool append_deflated_pieces(compressor *z)
{
    for (; z->pieces_appended < z->pieces_read; z->pieces_appended++) {
        const piece *p = &z->ring[z->pieces_appended % z->ring_size];
        if (!p->is_deflated)
            break;
        if (!append_output(z, p->deflated, p->stream.total_out))
            return false;
    }
    return true;
}

static bool step(job *self, nq_workspace *workspace)
{
    (void)workspace;
    compressor *z = (compressor *)self;
    if (z->output_length == 0 && !append_output(z, gzip_header, sizeof gzip_header))
        return false;
    const bool is_ring_full = z->pieces_read - z->pieces_appended == z->ring_size;
    if (is_ring_full || z->text_read == z->text_length)
        return true; /* Other workers hold all the pieces that can be deflated yet. */

    piece *p = read_piece(z);
    job_begin_unlocked(self);
    const int error = isal_deflate_stateless(&p->stream);
    job_end_unlocked(self);
    p->is_deflated = !error;
    if (error || !append_deflated_pieces(z))
        return false;
    if (z->text_read < z->text_length || z->pieces_appended < z->pieces_read)
        return true;

    const uint32_t trailer[] = {htole32(z->crc), htole32((uint32_t)z->text_length)};
    z->is_finished = append_output(z, trailer, sizeof trailer);
    return false;
}

static size_t size_with_ring(size_t ring_size)
{
    return sizeof(compressor) + ring_size * sizeof(piece);
}

/* Several buffers only pay for a long text and several workers, and must not strain the budget. */
static size_t choose_ring_size(const call *c)
{
    const bool is_affordable = size_with_ring(RING_SIZE) <= c->memory.from->total / 16;
    const bool is_long = reply_length(&c->reply) >= MIN_SHARED_BYTES;
    return is_long && c->limits->workers > 1 && is_affordable ? RING_SIZE : 1;
}

job *gzip_begin(call *c)
{
    const size_t ring_size = choose_ring_size(c), size = size_with_ring(ring_size);
    if (!account_reserve(&c->memory, size))
        return NULL;
    compressor *z = malloc(size);
    if (!z) {
        account_release(&c->memory, size);
        return NULL;
    }
    *z = (compressor){.job = {JOB_DEFAULTS, .step = step},
                      .call = c,
                      .boards = c->reply.boards,
                      .text_length = reply_length(&c->reply),
                      .ring_size = ring_size};
    return &z->job;
}

call *gzip_call_of(const job *j)
{
    return ((const compressor *)j)->call;
}

bool gzip_run_inline(job *j, nq_workspace *workspace)
{
    if (((compressor *)j)->text_length > MAX_INLINE_BYTES)
        return false;
    job_run(j, workspace, NEVER);
    return true;
}

void gzip_end(job *j)
{
    compressor *z = (compressor *)j;
    call *c = z->call;
    if (z->is_finished) {
        reply_replace_body(&c->reply, z->output, z->output_length);
        c->reply.is_gzipped = true;
    } else {
        free(z->output);
        account_release(&c->memory, z->capacity);
    }
    const size_t size = size_with_ring(z->ring_size);
    free(z);
    account_release(&c->memory, size);
}
