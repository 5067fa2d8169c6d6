#include "transactions/pending.h"

#include "base/sanitizer.h"
#include "notices/owners.h"
#include <recs/detail/copy.h>

#define FIRST_CHUNK ((size_t)1024)
#define LARGEST_CHUNK ((size_t)1 << 20)
#define KEPT_BUCKETS 16

typedef struct recs_chunk {
    struct recs_chunk *older;
    size_t bytes;
} recs_chunk;

static void start_chunk(recs_scratch *scratch, recs_chunk *chunk) {
    *scratch = (recs_scratch){chunk, (unsigned char *)(chunk + 1), chunk->bytes - sizeof *chunk};
    recs_set_poisoned(scratch->next, scratch->room, true);
}

static recs_status scratch_reserve(recs_world *world, recs_scratch *scratch, size_t needed) {
    if (needed <= scratch->room) return RECS_OK;
    size_t bytes = scratch->chunks ? 2 * scratch->chunks->bytes : FIRST_CHUNK;
    if (bytes > LARGEST_CHUNK) bytes = LARGEST_CHUNK;
    if (bytes < sizeof(recs_chunk) + needed) bytes = sizeof(recs_chunk) + needed;
    recs_chunk *chunk = recs_allocate(world, bytes, RECS_WORD_ALIGNMENT);
    if (!chunk) return RECS_NO_MEMORY;
    *chunk = (recs_chunk){scratch->chunks, bytes};
    start_chunk(scratch, chunk);
    return RECS_OK;
}

static void *scratch_take(recs_scratch *scratch, size_t bytes) {
    bytes = recs_scratch_bytes(bytes);
    void *taken = scratch->next;
    recs_set_poisoned(taken, bytes, false);
    scratch->next += bytes;
    scratch->room -= bytes;
    return taken;
}

static void scratch_clear(recs_world *world, recs_scratch *scratch, bool keep_first) {
    recs_chunk *chunk = scratch->chunks;
    while (chunk && (chunk->older || !keep_first || chunk->bytes != FIRST_CHUNK)) {
        recs_chunk *older = chunk->older;
        recs_release(world, chunk, chunk->bytes, RECS_WORD_ALIGNMENT);
        chunk = older;
    }
    *scratch = (recs_scratch){0};
    if (chunk) start_chunk(scratch, chunk);
}

recs_status recs_pending_reserve(recs_tx *tx, recs_need need) {
    RECS_TRY(recs_map_reserve(tx->world, &tx->pending, need.entities));
    size_t records = need.entities * recs_scratch_bytes(sizeof(recs_pending));
    return scratch_reserve(tx->world, &tx->scratch, need.bytes + records);
}

recs_status recs_pending_reserve_one(recs_tx *tx, const recs_type *type) {
    recs_need need = {.entities = 1};
    recs_need_writes(&need, type, 1);
    return recs_pending_reserve(tx, need);
}

recs_status recs_pending_gains(recs_tx *tx, uint64_t part, const recs_gain **gains) {
    while (tx->new_gains) {
        RECS_TRY(recs_map_reserve(tx->world, &tx->gains, 1));
        recs_gain *gain = tx->new_gains;
        tx->new_gains = gain->next;
        recs_map_entry *entry = recs_map_insert(&tx->gains, recs_version_part(gain->version->id));
        gain->next = entry->pointer;
        entry->pointer = gain;
    }
    *gains = recs_map_pointer(&tx->gains, part);
    return RECS_OK;
}

recs_pending *recs_pending_touch(recs_tx *tx, recs_entity entity) {
    recs_map_entry *entry = recs_map_insert(&tx->pending, entity.bits);
    if (entry->pointer) return entry->pointer;
    recs_pending *pending = scratch_take(&tx->scratch, sizeof *pending);
    *pending = (recs_pending){.entity = entity};
    *(tx->last_pending ? &tx->last_pending->next : &tx->first_pending) = pending;
    entry->pointer = tx->last_pending = pending;
    return pending;
}

