/* Joins the tokens of a time, a date, or a number in groups of thousands. */
#include "read/line.h"

/* A year is any number from 2000 to 2099. n = 11 is the first size with over 999 boards. */
enum { YEAR_HUNDREDS = 20, FIRST_N_WITH_THOUSANDS = 11 };

/* Returns where a time such as 12:30:45,123 or a date such as 2024-05-01 ends, or `at` for none. A
 * version, such as 5.6.2, looks like a date. A year may follow a time, or its time zone.
 *
 * A row and a column, such as 0:1, are no time: minutes have two digits (a token's `repeats`). And
 * 1-3-0 is no date, because a date with dashes or slashes has at least six characters. */
static size_t end_of_time_or_date(const text_line *line, size_t at)
{
    const token *minutes = token_at(line, at + 2);
    const bool is_time =
        joins_figures(line, at + 1, ":") && minutes->value < 60 && minutes->repeats != 1;
    const bool is_date = joins_figures(line, at + 1, ".") ||
                         (joins_figures(line, at + 1, "-/") && joins_figures(line, at + 3, "-/") &&
                          token_at(line, at + 4)->end - token_at(line, at)->start >= 6);
    if (!is_time && !is_date)
        return at;
    size_t end = at + 1;
    while (end < line->count && joins_figures(line, end, is_time ? ":,." : "-/."))
        end += 2;
    const size_t year = token_at(line, end)->kind == TOKEN_WORD ? end + 1 : end;
    const bool has_seconds = end - at >= 5; /* 12:30:45 has five tokens. */
    const bool is_year = token_at(line, year)->value / 100 == YEAR_HUNDREDS;
    return is_time && has_seconds && is_year ? year + 1 : end;
}

/* Returns where a number such as 14,200 or 14 200 ends, and gives it its value. For n = 10,
 * "10,724" is two numbers; and a space separates groups only where the total can have any. */
static size_t end_of_thousands(const text_line *line, size_t at, unsigned n, int64_t *value)
{
    size_t end = at + 1;
    while (end < line->count && *value != n && (uint64_t)*value < MAX_VALUE / 1000) {
        const bool has_sign = joins_figures(line, end, ",'_");
        const size_t group_at = has_sign ? end + 1 : end;
        const token *group = token_at(line, group_at);
        if (group->kind != TOKEN_NUMBER || group->repeats != 3 ||
            (!has_sign && n < FIRST_N_WITH_THOUSANDS))
            break;
        *value = *value * 1000 + group->value;
        end = group_at + 1;
    }
    return end;
}

void nqi_join_figures(text_line *line, unsigned n)
{
    size_t kept = 0;
    line->whole_numbers = 0;
    for (size_t at = 0, end; at < smaller(line->count, MAX_LINE_TOKENS); at = end) {
        token t = line->tokens[at];
        end = end_of_time_or_date(line, at);
        if (end > at) {
            t.kind = TOKEN_WORD;
            t.symbol = FRACTION;
        } else {
            end = t.kind == TOKEN_NUMBER ? end_of_thousands(line, at, n, &t.value) : at + 1;
        }
        t.end = token_at(line, end - 1)->end;
        if (t.kind == TOKEN_NUMBER)
            line->whole_numbers++;
        line->tokens[kept++] = t;
    }
    line->count = kept;
}
