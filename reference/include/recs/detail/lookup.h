/* The inline paths of recs/lookup.h. */
#ifndef RECS_DETAIL_LOOKUP_H
#define RECS_DETAIL_LOOKUP_H

RECS_INLINE recs_lookup recs_lookup_of(recs_world *world, recs_id id) {
    const recs_core *core = recs_core_of(world);
    recs_lookup lookup = {world, id, UINT64_MAX, recs_finder_of(core, core->read_slots, id)};
    if (lookup.finder.slot_bound != 0) lookup.layout = core->layout;
    return lookup;
}

/* The bound comes first, since it keeps this from reading what a shared world's writers change. */
RECS_INLINE bool recs_lookup_value(const recs_lookup *lookup, size_t bound, recs_entity entity,
                                   bool writes, unsigned char **value) {
    recs_finder finder = lookup->finder;
    finder.slot_bound = bound;
    return RECS_LIKELY(recs_slot_of(entity) < bound &&
                       lookup->layout == recs_core_of(lookup->world)->layout) &&
           recs_finder_value(&finder, entity, writes, value);
}

RECS_INLINE const void *recs_lookup_get(const recs_lookup *lookup, recs_entity entity) {
    unsigned char *value;
    size_t bound = recs_core_of(lookup->world)->read_slots;
    if (RECS_LIKELY(recs_lookup_value(lookup, bound, entity, false, &value))) return value;
    return recs_detail_get(lookup->world, entity, lookup->id);
}

RECS_INLINE void *recs_lookup_get_mut(const recs_lookup *lookup, recs_entity entity) {
    unsigned char *value;
    size_t bound = recs_core_of(lookup->world)->write_slots;
    if (RECS_LIKELY(recs_lookup_value(lookup, bound, entity, true, &value))) return value;
    return recs_detail_get_mut(lookup->world, entity, lookup->id);
}

#endif
