/* How it works. This is no parser. It reads tokens, keeps track of the classes and namespaces that
 * are open, and looks closer wherever the function's name appears outside any other block. In
 *
 *     class Solution { vector<vector<string>> solveNQueens(int n) { ... } };
 *
 * the name appears in the scope ::Solution. The tokens after it show a definition with one
 * parameter, and the token before it, ">", ends a type that can hold boards. */
#include "tools/marker/signature.h"

#include <ctype.h>
#include <string.h>

#include "tools/marker/folder.h"

/* With at most this many scopes, and names cut to this length, the macros fit in a sentence. */
enum { MAX_DEPTH = 8, MAX_NAME = 40 };
enum { HISTORY = 4 }; /* In "int Queens::totalNQueens", the type is four tokens before the name. */

typedef struct {
    const char *at, *end;
} lexer;

/* A scope is a class or a namespace. */
typedef struct {
    slice name;
    bool is_class;
} scope;

typedef struct {
    scope open[MAX_DEPTH + 1]; /* The extra place is for the class of "Queens::totalNQueens". */
    size_t depth;
    size_t blocks;  /* This many other braces are open, such as those of a function's body. */
    scope upcoming; /* This scope has been named, and the next "{" opens it. */
} scope_stack;

/* Moves past the next `closer`. A backslash escapes a character, except in a block comment. */
static void skip_past(lexer *lex, const char *closer)
{
    const size_t length = strlen(closer);
    const bool has_escapes = *closer != '*';
    const size_t left = (size_t)(lex->end - lex->at);
    size_t i = 0;
    while (i + length <= left && memcmp(lex->at + i, closer, length) != 0)
        i += has_escapes && lex->at[i] == '\\' ? 2 : 1;
    lex->at += smaller(i + length, left);
}

