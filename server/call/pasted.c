/* Reports why pasted text could not be read, and which of its lines were not boards. */
#include "call/pasted.h"

const char *const notation_names[] = {[NQ_NOTATION_AUTO] = "auto",
                                      "boards",
                                      "grid",
                                      "matrix",
                                      "columns",
                                      "columns1",
                                      "squares",
                                      "squares1",
                                      "algebraic",
                                      "fen",
                                      NULL};

bool check_reading(call *c, size_t param_index, const nq_input *input, nq_error error, size_t line)
{
    if (error != NQ_UNREADABLE && error != NQ_AMBIGUOUS)
        return call_check(c, error);
    error_report report = {error == NQ_AMBIGUOUS ? AMBIGUOUS_BOARD : UNREADABLE_BOARD,
                           c->route->params[param_index].name, .line = line};
    return reply_report(&c->reply, report, "%s", input->message);
}

void add_lines(json_builder *b, const char *name, const nq_skipped *lines)
{
    cJSON *object = json_add(b, b->root, name, cJSON_CreateObject());
    json_add(b, object, "count", json_whole(lines->count));
    cJSON *list = json_add(b, object, "lines", cJSON_CreateArray());
    for (size_t i = 0; i < lines->count && i < NQ_MAX_SKIPPED; i++) {
        const nq_line_of_text *line = &lines->lines[i];
        cJSON *item = json_add(b, list, NULL, cJSON_CreateObject());
        json_add(b, item, "line", json_whole(line->number));
        json_add(b, item, "text",
                 cJSON_CreateString(excerpt_of((slice){line->text, line->length}).text));
    }
}

void print_lines(FILE *out, const char *after_number, const nq_skipped *lines)
{
    for (size_t i = 0; i < lines->count && i < NQ_MAX_SKIPPED; i++) {
        const nq_line_of_text *line = &lines->lines[i];
        fprintf(out, "  line %zu%s: %s\n", line->number, after_number,
                excerpt_of((slice){line->text, line->length}).text);
    }
}
