/* For example, a folder has main.c, board.c, board.h and test.c, and both main.c and test.c define
 * main. The entry is main.c because of its name. board.c is linked with it, and test.c is not. */
#include "tools/marker/c_plan.h"

#include <string.h>
#include <strings.h>

#include "tools/marker/folder.h"
#include "tools/marker/signature.h"

static bool is_named_main(const source_file *file)
{
    return strncasecmp(path_last_part(file->name).text, "main.", strlen("main.")) == 0;
}

/* Returns whether a source has a line such as #include "board.c" for the file. */
static bool is_included(const source_set *set, const source_file *file)
{
    const file_path name = path_last_part(file->name);
    for (size_t i = 0; i < set->count; i++)
        if (signature_includes(set->files[i].text, name.text))
            return true;
    return false;
}

/* Makes the only candidate the entry, or else the only one with a name such as main.c. Without
 * candidates it sets no entry. `defined` is the function that they all define, for the message. */
static mark choose_entry(const source_file *const *candidates, size_t count, const char *defined,
                         c_plan *plan)
{
    size_t chosen_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (count == 1 || is_named_main(candidates[i])) {
            plan->entry = candidates[i];
            chosen_count++;
        }
    }
    if (count > 1 && chosen_count != 1)
        return mark_of(UNCLEAR, "Unclear which file to run: %s and %s both define %s.",
                       candidates[0]->name, candidates[1]->name, defined);
    return (mark){0};
}

mark c_plan_make(const source_set *set, const char *function, c_plan *plan, string_list *linked)
{
    const bool is_cpp = set->language->is_cpp;
    const source_file *with_function[MAX_SOURCE_FILES], *with_main[MAX_SOURCE_FILES];
    size_t function_count = 0, main_count = 0;
    for (const source_file *file = set->files; file < set->files + set->count; file++) {
        if (*signature_find(file->text, function, is_cpp).text)
            with_function[function_count++] = file;
        if (file->language && signature_has_main(file->text))
            with_main[main_count++] = file;
    }
    const mark failure = function_count
                             ? choose_entry(with_function, function_count, function, plan)
                             : choose_entry(with_main, main_count, "main", plan);
    if (!mark_is_blank(&failure))
        return failure;

    /* Link every other source, except headers, files that are #included, and those with a main of
     * their own. */
    for (const source_file *file = set->files; file < set->files + set->count; file++) {
        if (!file->language || file == plan->entry || is_included(set, file))
            continue;
        if (!plan->entry) /* A macro may hide main. If there is no main, the linker says so. */
            plan->entry = file;
        else if (!signature_has_main(file->text))
            string_list_add(linked, file->name);
    }
    if (!plan->entry) /* Every source is #included by another. */
        plan->entry = &set->files[0];
    plan->macros = signature_find(plan->entry->text, function, is_cpp);
    return (mark){0};
}
