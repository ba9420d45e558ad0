/* How it works. The cache is a short array of entries under one lock. A lookup compares the key's
 * hash with that of each entry. When room is needed, the least recently used entry is evicted.
 * But a full cache only makes room for an answer that is asked for a second time. Otherwise, the
 * requests that come just once would push out the popular answers, and each would pay for a copy.
 *
 * The cache only borrows memory that no request has reserved (see runtime/budget.h). When a request
 * reserves that memory, the budget calls give_back, which evicts entries.
 *
 * An entry may be evicted while a slow client is still reading it. So an entry counts its users,
 * and the last user frees it. Each request that uses an entry reserves the body's size, as it would
 * for a body of its own, so an evicted entry stays inside the budget.
 *
 * Building libmicrohttpd's response, header by header, would take a sixth of the time of a short
 * cached answer. So an entry also keeps a few spare responses. A request takes one for itself
 * alone, and puts it back when it has been sent. */
#include "http/cache.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_ENTRIES = 256,
    MAX_CACHE_BYTES = 8 * MEBIBYTE,
    MAX_ENTRY_BYTES = MEBIBYTE,
    SPARE_RESPONSES = 4,
    RESPONSE_BYTES = 2048, /* A response takes about this much, beside the reply's own headers. */
    BUDGET_DIVISOR = 8,    /* The cache takes at most an eighth of the budget. */
};

typedef struct cache_entry {
    atomic_size_t users; /* The cache is one user, until it evicts the entry. */
    size_t size;         /* The entry has borrowed this many bytes. */
    ending ended;
    const char *content_type;
    uint64_t digest;
    bool is_gzipped;
    slice key, headers, body; /* These point into `bytes`. */
    struct MHD_Response *_Atomic spares[SPARE_RESPONSES];
    char bytes[];
} cache_entry;

typedef struct {
    uint64_t hash;     /* This is the hash of the entry's key. */
    uint64_t last_use; /* A larger number means a more recent use. */
    cache_entry *entry;
} slot;

/* A process runs one service, so it has one cache, which lasts until the process exits. */
static struct {
    pthread_mutex_t lock;
    slot slots[MAX_ENTRIES];
    size_t count; /* This many slots are filled, from the first. */
    uint64_t uses;
    uint64_t refused[MAX_ENTRIES]; /* This ring has the hashes of the latest keys without room. */
    size_t refusals;
    atomic_size_t hits;
} cache = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* ---- Keys ---- */

static void add_bytes(cache_key *key, const void *bytes, size_t length)
{
    if (key->length + length <= MAX_KEY_BYTES)
        memcpy(key->bytes + key->length, bytes, length);
    key->length += length;
}

/* The length comes first, so that "n", "12" and "n1", "2" make different keys. */
void cache_key_add(cache_key *key, slice text)
{
    add_bytes(key, &text.length, sizeof text.length);
    add_bytes(key, text.start, text.length);
}

void cache_key_start(cache_key *key, const char *path, bool accepts_gzip)
{
    key->length = 0;
    add_bytes(key, &accepts_gzip, sizeof accepts_gzip);
    cache_key_add(key, slice_of(path));
}

/* ---- Entries ---- */

/* Copies the text to *out, and moves *out past the copy. */
static slice copy_to(char **out, slice text)
{
    const slice copy = {*out, text.length};
    *out = mempcpy(*out, text.start, text.length);
    return copy;
}

static size_t own_size(const cache_key *key, const reply *r)
{
    return sizeof(cache_entry) + key->length + r->header_bytes + r->body.length;
}

static size_t size_with_spares(const cache_key *key, const reply *r)
{
    return own_size(key, r) + SPARE_RESPONSES * (RESPONSE_BYTES + r->header_bytes);
}

static cache_entry *entry_new(const cache_key *key, const reply *r)
{
    cache_entry *entry = malloc(own_size(key, r));
    if (!entry)
        return NULL;
    *entry = (cache_entry){.users = 1,
                           .size = size_with_spares(key, r),
                           .ended = r->ended,
                           .content_type = r->content_type,
                           .digest = r->digest,
                           .is_gzipped = r->is_gzipped};
    char *out = entry->bytes;
    entry->key = copy_to(&out, (slice){key->bytes, key->length});
    entry->headers = copy_to(&out, (slice){r->headers, r->header_bytes});
    entry->body = copy_to(&out, r->body);
    return entry;
}

static void entry_release(cache_entry *entry)
{
    if (atomic_fetch_sub(&entry->users, 1) > 1)
        return;
    for (size_t i = 0; i < SPARE_RESPONSES; i++)
        if (entry->spares[i])
            MHD_destroy_response(entry->spares[i]);
    free(entry);
}

static struct MHD_Response *take_spare(cache_entry *entry)
{
    struct MHD_Response *spare = NULL;
    for (size_t i = 0; i < SPARE_RESPONSES && !spare; i++)
        spare = atomic_exchange(&entry->spares[i], NULL);
    return spare;
}

