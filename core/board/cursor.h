/* Writes and reads cursors: the short texts that record how far a job has come.
 *
 * How it works: a cursor is a string of bits, cut into "digits" of six bits, lowest bit first. Each
 * digit is written as a character of the URL-safe Base64 alphabet. The first digit is the format's
 * version, and the second is the cursor's kind, so "BA..." is version 1 of kind 0. The job's own
 * fields follow, each with as many bits as the job chooses. Ten digits of checksum end the text.
 * The checksum starts from a "fingerprint", a hash of the problem, so a cursor that was made for
 * another problem is refused just as a damaged one is.
 *
 * To write a cursor, call nqi_cursor_begin, nqi_cursor_put for each field, and nqi_cursor_seal. To
 * read one, call nqi_cursor_open, nqi_cursor_get for each field, and nqi_cursor_ended.
 * docs/formats.md lists the fields of each kind. */
#ifndef NQ_CURSOR_H
#define NQ_CURSOR_H

#include "nqueens.h"

/* Cursors store these numbers. If the meaning of a kind's fields must change, add a new kind, and
 * keep reading the old one. */
typedef enum {
    CURSOR_ORDERED = 0,      /* A list is in ascending order, and has no offset to skip. */
    CURSOR_RESTARTING = 1,   /* A list comes from complete/restarting.h, and has no offset. */
    CURSOR_HALVES = 2,       /* A count uses NQ_COUNT_HALVES. */
    CURSOR_COLOURS = 3,      /* A count uses NQ_COUNT_COLOURS, and has a subtotal of 64 bits. */
    CURSOR_GENERAL_LIST = 4, /* A list fits none of the other kinds. */
    CURSOR_SEARCH = 5,       /* A count uses NQ_COUNT_SEARCH. */
    CURSOR_WIDE_COLOURS = 6, /* A count uses NQ_COUNT_COLOURS, and has a subtotal of 128 bits. */
    CURSOR_SHORT_CUT = 7,    /* An ordered list is skipping by symmetry: see list/skipping.h. */
    CURSOR_HEATMAP = 8,
} cursor_kind;

/* This is a cursor while it is being written or read. */
typedef struct {
    char *written;    /* This is the text being written. Until sealed, it holds values 0 to 63. */
    const char *read; /* This is the text that was opened. */
    size_t position;  /* This many bits have been written or read. */
    size_t end;       /* The opened text has this many bits before its checksum. */
} cursor_fields;

/* Starts a cursor in `text`, which must have room for the longest cursor of the kind. */
void nqi_cursor_begin(cursor_fields *fields, cursor_kind kind, char *text);
/* Appends the lowest `bits` bits of the value. */
void nqi_cursor_put(cursor_fields *fields, uint64_t value, unsigned bits);
/* Appends another job's whole cursor as one field. */
void nqi_cursor_put_cursor(cursor_fields *fields, const char *inner);
/* Finishes the text: turns its digits into characters, and appends the checksum and a NUL. */
void nqi_cursor_seal(const cursor_fields *fields, uint64_t fingerprint);

/* Returns false unless the text is an undamaged cursor of this kind and fingerprint. The checksum
 * stops accidents but not forgers, so the caller must check every field that it reads. */
bool nqi_cursor_open(cursor_fields *fields, cursor_kind kind, uint64_t fingerprint,
                     const char *text);
/* Returns the next field. Bits past the end read as 0, and make nqi_cursor_ended false. */
uint64_t nqi_cursor_get(cursor_fields *fields, unsigned bits);
/* Reads a field that nqi_cursor_put_cursor wrote. */
void nqi_cursor_get_cursor(cursor_fields *fields, char inner[NQ_CURSOR_SIZE]);
/* Returns whether reading stopped exactly at the end of the fields: neither earlier nor later. */
bool nqi_cursor_ended(const cursor_fields *fields);

#endif
