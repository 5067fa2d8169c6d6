#include "base/map.h"

#include "memory.h"
#include <string.h>

recs_status recs_map_resize(recs_world *world, recs_map *map, size_t capacity) {
    if (capacity > UINT32_MAX / sizeof(recs_map_entry) * 4) return RECS_LIMIT;
    recs_map resized = {.capacity = (uint32_t)capacity};
    resized.entries = recs_allocate(world, recs_map_bytes(&resized), RECS_WORD_ALIGNMENT);
    if (!resized.entries) return RECS_NO_MEMORY;
    memset(resized.entries, 0, recs_map_bytes(&resized));
    for (uint32_t i = 0; i < map->capacity; i++) {
        const recs_map_entry *entry = &map->entries[i];
        if (entry->key != 0) *recs_map_insert(&resized, entry->key) = *entry;
    }
    recs_map_release(world, map);
    *map = resized;
    return RECS_OK;
}

recs_status recs_map_reserve(recs_world *world, recs_map *map, size_t extra) {
    size_t needed = map->count + extra;
    needed += (needed + 1) / 2; /* at most two thirds full */
    if (needed <= map->capacity) return RECS_OK;
    size_t capacity = map->capacity == 0 ? 2 : map->capacity;
    while (capacity < needed) capacity *= 2;
    return recs_map_resize(world, map, capacity);
}

recs_status recs_map_shrink(recs_world *world, recs_map *map, size_t least) {
    size_t capacity = map->capacity;
    while (capacity / 2 >= least && capacity / 4 > map->count) capacity /= 2;
    return capacity != map->capacity ? recs_map_resize(world, map, capacity) : RECS_OK;
}

recs_map_entry *recs_map_insert(recs_map *map, uint64_t key) {
    recs_map_entry *entry = recs_map_probe(map, key);
    if (entry->key == 0) {
        entry->key = key;
        map->count++;
    }
    return entry;
}

static uint32_t distance(const recs_map *map, uint32_t from, uint32_t to) {
    return to >= from ? to - from : to + map->capacity - from;
}

/* Later entries shift back into the hole, so there are no tombstones to slow a long-lived map. */
void recs_map_remove(recs_map *map, uint64_t key) {
    const recs_map_entry *entry = recs_map_find(map, key);
    if (!entry) return;
    uint32_t hole = (uint32_t)(entry - map->entries);
    for (uint32_t at = hole;;) {
        if (++at == map->capacity) at = 0;
        if (map->entries[at].key == 0) break;
        uint32_t home = recs_map_home(map, map->entries[at].key);
        if (distance(map, home, at) >= distance(map, hole, at)) {
            map->entries[hole] = map->entries[at];
            hole = at;
        }
    }
    map->entries[hole] = (recs_map_entry){.key = 0, .number = 0};
    map->count--;
}

void recs_map_clear(recs_map *map) {
    if (map->count != 0) memset(map->entries, 0, recs_map_bytes(map));
    map->count = 0;
}

void recs_map_release(recs_world *world, recs_map *map) {
    recs_release(world, map->entries, recs_map_bytes(map), RECS_WORD_ALIGNMENT);
    *map = (recs_map){0};
}