/* Each exchange passes on the response that it displaces, until a place was empty. */
static void put_spare(cache_entry *entry, struct MHD_Response *spare)
{
    for (size_t i = 0; i < SPARE_RESPONSES && spare; i++)
        spare = atomic_exchange(&entry->spares[i], spare);
    if (spare)
        MHD_destroy_response(spare);
}

/* ---- Slots. The caller holds the lock. ---- */

static slot *find(const cache_key *key, uint64_t hash)
{
    for (slot *s = cache.slots; s < cache.slots + cache.count; s++)
        if (s->hash == hash && s->entry->key.length == key->length &&
            memcmp(s->entry->key.start, key->bytes, key->length) == 0)
            return s;
    return NULL;
}

static void evict_oldest(budget *memory)
{
    slot *oldest = cache.slots;
    for (slot *s = cache.slots; s < cache.slots + cache.count; s++)
        if (s->last_use < oldest->last_use)
            oldest = s;
    const size_t size = oldest->entry->size;
    entry_release(oldest->entry);
    memory->borrowed -= size;
    cache.count--;
    *oldest = cache.slots[cache.count];
}

static size_t capacity_within(const budget *memory)
{
    return smaller(memory->total / BUDGET_DIVISOR, MAX_CACHE_BYTES);
}

static void evict_until_within(budget *memory)
{
    while (cache.count > 0 &&
           (memory->borrowed > capacity_within(memory) || budget_is_overdrawn(memory)))
        evict_oldest(memory);
}

/* ---- Answers ---- */

static void give_back(budget *memory)
{
    pthread_mutex_lock(&cache.lock);
    evict_until_within(memory);
    pthread_mutex_unlock(&cache.lock);
}

void cache_release(cache_hit hit)
{
    if (!hit.entry)
        return;
    put_spare(hit.entry, hit.response);
    entry_release(hit.entry);
}

/* Returns the key's entry, with the caller counted as a user, or NULL. */
static cache_entry *use_entry(const cache_key *key)
{
    const uint64_t hash = digest(0, key->bytes, key->length);
    cache_entry *entry = NULL;
    pthread_mutex_lock(&cache.lock);
    slot *found = find(key, hash);
    if (found) {
        found->last_use = ++cache.uses;
        entry = found->entry;
        entry->users++;
    }
    pthread_mutex_unlock(&cache.lock);
    return entry;
}

cache_hit cache_answer(const cache_key *key, call *c)
{
    cache_entry *entry = key->length <= MAX_KEY_BYTES ? use_entry(key) : NULL;
    if (!entry || !account_reserve(&c->memory, entry->body.length)) {
        cache_release((cache_hit){.entry = entry});
        return (cache_hit){0};
    }
    reply *r = &c->reply;
    r->status = 200;
    r->ended = entry->ended;
    r->content_type = entry->content_type;
    r->cacheable = true;
    r->digest = entry->digest;
    r->is_gzipped = entry->is_gzipped;
    r->body = entry->body;
    r->header_bytes = entry->headers.length;
    memcpy(r->headers, entry->headers.start, entry->headers.length);
    cache.hits++;
    return (cache_hit){entry, take_spare(entry)};
}

/* Returns whether the key was refused a short while ago. If it was not, it is noted as refused. */
static bool has_come_back(uint64_t hash)
{
    for (size_t i = 0; i < MAX_ENTRIES; i++)
        if (cache.refused[i] == hash)
            return true;
    cache.refused[cache.refusals++ % MAX_ENTRIES] = hash;
    return false;
}

static bool has_room(const budget *memory, size_t size)
{
    return cache.count < MAX_ENTRIES && memory->borrowed + size <= capacity_within(memory);
}

/* The memory is borrowed before it is allocated, and older entries make room for it. */
static void insert(const cache_key *key, uint64_t hash, const call *c, size_t size)
{
    budget *memory = c->memory.from;
    memory->give_back = give_back;
    memory->borrowed += size;
    evict_until_within(memory);
    if (cache.count == MAX_ENTRIES)
        evict_oldest(memory);
    cache_entry *entry = budget_is_overdrawn(memory) ? NULL : entry_new(key, &c->reply);
    if (entry)
        cache.slots[cache.count++] = (slot){hash, ++cache.uses, entry};
    else
        memory->borrowed -= size;
}

void cache_keep(const cache_key *key, const call *c)
{
    const reply *r = &c->reply;
    const size_t size = size_with_spares(key, r);
    /* No one answer may push out more than half of the others. */
    const size_t max_size = smaller(capacity_within(c->memory.from) / 2, MAX_ENTRY_BYTES);
    const bool is_streamed = r->boards.n > 0;
    if (!r->cacheable || is_streamed || size > max_size || key->length > MAX_KEY_BYTES)
        return;
    const uint64_t hash = digest(0, key->bytes, key->length);
    pthread_mutex_lock(&cache.lock);
    const bool is_wanted = has_room(c->memory.from, size) || has_come_back(hash);
    if (is_wanted && !find(key, hash)) /* Another request may have kept the answer meanwhile. */
        insert(key, hash, c, size);
    pthread_mutex_unlock(&cache.lock);
}

size_t cache_hits(void)
{
    return cache.hits;
}
