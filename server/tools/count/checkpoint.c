#include "tools/count/checkpoint.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tools/cli/quit.h"
#include "tools/count/kept_file.h"

enum { FORMAT_VERSION = 1 };

static const char *read_members(const cJSON *root, checkpoint *saved)
{
    double version = cJSON_GetNumberValue(cJSON_GetObjectItem(root, "nqueens_checkpoint"));
    double n = cJSON_GetNumberValue(cJSON_GetObjectItem(root, "n"));
    const char *shard = cJSON_GetStringValue(cJSON_GetObjectItem(root, "shard"));
    const char *cursor = cJSON_GetStringValue(cJSON_GetObjectItem(root, "cursor"));
    if (version > FORMAT_VERSION)
        return "comes from a later release";
    bool n_in_range = n >= 1 && n <= NQ_MAX_N;
    if (version != FORMAT_VERSION || !n_in_range || !shard || !cursor ||
        !shard_read(slice_of(shard), &saved->shard) || strlen(cursor) >= sizeof saved->cursor)
        return "is damaged, or is no checkpoint";
    saved->n = (unsigned)n;
    saved->made_by = maker_from_json(root);
    memcpy(saved->cursor, cursor, strlen(cursor) + 1);
    return NULL;
}

const char *checkpoint_parse(slice text, checkpoint *saved)
{
    cJSON *root = text.length < MAX_CHECKPOINT_BYTES ? json_parse(text, NULL) : NULL;
    const char *trouble = read_members(root, saved);
    cJSON_Delete(root);
    return trouble;
}

bool checkpoint_read(const char *path, checkpoint *saved)
{
    require_plain_file(path);
    FILE *file = fopen(path, "re");
    if (!file && errno == ENOENT)
        return false;
    char text[MAX_CHECKPOINT_BYTES + 1] = "";
    size_t length = file ? fread(text, 1, MAX_CHECKPOINT_BYTES, file) : 0;
    if (!file || ferror(file))
        quit(EXIT_FAILURE, "cannot read %s: %s", path, strerror(errno));
    (void)fclose(file);
    const char *trouble = checkpoint_parse((slice){text, length}, saved);
    if (trouble)
        quit(EXIT_FAILURE, "%s %s; it is left as it is", path, trouble);
    return true;
}

static char *to_text(const checkpoint *saved)
{
    json_builder b = json_begin();
    json_add(&b, b.root, "nqueens_checkpoint", json_whole(FORMAT_VERSION));
    json_add(&b, b.root, "n", json_whole(saved->n));
    json_add(&b, b.root, "shard", cJSON_CreateString(shard_write(saved->shard).text));
    maker_to_json(&b, &saved->made_by);
    json_add(&b, b.root, "cursor", cJSON_CreateString(saved->cursor));
    return json_print(&b);
}

static bool write_new_file(const char *path, const char *text)
{
    unlink(path); /* A killed run may have left one. */
    FILE *file = fopen(path, "wxe");
    if (!file)
        return false;
    bool written = fputs(text, file) >= 0 && fflush(file) == 0 && fsync(fileno(file)) == 0;
    return fclose(file) == 0 && written;
}

bool checkpoint_write(const char *path, const checkpoint *saved)
{
    char draft[PATH_MAX + 8] = "";
    append(draft, sizeof draft, "%s.tmp", path);
    char *text = to_text(saved);
    bool replaced = text && write_new_file(draft, text) && rename(draft, path) == 0;
    int cause = errno;
    free(text);
    if (!replaced) {
        unlink(draft);
        errno = cause;
        return false;
    }
    sync_directory_of(path); /* Without it, the old name would be sound too. */
    return true;
}
