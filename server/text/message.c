/* Builds messages in fixed buffers, and longer texts on the heap. */
#include "text/message.h"

#include <ctype.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

/* Reads the character at the start of some text, and returns its length in bytes, or 0 if the bytes
 * are not UTF-8. mbrtowc would need a locale's files, and the container image has none. */
static size_t read_utf8(slice text, wchar_t *code)
{
    *code = (unsigned char)*text.start;
    if (isascii(*text.start))
        return 1;
    iconv_t decoder = iconv_open("WCHAR_T", "UTF-8");
    if ((intptr_t)decoder == -1)
        return 0;
    char *in = (char *)text.start, *out = (char *)code;
    iconv(decoder, &in, &text.length, &out, &(size_t){sizeof *code});
    iconv_close(decoder);
    return (size_t)(in - text.start);
}

/* Control characters, and Unicode's separators of lines and paragraphs, are not printable. */
static bool is_printable(wchar_t code)
{
    const bool is_control = code < 0x20 || (code >= 0x7F && code < 0xA0);
    return !is_control && code != 0x2028 && code != 0x2029 && code <= 0x10FFFF;
}

static void copy_printable(slice text, char *out, size_t size)
{
    static const char ellipsis[] = "...";
    size_t used = 0;
    while (text.length) {
        wchar_t code;
        size_t length = read_utf8(text, &code);
        const bool is_character = length > 0;
        length = is_character ? length : 1;
        slice shown = {text.start, length};
        if (!is_character || !is_printable(code))
            shown = slice_of(*text.start == '\t' ? " " : "\uFFFD");
        if (used + shown.length + sizeof ellipsis > size) {
            memcpy(out + used, ellipsis, sizeof ellipsis);
            return;
        }
        memcpy(out + used, shown.start, shown.length);
        used += shown.length;
        text = (slice){text.start + length, text.length - length};
    }
    out[used] = '\0';
}

excerpt excerpt_of(slice text)
{
    excerpt result;
    copy_printable(text, result.text, sizeof result.text);
    return result;
}

sentence sentence_from(slice text)
{
    sentence result;
    copy_printable(text, result.text, sizeof result.text);
    return result;
}

sentence sentence_of(const char *format, va_list arguments)
{
    sentence raw;
    (void)vsnprintf(raw.text, sizeof raw.text, format, arguments);
    return sentence_from(slice_of(raw.text));
}

void append(char *string, size_t size, const char *format, ...)
{
    size_t used = strlen(string);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(string + used, size - used, format, arguments);
    va_end(arguments);
}

void append_list(char *string, size_t size, const char *const *words)
{
    for (size_t i = 0; words[i]; i++) {
        const char *separator = words[i + 1] ? ", " : " or ";
        append(string, size, "%s%s", i == 0 ? "" : separator, words[i]);
    }
}

void print_amount(FILE *out, const char *digits, const char *one, const char *many)
{
    for (size_t i = 0, length = strlen(digits); i < length; i++)
        fprintf(out, i && (length - i) % 3 == 0 ? ",%c" : "%c", digits[i]);
    fprintf(out, " %s", strcmp(digits, "1") == 0 ? one : many);
}

static ssize_t write_through(void *stream, const char *bytes, size_t length)
{
    return (ssize_t)fwrite(bytes, 1, length, stream);
}

/* When one of glibc's memory streams cannot grow, it loses bytes and sets no error flag: only the
 * count that a write returns shows the loss. So `print` gets a second stream in front of it, which
 * turns a short count into an error that lasts. */
char *print_to_string(void (*print)(FILE *out, const void *subject), const void *subject)
{
    char *text = NULL;
    size_t length;
    FILE *memory = open_memstream(&text, &length);
    if (!memory)
        return NULL;
    FILE *out = fopencookie(memory, "w", (cookie_io_functions_t){.write = write_through});
    if (out)
        print(out, subject);
    bool is_whole = out && fflush(out) == 0 && !ferror(out);
    if (out)
        (void)fclose(out);
    if (fclose(memory) == 0 && is_whole)
        return text;
    free(text);
    return NULL;
}
