/* A toy ECS, which stands in for your library: an array for each component, indexed by slot. */
#ifndef TOY_H
#define TOY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TOY_MOST_COMPONENTS = 1024, TOY_MOST_TERMS = 32 };

typedef struct toy_world toy_world;
/* A generation in the high half and a slot in the low. 0 is no entity. */
typedef uint64_t toy_entity;

/* These abort when memory runs out. */
toy_world *toy_new(void);
void toy_free(toy_world *world);
/* The component's number. */
unsigned toy_register(toy_world *world, size_t size);
/* Makes room for this many entities in all. */
void toy_reserve(toy_world *world, size_t capacity);
toy_entity toy_spawn(toy_world *world);

bool toy_alive(const toy_world *world, toy_entity entity);
void toy_destroy(toy_world *world, toy_entity entity);

/* These need a live entity. toy_add gives the value, which is zero if it is new; toy_get gives null
 * if the entity lacks the component. */
void *toy_add(toy_world *world, toy_entity entity, unsigned component);
void *toy_get(const toy_world *world, toy_entity entity, unsigned component);
void toy_remove(toy_world *world, toy_entity entity, unsigned component);

/* Components that an entity must have, and must lack. */
typedef struct toy_filter {
    unsigned all[TOY_MOST_TERMS], none[TOY_MOST_TERMS];
    size_t all_count, none_count;
} toy_filter;

/* The next entity that passes the filter, or 0. The cursor starts at 0. The entity last returned
 * may be changed or destroyed between calls. */
toy_entity toy_next(const toy_world *world, const toy_filter *filter, size_t *cursor);

#endif