static bool is_name_char(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

/* Returns whether c continues a token that began with `first`. A number may be written 1'000. */
static bool continues_token(char first, char c)
{
    return is_name_char(first) && (is_name_char(c) || (isdigit((unsigned char)first) && c == '\''));
}

/* Returns the next name, number or punctuation character, or an empty token at the end. Comments,
 * string and character literals, and preprocessor lines are skipped. */
static slice next_token(lexer *lex)
{
    while (lex->at < lex->end) {
        const char *start = lex->at++;
        int next = lex->at < lex->end ? *lex->at : '\0';
        if (*start == '#' || (*start == '/' && next == '/')) {
            skip_past(lex, "\n");
        } else if (*start == '/' && next == '*') {
            lex->at++;
            skip_past(lex, "*/");
        } else if (*start == '"' || *start == '\'') {
            skip_past(lex, *start == '"' ? "\"" : "'");
        } else if (!isspace((unsigned char)*start)) {
            while (lex->at < lex->end && continues_token(*start, *lex->at))
                lex->at++;
            return (slice){start, (size_t)(lex->at - start)};
        }
    }
    return slice_of("");
}

static bool is(slice token, const char *text)
{
    return token.length == strlen(text) && memcmp(token.start, text, token.length) == 0;
}

/* Returns whether the token is one of the punctuation characters, or is the end of the source. The
 * token at the end is "", whose NUL strchr finds in any string. */
static bool is_end_or_any_of(slice token, const char *characters)
{
    return strchr(characters, *token.start) != NULL;
}

/* Reads on from a function's name, and returns how many arguments a call must give. For example,
 * "(int n, int *count) {" gives 2. Returns 0 unless this is a definition whose first parameter is a
 * plain number, and whose other parameters are pointers or have default values. */
static int count_parameters(lexer lex)
{
    slice previous = next_token(&lex);
    if (!is(previous, "("))
        return 0;
    int parameters = 1, pointers = 0, defaults = 0;
    slice token = next_token(&lex);
    for (; !is_end_or_any_of(token, ")"); token = next_token(&lex)) {
        /* An array, a template, a function, or a pointer in first place rules the function out. */
        if (is_end_or_any_of(token, "[<(") || (parameters == 1 && is(token, "*")))
            return 0;
        if (is(token, ","))
            parameters++;
        else if (is(token, "*") && !is(previous, "*"))
            pointers++;
        else if (is(token, "=") && parameters > 1)
            defaults++;
        previous = token;
    }
    /* The first two tests find the empty lists "()" and "(void)". */
    if (is(previous, "(") || is(previous, "void") || pointers + defaults != parameters - 1)
        return 0;
    do /* Words such as "const" may stand before the body. */
        token = next_token(&lex);
    while (!is_end_or_any_of(token, "{;)"));
    return is(token, "{") ? parameters - defaults : 0;
}

/* Returns whether a function has the shape of LeetCode's. `type` is the last token of its return
 * type. A function that prints its boards, or only says whether any exist, is not of that shape, so
 * its file is run through its own main. */
static bool has_leetcode_shape(slice type, int parameters, const char *function, bool is_cpp)
{
    const bool is_type = is_name_char(*type.start) || is_end_or_any_of(type, ">*&");
    if (!is_type || is(type, "void") || is(type, "bool"))
        return false;
    if (strcmp(function, "totalNQueens") == 0)
        return parameters == 1;
    if (is_cpp) /* The boards come in a container, and not as a number or a pointer. */
        return parameters == 1 && !is(type, "int") && !is(type, "*");
    /* In C it is char ***solveNQueens(int n, int *count), perhaps with int **row_counts. */
    return (parameters == 2 || parameters == 3) && is(type, "*");
}

/* Updates the open scopes and blocks for one more token. `previous` is the token before it. */
static void track_scopes(scope_stack *scopes, slice previous, slice token)
{
    const bool names_class = is(previous, "class") || is(previous, "struct");
    const bool can_open = scopes->upcoming.name.length && !scopes->blocks;
    if (is_name_char(*token.start) && (names_class || is(previous, "namespace")))
        scopes->upcoming = (scope){token, names_class};
    else if (is(token, "{") && can_open && scopes->depth < MAX_DEPTH)
        scopes->open[scopes->depth++] = scopes->upcoming;
    else if (is(token, "{"))
        scopes->blocks++;
    else if (is(token, "}") && scopes->blocks)
        scopes->blocks--;
    else if (is(token, "}") && scopes->depth)
        scopes->depth--;
    if (is_end_or_any_of(token, "{;(")) /* For example, "struct board;" opens nothing. */
        scopes->upcoming = (scope){0};
}

static sentence macros_for(const scope_stack *scopes, const char *function, int parameters)
{
    sentence path = {""}, macros = {""};
    for (const scope *s = scopes->open; s < scopes->open + scopes->depth; s++)
        append(path.text, sizeof path, "::%.*s", (int)smaller(s->name.length, MAX_NAME),
               s->name.start);
    if (scopes->depth && scopes->open[scopes->depth - 1].is_class)
        append(macros.text, sizeof macros, "-DOWNER=%s -DFUNCTION=%s", path.text, function);
    else
        append(macros.text, sizeof macros, "-DPARAMETERS=%d -DFUNCTION=%s::%s", parameters,
               path.text, function);
    return macros;
}

sentence signature_find(slice source, const char *function, bool is_cpp)
{
    lexer lex = {source.start, source.start + source.length};
    scope_stack scopes = {0};
    const slice none = slice_of("");
    slice before[HISTORY] = {none, none, none, none}; /* before[0] is the latest token. */
    for (slice token = next_token(&lex); token.length; token = next_token(&lex)) {
        track_scopes(&scopes, before[0], token);
        if (is(token, function) && !scopes.blocks) {
            const bool is_qualified =
                is(before[0], ":") && is(before[1], ":") && is_name_char(*before[2].start);
            const int parameters = count_parameters(lex);
            const slice type = before[is_qualified ? HISTORY - 1 : 0];
            if (has_leetcode_shape(type, parameters, function, is_cpp)) {
                if (is_qualified)
                    scopes.open[scopes.depth++] = (scope){before[2], .is_class = true};
                return macros_for(&scopes, function, parameters);
            }
        }
        memmove(before + 1, before, (HISTORY - 1) * sizeof *before);
        before[0] = token;
    }
    return (sentence){""};
}

bool signature_has_main(slice source)
{
    lexer lex = {source.start, source.start + source.length};
    slice previous = slice_of("");
    size_t depth = 0;
    for (slice token = next_token(&lex); token.length; token = next_token(&lex)) {
        if (depth == 0 && is(previous, "main") && is(token, "("))
            return true;
        if (is(token, "{"))
            depth++;
        else if (is(token, "}") && depth)
            depth--;
        previous = token;
    }
    return false;
}

bool signature_includes(slice source, const char *name)
{
    const char *const end = source.start + source.length;
    for (const char *line = source.start; line < end;) {
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        const size_t length = (size_t)((newline ? newline : end) - line);
        char text[256] = "", path[256];
        memcpy(text, line, smaller(length, sizeof text - 1));
        if (sscanf(text, " # include \"%255[^\"]", path) == 1 &&
            strcmp(path_last_part(path).text, name) == 0)
            return true;
        line += smaller(length + 1, (size_t)(end - line));
    }
    return false;
}