recs_version *recs_pending_write(recs_tx *tx, recs_pending *pending, recs_id id, recs_type *type) {
    recs_version *known = recs_pending_version(pending, id);
    if (known) return known;
    recs_write *write = scratch_take(&tx->scratch, sizeof *write + type->size);
    *write = (recs_write){.next = pending->writes};
    /* The id as registration gave it, whatever form the caller used. */
    if (!recs_id_is_null(type->id)) id = type->id;
    write->version = (recs_version){.id = id, .type = type, .present = true};
    pending->writes = write;
    return &write->version;
}

void recs_pending_supersede(recs_tx *tx, const recs_type *type, const void *value) {
    if (!type->owner || !value) return;
    recs_superseded *kept = scratch_take(&tx->scratch, sizeof *kept + type->size);
    *kept = (recs_superseded){tx->superseded, type};
    memcpy(kept + 1, value, type->size);
    tx->superseded = kept;
}

static recs_write *write_of(recs_version *version) {
    return (recs_write *)(void *)((unsigned char *)version - offsetof(recs_write, version));
}

static void note_gain(recs_tx *tx, recs_entity entity, recs_write *write) {
    if (write->listed) return;
    write->listed = true;
    recs_gain *gain = scratch_take(&tx->scratch, sizeof *gain);
    *gain = (recs_gain){tx->new_gains, entity, &write->version};
    tx->new_gains = gain;
}

static void note_attachment(recs_tx *tx, recs_entity child, const recs_write *write) {
    recs_attachment *added = scratch_take(&tx->scratch, sizeof *added);
    *added = (recs_attachment){.child = child, .write = write};
    *(tx->last_attachment ? &tx->last_attachment->next : &tx->first_attachment) = added;
    tx->last_attachment = added;
}

static recs_version *restart(recs_tx *tx, recs_pending *pending, recs_id id, recs_type *type,
                             bool present) {
    recs_version *version = recs_pending_write(tx, pending, id, type);
    if (version->has_value) recs_pending_supersede(tx, type, recs_version_value(version));
    recs_list_release(tx->world, version->list);
    version->list = NULL;
    version->present = version->has_value = present;
    version->disabled = false;
    return version;
}

recs_version *recs_pending_add(recs_tx *tx, recs_pending *pending, recs_id id, recs_type *type,
                               const void *value) {
    recs_version *version = restart(tx, pending, id, type, true);
    recs_store(recs_version_value(version), value, type->size);
    note_gain(tx, pending->entity, write_of(version));
    if (type->order) note_attachment(tx, pending->entity, write_of(version));
    return version;
}

void recs_pending_remove(recs_tx *tx, recs_pending *pending, recs_id id, recs_type *type) {
    restart(tx, pending, id, type, false);
}

/* A pending state with a value owns it: an owning type has no list, for whose sake it is borrowed.
 */
static void drop_values(recs_tx *tx) {
    for (const recs_pending *pending = tx->first_pending; pending; pending = pending->next) {
        for (const recs_write *write = pending->writes; write; write = write->next) {
            const recs_version *own = &write->version;
            if (own->has_value) recs_drop(own->type, recs_version_value(own));
        }
    }
    for (; tx->superseded; tx->superseded = tx->superseded->next)
        recs_drop(tx->superseded->type, tx->superseded + 1);
}

void recs_pending_discard(recs_tx *tx) {
    recs_world *world = tx->world;
    if (world->noticing.owners) drop_values(tx);
    tx->first_attachment = tx->last_attachment = NULL;
    for (const recs_pending *pending = tx->first_pending; pending; pending = pending->next) {
        for (const recs_write *write = pending->writes; write; write = write->next) {
            if (write->version.list) recs_list_release(world, write->version.list);
        }
    }
    tx->first_pending = tx->last_pending = NULL;
    if (tx->pending.capacity > KEPT_BUCKETS) recs_map_release(world, &tx->pending);
    recs_map_clear(&tx->pending);
    tx->new_gains = NULL;
    if (tx->gains.capacity != 0) recs_map_release(world, &tx->gains);
    scratch_clear(world, &tx->scratch, true);
}

void recs_pending_release(recs_tx *tx) {
    recs_map_release(tx->world, &tx->pending);
    scratch_clear(tx->world, &tx->scratch, false);
}
