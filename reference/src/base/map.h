/* A hash map with linear probing. All zeros is empty. Removal never shrinks it, so putting back
 * what was removed cannot fail. */
#ifndef RECS_MAP_H
#define RECS_MAP_H

#include "base/platform.h"
#include <recs/detail/layout.h>
#include <recs/status.h>

typedef struct recs_map_entry {
    uint64_t key; /* 0 where empty */
    union {
        void *pointer;
        uint64_t number;
    };
} recs_map_entry;

/* Of all multipliers, it spreads consecutive numbers most evenly over the top bits. */
#define RECS_GOLDEN_RATIO UINT64_C(0x9E3779B97F4A7C15)

static inline uint64_t recs_hash(uint64_t key) {
    key *= RECS_GOLDEN_RATIO;
    return (key ^ key >> 32) * UINT64_C(0xD6E8FEB86659FD93);
}

static inline uint32_t recs_map_home(const recs_map *map, uint64_t key) {
    return (uint32_t)((recs_hash(key) >> 32) * map->capacity >> 32);
}

/* The key's entry, or the empty one where it would go. The map must have a capacity. */
static inline recs_map_entry *recs_map_probe(const recs_map *map, uint64_t key) {
    uint32_t at = recs_map_home(map, key);
    while (map->entries[at].key != key && map->entries[at].key != 0) {
        if (++at == map->capacity) at = 0;
    }
    return &map->entries[at];
}

static inline recs_map_entry *recs_map_find(const recs_map *map, uint64_t key) {
    if (map->count == 0) return NULL;
    recs_map_entry *entry = recs_map_probe(map, key);
    return entry->key != 0 ? entry : NULL;
}

static inline void *recs_map_pointer(const recs_map *map, uint64_t key) {
    const recs_map_entry *entry = recs_map_find(map, key);
    return entry ? entry->pointer : NULL;
}

static inline void recs_map_prefetch(const recs_map *map, uint64_t key) {
    if (map->count != 0) RECS_PREFETCH(&map->entries[recs_map_home(map, key)]);
}

static inline size_t recs_map_bytes(const recs_map *map) {
    return map->capacity * sizeof(recs_map_entry);
}

/* Gives the map exactly this many buckets, which must be more than it has entries. */
recs_status recs_map_resize(recs_world *world, recs_map *map, size_t capacity);

/* Makes room for `extra` more entries. */
recs_status recs_map_reserve(recs_world *world, recs_map *map, size_t extra);

/* Halves the buckets while few are in use, but keeps `least`. */
recs_status recs_map_shrink(recs_world *world, recs_map *map, size_t least);

/* The key's entry, which is zero if it is new. There must be room. */
recs_map_entry *recs_map_insert(recs_map *map, uint64_t key);

void recs_map_remove(recs_map *map, uint64_t key);
void recs_map_clear(recs_map *map);
void recs_map_release(recs_world *world, recs_map *map);

#endif
