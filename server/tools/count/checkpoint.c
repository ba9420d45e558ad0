#include "tools/count/checkpoint.h"

#include <errno.h>
#include <string.h>

#include "routes/count/line.h"
#include "tools/cli/quit.h"
#include "tools/count/part_set.h"

enum { FORMAT_VERSION = 1, MAX_CHECKPOINT_BYTES = 4096 };

static const char *read_members(const cJSON *root, checkpoint *saved)
{
    double version = cJSON_GetNumberValue(cJSON_GetObjectItem(root, "nqueens_checkpoint"));
    double n = cJSON_GetNumberValue(cJSON_GetObjectItem(root, "n"));
    /* FROZEN: stored checkpoints call the part "shard", so that name must stay. */
    const char *part = cJSON_GetStringValue(cJSON_GetObjectItem(root, "shard"));
    const char *cursor = cJSON_GetStringValue(cJSON_GetObjectItem(root, "cursor"));
    if (version > FORMAT_VERSION)
        return "comes from a later release";
    bool has_size = n >= 1 && n <= NQ_MAX_N;
    bool has_part = part && part_name_read(slice_of(part), &saved->part);
    bool has_cursor = cursor && strlen(cursor) < sizeof saved->cursor;
    if (version != FORMAT_VERSION || !has_size || !has_part || !has_cursor)
        return "is damaged, or is no checkpoint";
    saved->n = (unsigned)n;
    saved->made_by = line_read_made_by(root);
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

/* Restarts the job from the file. Returns false if there is no such file, and exits if the file
 * cannot be used. */
static bool resume(count_job *counting, const char *path)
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

    if (length == 0)
        quit(EXIT_FAILURE, "%s is empty; remove it, and the count starts from the beginning", path);
    checkpoint saved;
    const char *trouble = checkpoint_parse((slice){text, length}, &saved);
    if (trouble)
        quit(EXIT_FAILURE, "%s %s; it is left as it is", path, trouble);
    if (saved.n != counting->query.problem.n ||
        !part_names_are_equal(saved.part, counting->parts[0]))
        quit(EXIT_FAILURE, "%s is for n = %u, part %u/%u; it is left as it is", path, saved.n,
             saved.part.index, saved.part.parts);
    if (!count_job_resume(counting, saved.cursor, &saved.made_by))
        quit(EXIT_FAILURE,
             "%s is damaged, or is for other --queens or --blocked; it is left as it is", path);
    return true;
}

/* On failure this returns false, with errno set. */
static bool write_checkpoint(count_job *counting, const char *path)
{
    json_builder document = json_begin();
    cJSON *root = document.root;
    job_lock(&counting->job);
    const count_result result = count_job_result(counting);
    json_add(&document, root, "nqueens_checkpoint", json_whole(FORMAT_VERSION));
    json_add(&document, root, "n", json_whole(result.n));
    json_add(&document, root, "shard", cJSON_CreateString(part_name_write(result.part).text));
    line_add_made_by(&document, &result.made_by);
    json_add(&document, root, "cursor", cJSON_CreateString(result.cursor));
    job_unlock(&counting->job);
    char *text = json_print(&document);
    bool is_written = text && replace_file(path, text);
    free(text);
    return is_written;
}

void checkpoint_open(checkpoint_file *file, const char *path, count_job *counting)
{
    /* A finished checkpoint needs no lock and no write, and so answers even on a full disk. */
    if (resume(counting, path) && counting->finished)
        return;
    lock_file_take(&file->lock, path);
    file->is_locked = true;
    resume(counting, file->lock.path); /* The lock's last owner may have saved since we read. */
    if (!write_checkpoint(counting, file->lock.path))
        quit(EXIT_FAILURE, "cannot write %s: %s", file->lock.path, strerror(errno));
}

void checkpoint_save(checkpoint_file *file, count_job *counting)
{
    const char *path = file->lock.path;
    bool has_failed = file->is_locked && !write_checkpoint(counting, path);
    if (has_failed && !file->is_failing)
        complain("cannot write %s: %s; any earlier checkpoint is kept", path, strerror(errno));
    file->is_failing = has_failed;
}

void checkpoint_close(const checkpoint_file *file)
{
    if (file->is_locked)
        lock_file_release(&file->lock);
}
