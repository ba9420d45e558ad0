#include "tools/marker/sheet.h"

#include <string.h>
#include <wchar.h>

#include "call/json.h"
#include "tools/cli/quit.h"

const char *const sheet_formats[] = {[SHEET_JSON] = "json", "text", "csv", NULL};

static const char *const result_names[] = {
    [NOT_RUN] = "not run", "pass", "fail", "unclear", "timeout", "crash", "build error"};
enum { CELL_WIDTH = sizeof "timeout" };

static sentence name_of(const exam *x, size_t entrant)
{
    return sentence_from(slice_of(x->names[entrant]));
}

/* A spreadsheet would take a cell that starts with one of these for a formula. */
static void print_csv_cell(const char *text, const char *after)
{
    const char *first = text + strspn(text, " ");
    printf(*first && strchr("=+-@", *first) ? "\"'" : "\"");
    for (; *text; text++)
        printf(*text == '"' ? "\"\"" : "%c", *text);
    printf("\"%s", after);
}

static void show_csv(const exam *x, size_t index, const char *seconds)
{
    const mark *m = &x->marks[index];
    if (index == 0)
        printf("file,n,result,seconds,summary\r\n");
    print_csv_cell(name_of(x, index / x->size_count).text, ",");
    printf("%u,%s,%s,", x->sizes[index % x->size_count], result_names[m->result], seconds);
    print_csv_cell(m->summary.text, "\r\n");
}

static void show_json(const exam *x, size_t index, const char *seconds)
{
    const mark *m = &x->marks[index];
    json_builder b = json_begin();
    json_add(&b, b.root, "file", cJSON_CreateString(name_of(x, index / x->size_count).text));
    json_add(&b, b.root, "n", json_whole(x->sizes[index % x->size_count]));
    json_add(&b, b.root, "result", cJSON_CreateString(result_names[m->result]));
    json_add(&b, b.root, "seconds", *seconds ? cJSON_CreateRaw(seconds) : cJSON_CreateNull());
    json_add(&b, b.root, "summary",
             cJSON_CreateString(sentence_from(slice_of(m->summary.text)).text));
    char *line = json_print(&b);
    if (!line)
        quit(EXIT_UNFINISHED, "out of memory");
    printf("%c%s%s", index ? ',' : '[', line, index + 1 == x->count * x->size_count ? "]\n" : "");
    free(line);
}

static int width_of(const char *text)
{
    wchar_t wide[sizeof(sentence)];
    return wcswidth(wide, mbstowcs(wide, text, COUNT_OF(wide)));
}

static void print_name(const exam *x, const char *name)
{
    int widest = width_of("File");
    for (size_t i = 0; i < x->count; i++) {
        int width = width_of(name_of(x, i).text);
        widest = width > widest ? width : widest;
    }
    printf("%s%*s  ", name, widest - width_of(name), "");
}

static const mark *first_failure(const exam *x, size_t entrant)
{
    const mark *m = &x->marks[entrant * x->size_count], *end = m + x->size_count;
    while (m < end && m->result == PASS)
        m++;
    return m < end ? m : NULL;
}

static void print_row(const exam *x, size_t entrant)
{
    const mark *row = &x->marks[entrant * x->size_count];
    size_t passed = 0;
    nanos time = 0;
    for (const mark *m = row; m < row + x->size_count; m++)
        passed += m->result == PASS, time += m->time;
    print_name(x, name_of(x, entrant).text);
    printf("%3zu/%-3zu %7.3f", passed, x->size_count, in_seconds(time));
    for (size_t i = 0; i < (row->result == BUILD_ERROR ? 1 : x->size_count); i++)
        printf("  %-*s", i + 1 < x->size_count && row->result != BUILD_ERROR ? CELL_WIDTH - 1 : 0,
               result_names[row[i].result]);
    putchar('\n');
}

static void print_failures(const exam *x)
{
    size_t failed = 0;
    for (size_t i = 0; i < x->count; i++) {
        const mark *m = first_failure(x, i);
        if (m)
            printf("%s%s, n = %u: %s\n", failed++ ? "" : "\n", name_of(x, i).text,
                   x->sizes[(size_t)(m - x->marks) % x->size_count], m->summary.text);
    }
    printf("\n%zu of %zu file%s passed every size.\n", x->count - failed, x->count,
           x->count == 1 ? "" : "s");
}

static void show_table(const exam *x, size_t index)
{
    size_t entrant = index / x->size_count, sizes_done = index % x->size_count + 1;
    if (index == 0) {
        print_name(x, "File");
        printf("Passed  Seconds");
        for (size_t i = 0; i < x->size_count; i++)
            printf("  n = %-*u", i + 1 < x->size_count ? (int)(CELL_WIDTH - sizeof "n = ") : 0,
                   x->sizes[i]);
        putchar('\n');
    }
    if (sizes_done == x->size_count)
        print_row(x, entrant);
    if (sizes_done == x->size_count && entrant + 1 == x->count)
        print_failures(x);
}

void sheet_show(const exam *x, size_t index)
{
    const mark *m = &x->marks[index];
    char seconds[32] = "";
    if (m->time)
        append(seconds, sizeof seconds, "%.3f", in_seconds(m->time));
    if (x->format != SHEET_TEXT)
        (x->format == SHEET_CSV ? show_csv : show_json)(x, index, seconds);
    else if (x->are_files)
        show_table(x, index);
    else if (m->result != NOT_RUN)
        printf("n = %-2u  %s  %7s s  %s\n", x->sizes[index], m->result == PASS ? "pass" : "FAIL",
               seconds, m->summary.text);
}
