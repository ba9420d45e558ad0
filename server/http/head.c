/* Checks a request's head. libmicrohttpd 0.9.75 leaves most rules of RFC 9112, sections 3.2 and 6,
 * to its caller, so they are enforced here. */
#include "http/head.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The request's head and the reply's headers share the connection's buffer of 32 KiB. If a head
 * nearly fills that buffer, libmicrohttpd hangs or closes without an answer, so our own limit
 * is lower. */
enum { MAX_HEAD_BYTES = 24 << 10 };

/* Accept-Encoding gives each coding a weight from 0 to 1, as in "gzip;q=0.5, identity;q=0.1". The
 * weights are kept in thousandths, and a coding that is not listed has the weight of "*". */
enum { UNLISTED = -1, FULL_WEIGHT = 1000 };
typedef struct {
    int gzip, identity, others;
} coding_weights;

/* This is what a pass over the headers has found. */
typedef struct {
    request_head *head;
    unsigned hosts, lengths; /* These count the Host and Content-Length headers. */
    bool has_bad_length;
    unsigned codings; /* This counts the transfer codings. Any number from 2 means "several". */
    const char *last_coding;
    coding_weights accepted;
} header_survey;

/* Reads a weight such as "q=0.5". A malformed weight counts as 0, which refuses the coding. */
static int read_weight(slice text)
{
    if (text.length < strlen("q=0") || strncasecmp(text.start, "q=", 2) != 0)
        return 0;
    char *end;
    const double weight = strtod(text.start + 2, &end);
    const bool is_valid = end == text.start + text.length && weight >= 0 && weight <= 1;
    return is_valid ? (int)lround(weight * FULL_WEIGHT) : 0;
}

static void note_accepted_codings(coding_weights *weights, const char *list)
{
    while (*list) {
        const size_t length = strcspn(list, ","), name_length = strcspn(list, ",;");
        const slice name = slice_trimmed((slice){list, name_length});
        int weight = FULL_WEIGHT;
        if (name_length < length)
            weight = read_weight(
                slice_trimmed((slice){list + name_length + 1, length - name_length - 1}));
        if (slice_is(name, "gzip") || slice_is(name, "x-gzip"))
            weights->gzip = weight;
        else if (slice_is(name, "identity"))
            weights->identity = weight;
        else if (slice_is(name, "*"))
            weights->others = weight;
        list += length;
        list += strspn(list, ",");
    }
}

static bool prefers_gzip(coding_weights weights)
{
    const int gzip = weights.gzip == UNLISTED ? weights.others : weights.gzip;
    const int identity = weights.identity == UNLISTED ? weights.others : weights.identity;
    return gzip > 0 && gzip >= identity;
}

/* Other values of Content-Encoding are ignored, because some clients put a character set there. */
static bool names_compression(const char *value)
{
    static const char *const names[] = {"gzip", "deflate", "compress", "br", "zstd"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcasestr(value, names[i]))
            return true;
    return false;
}

static bool is_safe_id(slice id)
{
    for (size_t i = 0; i < id.length; i++)
        if (id.start[i] <= ' ' || id.start[i] > '~')
            return false;
    return id.length <= MAX_REQUEST_ID;
}

static void make_id(connection_set *set, char *id)
{
    set->id_counter++;
    digest_write(id, digest(0, &set->id_counter, sizeof set->id_counter));
}

static enum MHD_Result note_header(void *context, enum MHD_ValueKind kind, const char *name,
                                   size_t name_length, const char *value, size_t value_length)
{
    (void)kind;
    header_survey *seen = context;
    request_head *head = seen->head;
    slice field = {name, name_length}, text = {value, value_length};
    if (slice_is(field, "Host")) {
        seen->hosts++;
    } else if (slice_is(field, "Content-Length")) {
        uint64_t length;
        bool is_number = slice_to_whole(text, UINT64_MAX, &length);
        seen->has_bad_length |= !is_number || (seen->lengths && length != head->body_length);
        seen->lengths++;
        head->body_length = length;
    } else if (slice_is(field, "Transfer-Encoding")) {
        const char *comma = strrchr(value, ',');
        seen->codings += comma ? 2 : 1;
        seen->last_coding = comma ? comma + 1 : value;
    } else if (slice_is(field, "Content-Encoding") && names_compression(value)) {
        head->compression = value;
    } else if (slice_is(field, "Accept-Encoding")) {
        note_accepted_codings(&seen->accepted, value);
    } else if (slice_is(field, "Origin")) {
        head->origin = value;
    } else if (slice_is(field, "X-Forwarded-For")) {
        head->forwarded_for = value;
    } else if (slice_is(field, "X-Request-Id") && is_safe_id(text)) {
        memcpy(head->id, value, value_length);
        head->id[value_length] = '\0';
    }
    head->is_preflight |= slice_is(field, "Access-Control-Request-Method");
    head->expects_continue |= slice_is(field, "Expect");
    return MHD_YES;
}

