/* Finds and reads the source files of one submission, which is a file or a folder. */
#ifndef TOOLS_MARKER_SOURCES_H
#define TOOLS_MARKER_SOURCES_H

#include "tools/marker/languages.h"
#include "tools/marker/mark.h"

enum { MAX_SOURCE_FILES = 200, MAX_SOURCE_BYTES = 1 << 20 };

typedef struct {
    /* This is the name of the copy: the path within a student's folder, or "submission.py" and the
     * like for a lone file, whose own name might clash with a module such as Python's queue. */
    char name[256];
    const language *language; /* This is NULL for a C or C++ header. */
    slice text;
} source_file;

typedef struct {
    const language *language;
    source_file files[MAX_SOURCE_FILES]; /* They are sorted by name within each folder. */
    size_t count;
    char text[MAX_SOURCE_BYTES + 1]; /* The files' texts lie here, one after another. */
    size_t text_length;
    size_t entries_seen; /* The search has met this many files and folders of any kind. */
    bool has_archive;    /* A file such as work.zip was met. */
} source_set;

/* Fills in the set. Returns a blank mark on success, or else the mark that every size gets. */
mark sources_read(const char *path, source_set *set);

/* Returns whether the word appears anywhere in the sources. */
bool sources_mention(const source_set *set, const char *word);

#endif
