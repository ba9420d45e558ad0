#include "tools/marker/feedback.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/cli/quit.h"

void feedback_prepare(const char *folder)
{
    const bool exists = mkdir(folder, S_IRWXU | S_IRWXG | S_IRWXO) == 0 || errno == EEXIST;
    if (!exists || access(path_in(folder, ".").text, W_OK) != 0)
        quit(EXIT_USAGE, "cannot write feedback in %s: %s", folder, strerror(errno));
}

static void print_feedback(FILE *out, const mark_sheet *sheet, size_t row, int details)
{
    const mark *marks = sheet_row(sheet, row);
    fprintf(out, "%s passed %zu of %zu size%s.\n\n",
            sentence_from(slice_of(sheet_student(sheet, row).text)).text,
            sheet_count(sheet, row, PASS), sheet->size_count, sheet->size_count == 1 ? "" : "s");
    for (size_t column = 0; column < sheet->size_count; column++)
        fprintf(out, "n = %-2u  %-7s  %s\n", sheet->sizes[column],
                result_names[marks[column].result], marks[column].summary.text);

    const size_t failed = sheet_first_failure(sheet, row);
    if (failed == sheet->size_count)
        return;
    fprintf(out, "\nThe first failure is at n = %u. %s\n", sheet->sizes[failed],
            marks[failed].summary.text);
    char text[BUFSIZ];
    lseek(details, 0, SEEK_SET);
    for (ssize_t length = read(details, text, sizeof text); length > 0;
         length = read(details, text, sizeof text))
        (void)fwrite(text, 1, (size_t)length, out);
}

/* The feedback for ann/main.py is main.py.txt. If bob/main.py follows, it gets main.py.2.txt. */
static file_path feedback_path(const mark_sheet *sheet, size_t row)
{
    const file_path student = sheet_student(sheet, row);
    size_t number = 1;
    for (size_t earlier = 0; earlier < row; earlier++)
        if (strcmp(sheet_student(sheet, earlier).text, student.text) == 0)
            number++;
    file_path path = path_in(sheet->feedback_folder, student.text);
    if (number > 1)
        append(path.text, sizeof path, ".%zu", number);
    append(path.text, sizeof path, ".txt");
    return path;
}

bool feedback_give(const mark_sheet *sheet, size_t row, int details)
{
    if (sheet->format == SHEET_FEEDBACK)
        print_feedback(stdout, sheet, row, details);
    if (!sheet->feedback_folder)
        return true;
    const file_path path = feedback_path(sheet, row);
    FILE *file = fopen(path.text, "we");
    if (file) {
        print_feedback(file, sheet, row, details);
        const bool is_written = !ferror(file);
        if (fclose(file) == 0 && is_written)
            return true;
    }
    complain("cannot write %s: %s", path.text, strerror(errno));
    return false;
}
