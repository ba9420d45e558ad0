#include "tools/marker/sheet.h"

#include <string.h>
#include <wchar.h>

#include "call/json.h"
#include "tools/cli/output.h"
#include "tools/cli/quit.h"
#include "tools/cli/signals.h"

const char *const sheet_formats[] = {[SHEET_JSON] = "json", "text", "csv", "gradebook", NULL};

/* A column of the table is as wide as "timeout". Its heading is "n = " and three digits. */
enum { RESULT_WIDTH = 7, N_WIDTH = 3 };

mark *sheet_row(const mark_sheet *sheet, size_t row)
{
    return &sheet->marks[row * sheet->size_count];
}

file_path sheet_student(const mark_sheet *sheet, size_t row)
{
    file_path name = path_last_part(sheet->names[row]);
    const bool is_dots = strcmp(name.text, ".") == 0 || strcmp(name.text, "..") == 0;
    return is_dots && realpath(sheet->names[row], name.text) ? path_last_part(name.text) : name;
}

size_t sheet_count(const mark_sheet *sheet, size_t row, mark_result result)
{
    size_t count = 0;
    for (size_t column = 0; column < sheet->size_count; column++)
        if (sheet_row(sheet, row)[column].result == result)
            count++;
    return count;
}

size_t sheet_first_failure(const mark_sheet *sheet, size_t row)
{
    const mark *marks = sheet_row(sheet, row);
    size_t column = 0;
    while (column < sheet->size_count &&
           (marks[column].result == PASS || marks[column].is_consequence))
        column++;
    return column;
}

void sheet_fill_blanks(mark_sheet *sheet, size_t row, mark filler)
{
    mark *marks = sheet_row(sheet, row);
    for (size_t column = 0; column < sheet->size_count; column++)
        if (mark_is_blank(&marks[column]))
            marks[column] = filler;
}

/* Returns a row's name, made safe to print. */
static sentence name_of(const mark_sheet *sheet, size_t row)
{
    return sentence_from(slice_of(sheet->names[row]));
}

/* ---- CSV and JSON ---- */

static bool looks_like_formula(const char *text)
{
    const char first = text[strspn(text, " \"")];
    return first && strchr("=+-@", first);
}

/* A spreadsheet takes a cell such as =1+1 for a formula, unless an apostrophe comes first. In many
 * countries a spreadsheet also starts a new cell after a semicolon, even between quotes. */
static void print_csv_cell(const char *text, const char *separator)
{
    putchar('"');
    for (const char *at = text; *at; at++) {
        if ((at == text || at[-1] == ';') && looks_like_formula(at))
            putchar('\'');
        if (*at == '"')
            putchar('"');
        putchar(*at);
    }
    printf("\"%s", separator);
}

/* The byte-order mark tells Excel that the text is UTF-8. */
static void print_gradebook_row(const mark_sheet *sheet, size_t row)
{
    if (row == 0)
        fputs("\uFEFFstudent,passed,sizes,unclear,first_failure\r\n", stdout);
    print_csv_cell(sentence_from(slice_of(sheet_student(sheet, row).text)).text, ",");
    printf("%zu,%zu,%zu,", sheet_count(sheet, row, PASS), sheet->size_count,
           sheet_count(sheet, row, UNCLEAR));
    const size_t column = sheet_first_failure(sheet, row);
    char failure[2 * sizeof(sentence)] = "";
    if (column < sheet->size_count)
        append(failure, sizeof failure, "n = %u: %s", sheet->sizes[column],
               sheet_row(sheet, row)[column].summary.text);
    print_csv_cell(sentence_from(slice_of(failure)).text, "\r\n");
}

static void print_csv_record(const char *name, unsigned n, const mark *m, const char *seconds)
{
    print_csv_cell(name, ",");
    printf("%u,%s,%s,", n, result_names[m->result], seconds);
    print_csv_cell(m->summary.text, "\r\n");
}

static void print_json_record(const char *name, unsigned n, const mark *m, const char *seconds)
{
    json_builder json = json_begin();
    json_add(&json, json.root, "file", cJSON_CreateString(name));
    json_add(&json, json.root, "n", json_whole(n));
    json_add(&json, json.root, "result", cJSON_CreateString(result_names[m->result]));
    json_add(&json, json.root, "seconds", *seconds ? cJSON_CreateRaw(seconds) : cJSON_CreateNull());
    const sentence summary = sentence_from(slice_of(m->summary.text));
    json_add(&json, json.root, "summary", cJSON_CreateString(summary.text));
    if (!json_write(json, stdout) && !ferror(stdout)) /* output_flush reports a failed write. */
        quit(EXIT_UNFINISHED, "out of memory");
}

/* ---- The table, for people ---- */

