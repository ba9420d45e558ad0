/* Formats the request log, and writes it from a thread of its own.
 *
 * How it works. There are two buffers. Requests append their lines to one buffer, while the thread
 * writes out the other; then the two change places. Only the thread ever waits for standard output.
 * A line that does not fit in the buffer is dropped, and counted. */
#include "http/log.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BUFFER_BYTES = 1 << 20, LINE_BYTES = 4096, GATHER_MICROSECONDS = 2000 };

struct logger {
    bool as_json;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool closing;
    atomic_size_t dropped;
    int filling; /* Requests append to the buffer with this index, which holds `length` bytes. */
    size_t length;
    char buffers[2][BUFFER_BYTES];
};

static void write_lines(logger *log, const char *at, const char *end)
{
    while (at < end) {
        ssize_t written = write(STDOUT_FILENO, at, (size_t)(end - at));
        if (written <= 0)
            break;
        at += written;
    }
    for (; at < end; at++)
        if (*at == '\n')
            log->dropped++;
}

static void *write_log(void *context)
{
    logger *log = context;
    for (bool closing = false; !closing;) {
        pthread_mutex_lock(&log->lock);
        while (log->length == 0 && !log->closing)
            pthread_cond_wait(&log->changed, &log->lock);
        const char *lines = log->buffers[log->filling];
        size_t length = log->length;
        log->filling = !log->filling;
        log->length = 0;
        closing = log->closing;
        pthread_mutex_unlock(&log->lock);
        write_lines(log, lines, lines + length);
        usleep(GATHER_MICROSECONDS); /* The pause lets one write carry many lines. */
    }
    return NULL;
}

logger *log_new(bool as_json)
{
    logger *log = calloc(1, sizeof *log);
    if (!log)
        return NULL;
    log->as_json = as_json;
    pthread_mutex_init(&log->lock, NULL);
    pthread_cond_init(&log->changed, NULL);
    if (pthread_create(&log->thread, NULL, write_log, log) == 0)
        return log;
    free(log);
    return NULL;
}

/* A line of NULL stands for one that there was no memory for. */
static void enqueue(logger *log, const char *line)
{
    size_t length = line ? strlen(line) : 0;
    pthread_mutex_lock(&log->lock);
    if (line && log->length + length <= BUFFER_BYTES) {
        memcpy(log->buffers[log->filling] + log->length, line, length);
        log->length += length;
        pthread_cond_signal(&log->changed);
    } else {
        log->dropped++;
    }
    pthread_mutex_unlock(&log->lock);
}

/* Writes the present time, as in 2026-12-25T09:30:00.125Z. */
static void format_time(char *text, size_t size)
{
    struct timespec now;
    struct tm utc;
    clock_gettime(CLOCK_REALTIME, &now);
    (void)strftime(text, size, "%FT%T", gmtime_r(&now.tv_sec, &utc));
    append(text, size, ".%03dZ", (int)(now.tv_nsec / MILLISECOND));
}

/* Returns the parameters that the client gave, each cut short and made printable. */
static json_builder parameters_of(const call *c)
{
    json_builder b = json_begin();
    for (size_t i = 0; c->route && i < c->route->param_count; i++)
        if (c->args[i].given)
            json_add(&b, b.root, c->route->params[i].name,
                     cJSON_CreateString(excerpt_of(c->args[i].text).text));
    return b;
}

void log_request(logger *log, const connection *from, const request_head *head, const call *c,
                 nanos duration)
{
    char time[32], ms[32] = "", client[INET6_ADDRSTRLEN] = "";
    format_time(time, sizeof time);
    append(ms, sizeof ms, "%.3f", in_seconds(duration) * 1000);
    connection_client_ip(from, client);
    json_builder parameters = parameters_of(c);
    excerpt method = excerpt_of(slice_of(head->method)), path = excerpt_of(slice_of(head->path));
    excerpt forwarded = excerpt_of(slice_of(head->forwarded_for ? head->forwarded_for : ""));
    const char *stop = ending_names[c->reply.ended];
    /* These fields end the line. A field whose value is NULL is left out. */
    const struct {
        const char *name, *value;
    } fields[] = {{"code", c->reply.code},
                  {"client", client},
                  {"id", head->id},
                  {"forwarded_for", head->forwarded_for ? forwarded.text : NULL}};
    char *json;
    if (log->as_json) {
        json_builder b = json_begin();
        b.failed = parameters.failed;
        json_add(&b, b.root, "time", cJSON_CreateString(time));
        json_add(&b, b.root, "method", cJSON_CreateString(method.text));
        json_add(&b, b.root, "route", cJSON_CreateString(path.text));
        json_add(&b, b.root, "params", parameters.root);
        json_add(&b, b.root, "status", json_whole(c->reply.status));
        json_add(&b, b.root, "stop", cJSON_CreateString(stop));
        json_add(&b, b.root, "ms", cJSON_CreateRaw(ms));
        for (size_t i = 0; i < COUNT_OF(fields); i++)
            if (fields[i].value)
                json_add(&b, b.root, fields[i].name, cJSON_CreateString(fields[i].value));
        json = json_print(&b);
        enqueue(log, json);
    } else {
        json = json_print(&parameters);
        slice object = slice_trimmed(slice_of(json ? json : "")); /* This drops the newline. */
        char line[LINE_BYTES] = "";
        append(line, sizeof line, "%s %s %s %u %s %s ms %.*s", time, method.text, path.text,
               c->reply.status, stop, ms, (int)object.length, object.start);
        for (size_t i = 0; i < COUNT_OF(fields); i++)
            if (fields[i].value)
                append(line, sizeof line, " %s=%s", fields[i].name, fields[i].value);
        append(line, sizeof line, "\n");
        enqueue(log, line);
    }
    free(json);
}

size_t log_dropped(const logger *log)
{
    return log->dropped;
}

void log_free(logger *log)
{
    if (!log)
        return;
    pthread_mutex_lock(&log->lock);
    log->closing = true;
    pthread_cond_signal(&log->changed);
    pthread_mutex_unlock(&log->lock);

    struct timespec limit;
    clock_gettime(CLOCK_REALTIME, &limit);
    limit.tv_sec++;
    /* If the thread is stuck in write, it still uses the log, which then lasts until the exit. */
    if (pthread_timedjoin_np(log->thread, NULL, &limit) == 0)
        free(log);
}
