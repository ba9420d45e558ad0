#include "http/form.h"

#include <microhttpd.h>
#include <string.h>

slice form_decode(char *text)
{
    for (char *plus = text; (plus = strchr(plus, '+'));)
        *plus = ' ';
    return (slice){text, MHD_http_unescape(text)};
}