/* Returns how many columns of a terminal the text takes. */
static int width_of(const char *text)
{
    wchar_t characters[sizeof(sentence)];
    return wcswidth(characters, mbstowcs(characters, text, COUNT_OF(characters)));
}

static int longest_name(const mark_sheet *sheet)
{
    int longest = width_of("File");
    for (size_t row = 0; row < sheet->row_count; row++) {
        int width = width_of(name_of(sheet, row).text);
        longest = width > longest ? width : longest;
    }
    return longest;
}

/* Prints a cell of the first column, padded to fit the longest name. */
static void print_name(const mark_sheet *sheet, const char *name)
{
    printf("%s%*s  ", name, sheet->name_width - width_of(name), "");
}

/* Here and in the rows, the last column is not padded, so that no line ends in spaces. */
static void print_heading(const mark_sheet *sheet)
{
    print_name(sheet, "File");
    printf("Passed  Seconds");
    for (size_t column = 0; column + 1 < sheet->size_count; column++)
        printf("  n = %-*u", N_WIDTH, sheet->sizes[column]);
    printf("  n = %u\n", sheet->sizes[sheet->size_count - 1]);
}

static void print_row(const mark_sheet *sheet, size_t row)
{
    const mark *marks = sheet_row(sheet, row);
    nanos time = 0;
    for (size_t column = 0; column < sheet->size_count; column++)
        time += marks[column].time;
    print_name(sheet, name_of(sheet, row).text);
    printf("%3zu/%-3zu %7.3f", sheet_count(sheet, row, PASS), sheet->size_count, in_seconds(time));
    /* A build error holds for every size, so it is shown once. */
    const size_t last = marks[0].result == BUILD_ERROR ? 0 : sheet->size_count - 1;
    for (size_t column = 0; column < last; column++)
        printf("  %-*s", RESULT_WIDTH, result_names[marks[column].result]);
    printf("  %s\n", result_names[marks[last].result]);
}

/* Prints the first failure of each file, and then how many files have none. */
static void print_failures(const mark_sheet *sheet)
{
    size_t failed = 0;
    for (size_t row = 0; row < sheet->row_count; row++) {
        const mark *marks = sheet_row(sheet, row);
        const size_t column = sheet_first_failure(sheet, row);
        if (column == sheet->size_count)
            continue;
        printf("%s%s, n = %u: %s\n", failed ? "" : "\n", name_of(sheet, row).text,
               sheet->sizes[column], marks[column].summary.text);
        failed++;
    }
    printf("\n%zu of %zu file%s passed every size.\n", sheet->row_count - failed, sheet->row_count,
           sheet->row_count == 1 ? "" : "s");
}

/* ---- Any format ---- */

/* Prints what the sheet's format shows once this mark is known. A format with a line for each
 * submission waits for the last mark of the row. */
static void print_mark(const mark_sheet *sheet, size_t index)
{
    const mark *m = &sheet->marks[index];
    const size_t row = index / sheet->size_count;
    const unsigned n = sheet->sizes[index % sheet->size_count];
    const bool is_last = index + 1 == sheet->mark_count;
    const bool ends_row = (index + 1) % sheet->size_count == 0;
    char seconds[32] = "";
    if (m->time)
        append(seconds, sizeof seconds, "%.3f", in_seconds(m->time));

    if (sheet->format == SHEET_CSV) {
        fputs(index == 0 ? "file,n,result,seconds,summary\r\n" : "", stdout);
        print_csv_record(name_of(sheet, row).text, n, m, seconds);
    } else if (sheet->format == SHEET_JSON) {
        putchar(index == 0 ? '[' : ',');
        print_json_record(name_of(sheet, row).text, n, m, seconds);
        fputs(is_last ? "]\n" : "", stdout);
    } else if (sheet->format == SHEET_GRADEBOOK) {
        if (ends_row)
            print_gradebook_row(sheet, row);
    } else if (sheet->format == SHEET_FEEDBACK) {
        return; /* feedback.c prints it. */
    } else if (sheet->are_files) {
        if (index == 0)
            print_heading(sheet);
        if (ends_row)
            print_row(sheet, row);
        if (is_last)
            print_failures(sheet);
    } else if (m->result != NOT_RUN || !signals_ask_to_stop()) {
        /* This is --run. The sizes that a signal kept from running get no line. */
        printf("n = %-2u  %s  %7s s  %s\n", n, m->result == PASS ? "pass" : "FAIL", seconds,
               m->summary.text);
    }
}

void sheet_print_ready(mark_sheet *sheet)
{
    if (!sheet->name_width)
        sheet->name_width = longest_name(sheet);
    while (sheet->printed < sheet->mark_count && !mark_is_blank(&sheet->marks[sheet->printed]))
        print_mark(sheet, sheet->printed++);
    output_flush();
}
