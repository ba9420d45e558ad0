/* The files are read with the user's rights, outside the sandbox. So a link inside a student's
 * folder is never followed: it could lead to a classmate's work. */
#include "tools/marker/sources.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/marker/folder.h"

enum { MAX_ENTRIES_SEEN = 20000 }; /* This bounds the search of a huge folder. */

static const char *const header_extensions[] = {"h", "hh", "hpp", "hxx", "inc", "tpp", NULL};
static const char *const archive_extensions[] = {"zip", "7z", "rar", "tar", "gz", "tgz", NULL};

/* Tools make these folders, and fill them with sources that the student did not write. */
static const char *const generated_folders[] = {"__MACOSX", "CMakeFiles", "node_modules", NULL};

static bool has_extension(const char *path, const char *const *extensions)
{
    const char *dot = strrchr(path, '.');
    return dot && slice_find(slice_of(dot + 1), extensions) >= 0;
}

static mark unreadable(const char *why)
{
    return mark_of(NOT_RUN, "Not run: cannot read it: %s.", why);
}

static mark add_file(source_set *set, const char *path, const char *name)
{
    if (set->count == MAX_SOURCE_FILES)
        return mark_of(NOT_RUN, "Not run: it has more than %d source files.", MAX_SOURCE_FILES);
    source_file *source = &set->files[set->count++];
    *source = (source_file){.language = language_of(name)};
    if (strlen(name) >= sizeof source->name)
        return unreadable(strerror(ENAMETOOLONG));
    /* Characters that would end the name in a list of paths, or in an #include line, become "_". */
    append(source->name, sizeof source->name, "%s", name);
    for (char *at = strpbrk(source->name, "\n\r:\"\\"); at; at = strpbrk(at, "\n\r:\"\\"))
        *at = '_';

    FILE *file = fopen(path, "re");
    if (!file)
        return unreadable(strerror(errno));
    char *text = set->text + set->text_length;
    source->text = (slice){text, fread(text, 1, sizeof set->text - set->text_length, file)};
    set->text_length += source->text.length;
    const mark failure = ferror(file) ? unreadable(strerror(errno)) : (mark){0};
    (void)fclose(file);
    return set->text_length > MAX_SOURCE_BYTES ? unreadable("it is larger than 1 MiB") : failure;
}

static bool is_generated(const char *folder)
{
    const bool is_python_environment = access(path_in(folder, "pyvenv.cfg").text, F_OK) == 0;
    return is_python_environment ||
           slice_find(slice_of(path_last_part(folder).text), generated_folders) >= 0;
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* Adds the sources at or beneath a path. Their names start `name_offset` bytes into their paths. At
 * depth 0 the path is the student's folder, which the user named, and which may therefore be a
 * link. */
static mark add_tree(source_set *set, const char *path, size_t name_offset, size_t depth)
{
    if (++set->entries_seen > MAX_ENTRIES_SEEN || depth >= MAX_FOLDER_DEPTH)
        return unreadable("it has too many files, or too many levels of folders");
    struct stat info;
    if (depth > 0 && lstat(path, &info) != 0)
        return unreadable(strerror(errno));
    if (depth > 0 && S_ISREG(info.st_mode)) {
        set->has_archive |= has_extension(path, archive_extensions);
        const bool is_source = language_of(path) || has_extension(path, header_extensions);
        return is_source ? add_file(set, path, path + name_offset) : (mark){0};
    }
    if (depth > 0 && (!S_ISDIR(info.st_mode) || is_generated(path)))
        return (mark){0};

    struct dirent **entries;
    const int count = scandir(path, &entries, is_visible, alphasort);
    if (count < 0)
        return unreadable(strerror(errno));
    mark failure = {0};
    for (int i = 0; i < count; i++) {
        if (mark_is_blank(&failure))
            failure = add_tree(set, path_in(path, entries[i]->d_name).text, name_offset, depth + 1);
        free(entries[i]);
    }
    free((void *)entries);
    return failure;
}

/* All the sources must be in one language, except that C++ may have C beside it. Those two share a
 * script. */
static mark choose_language(source_set *set)
{
    const source_file *chosen = NULL;
    for (const source_file *file = set->files; file < set->files + set->count; file++) {
        if (!file->language)
            continue;
        if (chosen && strcmp(chosen->language->script, file->language->script) != 0)
            return mark_of(UNCLEAR, "Unclear which file to run: %s is %s, and %s is %s.",
                           chosen->name, chosen->language->name, file->name, file->language->name);
        if (!chosen || file->language->is_cpp)
            chosen = file;
    }
    set->language = chosen ? chosen->language : NULL;
    return (mark){0};
}

mark sources_read(const char *path, source_set *set)
{
    set->count = set->text_length = set->entries_seen = 0;
    set->language = NULL;
    set->has_archive = has_extension(path, archive_extensions);
    struct stat info;
    if (stat(path, &info) != 0)
        return unreadable(strerror(errno));

    mark failure = {0};
    if (S_ISDIR(info.st_mode)) {
        failure = add_tree(set, path, strlen(path) + 1, 0);
    } else if (!S_ISREG(info.st_mode)) {
        failure = unreadable("it is no ordinary file");
    } else if (language_of(path)) {
        /* The copy gets the table's spelling of the extension, so that Main.PY becomes
         * submission.py. */
        const char *const *extensions = language_of(path)->extensions;
        phrase name = {"submission."};
        append(name.text, sizeof name, "%s",
               extensions[slice_find(slice_of(strrchr(path, '.') + 1), extensions)]);
        failure = add_file(set, path, name.text);
    }
    if (mark_is_blank(&failure))
        failure = choose_language(set);
    if (!mark_is_blank(&failure))
        return failure;

    if (!set->language && set->has_archive)
        return mark_of(NOT_RUN, "Not run: it is packed in an archive. Unpack it first.");
    if (!set->language)
        return mark_of(NOT_RUN, "Not run: %s in .py, .java, .c, .cpp or .js.",
                       S_ISDIR(info.st_mode) ? "none of its files ends" : "its name does not end");
    if (slice_trimmed((slice){set->text, set->text_length}).length == 0)
        return mark_of(FAIL, "Not correct: the submission is empty.");
    return (mark){0};
}

bool sources_mention(const source_set *set, const char *word)
{
    return memmem(set->text, set->text_length, word, strlen(word)) != NULL;
}
