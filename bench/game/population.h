/* The entities of a game, kept with no library, so that the suite knows what each step must give.
 */
#ifndef ECSUITE_GAME_POPULATION_H
#define ECSUITE_GAME_POPULATION_H

#include "bench/game/game.h"
#include "common/random.h"

/* The sets that entities are drawn from. Peers are of one kind and one depth. */
typedef enum roster_sort { ROSTER_ALL, ROSTER_KIND, ROSTER_PEERS, ROSTER_CHILDREN } roster_sort;

typedef struct roster {
    number_array members;
    roster_sort sort;
} roster;

/* Tells an entity from later ones that have its number. */
typedef struct individual {
    uint32_t number, serial;
} individual;

typedef struct inhabitant {
    uint32_t serial; /* 0 once it is dead */
    uint32_t shape, moves_at_birth;
    uint32_t parent, first_child, next_sibling, previous_sibling; /* or GAME_NONE */
    uint32_t places[ROSTER_CHILDREN + 1];
    uint16_t position[3], kind;
    uint8_t velocity[3], depth;
} inhabitant;

typedef struct population {
    ARRAY(inhabitant) entities; /* by number */
    uint64_t *gains;            /* what systems have added to each Position.y */
    uint8_t *values;            /* the first word of each of its components */
    individual *targets[ECSUITE_GAME_MOST_RELATIONS];
    uint64_t **holders; /* a bit for each number, for each type */
    size_t room;        /* of those arrays */

    uint32_t type_count, relation_count, kind_count, births, moves;
    number_array free_numbers;
    roster all, children, *kinds, *peers;
} population;

population population_new(const game *played);
void population_free(population *self);

/* It holds no type yet, and its shape is the caller's to set. */
ecsuite_game_birth population_spawn(population *self, uint32_t kind, uint32_t parent, rng *random);
/* Appends the numbers of the entity and its descendants. Their types are the caller's to take. */
void population_destroy(population *self, uint32_t number, number_array *dead);
void population_reparent(population *self, uint32_t child, uint32_t parent);

static inline individual population_individual(const population *self, uint32_t number) {
    return (individual){number, self->entities.items[number].serial};
}

static inline bool population_is_alive(const population *self, individual who) {
    return who.serial && self->entities.items[who.number].serial == who.serial;
}

static inline bool population_holds(const population *self, uint32_t number, uint32_t type) {
    return self->holders[type][number / 64] >> number % 64 & 1;
}

static inline void population_set_holds(population *self, uint32_t number, uint32_t type,
                                        bool holds) {
    uint64_t *word = &self->holders[type][number / 64];
    *word = (*word & ~(UINT64_C(1) << number % 64)) | (uint64_t)holds << number % 64;
}

roster *population_peers(const population *self, uint32_t number);
/* Brings that share of the roster, at random, to its front. Returns how many that is. */
size_t population_draw(population *self, roster *from, double share, rng *random);

/* Runs a system, and returns its matches. */
uint64_t population_run(population *self, const ecsuite_game_system *system, bool reads_a_tag);
/* The sum of the entity's Position, after a move and a propagation. */
uint64_t population_sum(const population *self, uint32_t number);

#endif
