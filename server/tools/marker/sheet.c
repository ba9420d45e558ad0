#include "tools/marker/sheet.h"

#include <string.h>
#include <wchar.h>

#include "call/json.h"
#include "tools/cli/output.h"
#include "tools/cli/quit.h"

const char *const sheet_formats[] = {[SHEET_JSON] = "json", "text", "csv", NULL};

static const char *const result_names[] = {
    [NOT_RUN] = "not run", "pass", "fail", "unclear", "timeout", "crash", "build error"};

/* A column of the table is as wide as "timeout". Its heading is "n = " and three digits. */
enum { RESULT_WIDTH = 7, N_WIDTH = 3 };

mark *sheet_row(const mark_sheet *sheet, size_t row)
{
    return &sheet->marks[row * sheet->size_count];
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

/* ---- Records, as CSV and JSON ---- */

/* A spreadsheet takes a cell such as =1+1 for a formula, unless an apostrophe comes first. */
static void print_csv_cell(const char *text, const char *separator)
{
    const char first = text[strspn(text, " ")];
    printf(first && strchr("=+-@", first) ? "\"'" : "\"");
    for (; *text; text++)
        printf(*text == '"' ? "\"\"" : "%c", *text);
    printf("\"%s", separator);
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

/* Prints a cell of the first column, padded to fit the longest name. */
static void print_name(const mark_sheet *sheet, const char *name)
{
    int longest = width_of("File");
    for (size_t row = 0; row < sheet->row_count; row++) {
        int width = width_of(name_of(sheet, row).text);
        longest = width > longest ? width : longest;
    }
    printf("%s%*s  ", name, longest - width_of(name), "");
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
    size_t passed = 0;
    nanos time = 0;
    for (size_t column = 0; column < sheet->size_count; column++) {
        time += marks[column].time;
        if (marks[column].result == PASS)
            passed++;
    }
    print_name(sheet, name_of(sheet, row).text);
    printf("%3zu/%-3zu %7.3f", passed, sheet->size_count, in_seconds(time));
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
        size_t column = 0;
        while (column < sheet->size_count && marks[column].result == PASS)
            column++;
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

static void print_mark(const mark_sheet *sheet, size_t index)
{
    const mark *m = &sheet->marks[index];
    const size_t row = index / sheet->size_count;
    const unsigned n = sheet->sizes[index % sheet->size_count];
    const bool is_last = index + 1 == sheet->mark_count;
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
    } else if (sheet->are_files) {
        if (index == 0)
            print_heading(sheet);
        if ((index + 1) % sheet->size_count == 0)
            print_row(sheet, row);
        if (is_last)
            print_failures(sheet);
    } else if (m->result != NOT_RUN) {
        printf("n = %-2u  %s  %7s s  %s\n", n, m->result == PASS ? "pass" : "FAIL", seconds,
               m->summary.text);
    }
}

void sheet_print_ready(mark_sheet *sheet)
{
    while (sheet->printed < sheet->mark_count && !mark_is_blank(&sheet->marks[sheet->printed]))
        print_mark(sheet, sheet->printed++);
    output_flush();
}
