#include "tools/marker/signature.h"

#include <ctype.h>
#include <string.h>

enum { MAX_DEPTH = 8, MAX_NAME = 40 };

typedef struct {
    const char *at, *end;
} lexer;

static void skip_past(lexer *l, const char *closer)
{
    size_t length = strlen(closer);
    bool has_escapes = *closer != '*';
    while (l->at < l->end &&
           ((size_t)(l->end - l->at) < length || memcmp(l->at, closer, length) != 0))
        l->at += 1 + (has_escapes && *l->at == '\\' && l->at + 1 < l->end);
    l->at += smaller(length, (size_t)(l->end - l->at));
}

static bool is_in_name(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

/* A name, a number or one sign; empty at the end. Comments, literals and directives are left out.
 */
static slice next_token(lexer *l)
{
    while (l->at < l->end) {
        const char *start = l->at++;
        int next = l->at < l->end ? *l->at : '\0';
        if (*start == '#' || (*start == '/' && next == '/')) {
            skip_past(l, "\n");
        } else if (*start == '/' && next == '*') {
            l->at++, skip_past(l, "*/");
        } else if (*start == '"' || *start == '\'') {
            skip_past(l, *start == '"' ? "\"" : "'");
        } else if (!isspace((unsigned char)*start)) {
            while (is_in_name(*start) && l->at < l->end &&
                   (is_in_name(*l->at) || (isdigit((unsigned char)*start) && *l->at == '\'')))
                l->at++;
            return (slice){start, (size_t)(l->at - start)};
        }
    }
    return slice_of("");
}

static bool is(slice token, const char *text)
{
    return token.length == strlen(text) && memcmp(token.start, text, token.length) == 0;
}

/* After the name: how many parameters must be given, if this is a definition whose first is a plain
 * number and whose others are pointers. Else 0. */
static int count_parameters(lexer l)
{
    if (!is(next_token(&l), "("))
        return 0;
    int parameters = 1, pointers = 0, defaults = 0;
    slice token, previous = slice_of("(");
    for (; (token = next_token(&l)).length && !is(token, ")"); previous = token) {
        if (strchr("[<(", *token.start) || (parameters == 1 && is(token, "*")))
            return 0;
        parameters += is(token, ",");
        pointers += is(token, "*") && !is(previous, "*");
        defaults += is(token, "=") && parameters > 1;
    }
    bool has_none = is(previous, "(") || is(previous, "void");
    while ((token = next_token(&l)).length && !strchr("{;)", *token.start))
        continue;
    return is(token, "{") && !has_none && pointers + defaults == parameters - 1
               ? parameters - defaults
               : 0;
}

/* One that prints its boards, or says only whether there are any, is part of a program. */
static bool is_leetcodes(slice returned, int parameters, bool counts, bool is_cpp)
{
    if (is(returned, "void") || is(returned, "bool") ||
        (returned.length && !is_in_name(*returned.start) && !strchr(">*&", *returned.start)))
        return false;
    if (counts)
        return parameters == 1;
    return is_cpp ? parameters == 1 && !is(returned, "int") && !is(returned, "*")
                  : parameters >= 2 && parameters <= 3 && is(returned, "*");
}

typedef struct {
    slice name; /* Empty for a block. */
    bool is_class;
} scope;

static sentence macros_for(const scope *scopes, size_t depth, const char *function, int parameters)
{
    sentence path = {""}, macros = {""};
    for (size_t i = 0; i < depth; i++)
        append(path.text, sizeof path, "::%.*s", (int)smaller(scopes[i].name.length, MAX_NAME),
               scopes[i].name.start);
    if (depth && scopes[depth - 1].is_class)
        append(macros.text, sizeof macros, "-DOWNER=%s -DFUNCTION=%s", path.text, function);
    else
        append(macros.text, sizeof macros, "-DPARAMETERS=%d -DFUNCTION=%s::%s", parameters,
               path.text, function);
    return macros;
}

sentence signature_find(slice source, const char *function, bool is_cpp)
{
    lexer l = {source.start, source.start + source.length};
    scope scopes[MAX_DEPTH + 1], opening = {0};
    slice none = slice_of(""), before[] = {none, none, none, none}; /* The latest first. */
    size_t depth = 0, blocks = 0;
    for (slice token; (token = next_token(&l)).length;
         memmove(before + 1, before, 3 * sizeof *before), before[0] = token) {
        bool follows_class = is(before[0], "class") || is(before[0], "struct");
        if (is_in_name(*token.start) && (follows_class || is(before[0], "namespace"))) {
            opening = (scope){token, follows_class};
        } else if (is(token, "{") && opening.name.length && !blocks && depth < MAX_DEPTH) {
            scopes[depth++] = opening;
        } else if (is(token, "{") || (is(token, "}") && blocks)) {
            blocks += is(token, "{") ? 1 : SIZE_MAX;
        } else if (is(token, "}") && depth) {
            depth--;
        } else if (is(token, function) && !blocks) {
            bool is_qualified =
                is(before[0], ":") && is(before[1], ":") && is_in_name(*before[2].start);
            int parameters = count_parameters(l);
            scopes[depth] = (scope){before[2], true};
            if (is_leetcodes(before[is_qualified ? 3 : 0], parameters, *function == 't', is_cpp))
                return macros_for(scopes, depth + is_qualified, function, parameters);
        }
        opening = strchr("{;(", *token.start) ? (scope){0} : opening;
    }
    return (sentence){""};
}