/* A client that takes us for a proxy sends "http://host/solve" for "/solve", and libmicrohttpd
 * passes that on as it is. */
static const char *path_of(const char *target)
{
    if (strncasecmp(target, "http://", 7) != 0 && strncasecmp(target, "https://", 8) != 0)
        return target;
    const char *path = strchr(strchr(target, '/') + 2, '/');
    return path ? path : "/";
}

/* Checks the headers that say which host the request is for, and where its body ends. */
static bool check_framing(const header_survey *seen, bool is_http_1_0, reply *r)
{
    if (seen->hosts > 1 || (seen->hosts == 0 && !is_http_1_0))
        return reply_error(r, MALFORMED_REQUEST, NULL, "a request needs exactly one Host header");
    if (seen->has_bad_length)
        return reply_error(r, MALFORMED_REQUEST, NULL, "Content-Length must be one whole number");
    if (seen->codings && !slice_is(slice_trimmed(slice_of(seen->last_coding)), "chunked"))
        return reply_error(r, MALFORMED_REQUEST, NULL, "Transfer-Encoding must end in chunked");
    return seen->codings <= 1 ||
           reply_error(r, UNSUPPORTED_TRANSFER, NULL,
                       "Transfer-Encoding may only be chunked; send the body uncompressed");
}

static bool check_size(const connection *from, reply *r)
{
    if (from->url_parameters > MAX_URL_PARAMETERS)
        return reply_error(r, MALFORMED_REQUEST, NULL,
                           "a URL may have %d parameters, and this one has %zu; give each once",
                           MAX_URL_PARAMETERS, from->url_parameters);
    size_t size =
        MHD_get_connection_info(from->handle, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size;
    if (size <= MAX_HEAD_BYTES)
        return true;
    return reply_error(r, from->url_length > size / 2 ? URL_TOO_LONG : HEADERS_TOO_LONG, NULL,
                       "the URL and headers may have %d KiB together; "
                       "send long parameters with POST",
                       MAX_HEAD_BYTES >> 10);
}

bool head_read(request_head *head, connection *from, const char *method, const char *target,
               const char *version, reply *r)
{
    *head = (request_head){method, path_of(target), .is_post = strcmp(method, "POST") == 0,
                           .is_get = strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0};
    header_survey seen = {.head = head, .accepted = {UNLISTED, UNLISTED, UNLISTED}};
    MHD_get_connection_values_n(from->handle, MHD_HEADER_KIND, note_header, &seen);
    head->accepts_gzip = prefers_gzip(seen.accepted);
    if (!*head->id)
        make_id(from->set, head->id);
    bool is_http_1_0 = strcmp(version, MHD_HTTP_VERSION_1_0) == 0;
    bool is_framed = check_framing(&seen, is_http_1_0, r);
    /* A proxy may have read a chunked body otherwise, if it also has a length or is HTTP/1.0. */
    head->must_close = !is_framed || (seen.codings && (seen.lengths || is_http_1_0));
    return is_framed && check_size(from, r);
}

/* If the header names the entity tag at *context, this sets that pointer to NULL and stops. */
static enum MHD_Result match_etag(void *context, enum MHD_ValueKind kind, const char *name,
                                  const char *value)
{
    (void)kind;
    const char **etag = context;
    if (strcasecmp(name, "If-None-Match") == 0 && (strstr(value, *etag) || strcmp(value, "*") == 0))
        *etag = NULL;
    return *etag ? MHD_YES : MHD_NO;
}

/* libmicrohttpd's lookup returns only one header of a name, so this visits them all. */
bool head_has_etag(const connection *from, const char *etag)
{
    MHD_get_connection_values(from->handle, MHD_HEADER_KIND, match_etag, &etag);
    return !etag;
}
