/* The model's data: worlds, the objects made from them, and one call on its way through. */
#ifndef MODEL_WORLD_H
#define MODEL_WORLD_H

#include "conformance/model/model.h"
#include "conformance/model/state.h"

/* How many slots a world can have taken and freed so far. */
typedef struct turnover {
    uint64_t taken;
    uint64_t freed;
} turnover;

typedef struct stamp {
    ecsuite_id key;
    uint64_t time;
} stamp;

/* What is known of a handle in every view, and after its death. */
typedef struct life {
    call_object world;
    uint64_t born; /* times are call numbers */
    bool has_died;
    turnover at_death;
    bool has_slot;
    uint64_t slot;
    entity_list holders; /* all that ever held an id which names it, some more than once */
    ARRAY(stamp) stamps; /* the last commit to each key, made while a transaction was open */
    size_t queued_commands;
    size_t cached_terms;
} life;

typedef struct registration {
    bool defined;
    uint64_t destroyed_at;
    uint64_t bit;
    uint64_t pool_capacity;
} registration;

/* A recorded call. It owns `request.values`. */
typedef struct command {
    call request;
    uint64_t recorded_at;
    ecsuite_placeholder placeholder; /* of a spawn */
} command;

/* The last buffer that a system rented. */
typedef struct buffer {
    int32_t system;
    bool rented;
    bool in_iteration_order; /* it has commands whose order the library chose */
    bool destroys_in_that_order;
    uint32_t id;
    bool id_is_unknown; /* a refused rent may have used one up */
    uint32_t spawns;
    ARRAY(command) commands;
} buffer;

typedef struct slot_account {
    uint64_t capacity;
    uint64_t handed_out;
    ARRAY(uint64_t) free;
} slot_account;

typedef struct world {
    call_object name;
    ecsuite_world_config config; /* with defaults and minima applied */
    state now;
    turnover turnover;
    uint64_t reset_at;
    slot_account slots;

    registration types[ECSUITE_TYPE_END];
    uint64_t type_count;
    uint64_t bits_given;
    bool a_type_was_destroyed;
    bool a_bit_was_set;
    bool a_table_held_a_pair;

    ARRAY(buffer) buffers;
    uint32_t last_buffer_id;
    bool a_rent_was_refused;
    bool a_flush_stopped; /* what it left in the buffers is open */

    size_t open_transactions;
    const state *iterated; /* what an open iteration goes through */
    ecsuite_entity visited;
    bool flushing;

    ARRAY(struct object *) listeners; /* its observers and trackers */
    bool is_reacting;
    bool attaches_in_any_order;
} world;

/* Also a point in time, or a bulk load. */
typedef struct transaction {
    state view;
    uint64_t began;
    bool read_only;
    bool finished;
    entity_list destroyed;
} transaction;

/* Bits, so that a rule can list the kinds that take it. */
typedef enum object_kind {
    KIND_WORLD = 1 << 0,
    KIND_TRANSACTION = 1 << 1,
    KIND_POINT_IN_TIME = 1 << 2,
    KIND_BULK_LOAD = 1 << 3,
    KIND_WORKER = 1 << 4,
    KIND_ACCESSOR = 1 << 5,
    KIND_HANDLE = 1 << 6,
    KIND_WRITABLE_HANDLE = 1 << 7,
    KIND_QUERY = 1 << 8,
    KIND_REFERENCE = 1 << 9,
    KIND_OBSERVER = 1 << 10,
    KIND_TRACKER = 1 << 11
} object_kind;

typedef enum notice_kind {
    NOTICE_GAIN,
    NOTICE_WRITE,
    NOTICE_LOSS,
    NOTICE_REORDER, /* `id` is the pair of a list of children that has changed */
    NOTICE_REPLACE, /* the same, for a child that was placed where it was */
    NOTICE_TABLE,   /* something has happened in the table `value` */
    NOTICE_DOUBT    /* it is open what happened to this id, or with `of_any_id` to the entity */
} notice_kind;

/* Something that happened in a world, as its listeners hear of it. */
typedef struct notice {
    notice_kind kind;
    ecsuite_entity entity;
    ecsuite_id id;
    int64_t value;
    bool value_unknown;
    bool comes_with_gain, is_given, by_query; /* of a write */
    bool by_reset, of_any_id;
} notice;

/* What an observer or a tracker has beside its id and terms. */
typedef struct listener {
    int64_t kind;
    bool is_deaf;  /* its type was destroyed */
    bool in_doubt; /* until it is next drained or polled */

    ARRAY(notice) log;
    bool reacts;
    call reaction; /* which owns its values */

    bool was_polled;
    number_map marks, disturbed_tables;
    bool saw_clean_up;
    state at_last_poll; /* kept only where undone changes are unspecified */
} listener;

typedef struct object {
    call_object name;
    object_kind kind;
    uint64_t made_at;
    struct object *parent; /* null for a world */
    size_t children;
    world *world;
    transaction *transaction; /* of any view */

    ecsuite_entity entity; /* of a handle or a reference */
    ecsuite_id id;         /* of a reference or a listener */
    ecsuite_term *terms;   /* of a query or a tracker */
    size_t term_count;
    listener listener;
} object;

/* An entity's record before a call replaced it; null if the entity was not alive. */
typedef struct change {
    transaction *transaction;
    state *state;
    ecsuite_entity entity;
    record *before;
} change;

typedef struct overwrite {
    cell *cell;
    int64_t number;
    unsigned doubts;
    size_t items;          /* of its list, which only grows */
    ecsuite_entity entity; /* 0 if only the doubts change */
    ecsuite_id id;
} overwrite;

/* The words that choices take for their values. */
#define CHOICE_VALUES(X)                                                                           \
    X(OVERWRITES, "overwrites")                                                                    \
    X(ERROR, "error")                                                                              \
    X(UNSPECIFIED, "unspecified")                                                                  \
    X(UNDEFINED, "undefined")                                                                      \
    X(IGNORED, "ignored")                                                                          \
    X(UNINITIALISED, "uninitialised")                                                              \
    X(MAY_REPEAT, "may-repeat")                                                                    \
    X(ANY, "any")                                                                                  \
    X(BATCHED, "batched")                                                                          \
    X(RESERVED, "reserved")                                                                        \
    X(ONE, "one")                                                                                  \
    X(ALIASES, "aliases")                                                                          \
    X(PER_PAIR, "per-pair")                                                                        \
    X(LAST, "last")                                                                                \
    X(HIDDEN, "hidden")                                                                            \
    X(FIXED_AT_SPAWN, "fixed-at-spawn")                                                            \
    X(END_OF_FRAME, "end-of-frame")                                                                \
    X(NON_STRUCTURAL, "non-structural")                                                            \
    X(STOPS, "stops")                                                                              \
    X(ALWAYS, "always")                                                                            \
    X(NEVER, "never")                                                                              \
    X(OBSERVED, "observed")                                                                        \
    X(AFTER_EACH_ID, "after-each-id")                                                              \
    X(AT_ONCE, "at-once")                                                                          \
    X(SILENT, "silent")                                                                            \
    X(TABLE, "table")                                                                              \
    X(ALL, "all")                                                                                  \
    X(ADDED_ONLY, "added-only")                                                                    \
    X(LEFT_OUT, "left-out")                                                                        \
    X(ON_ENTITIES, "on-entities")

typedef enum choice_value {
    CHOSEN_OTHER, /* a word that no rule has to name */
#define CHOSEN_CONSTANT(constant, word) CHOSEN_##constant,
    CHOICE_VALUES(CHOSEN_CONSTANT)
#undef CHOSEN_CONSTANT
} choice_value;

struct model {
    backend backend; /* first, so that it can be cast back */
    bool features[FEATURE_END];
    choice_value chosen[CHOICE_END];
    uint64_t limits[DECLARED_END];

    bool ran_into[CHOICE_END];
    bool has_abandoned_commands;
    uint64_t peaks[DECLARED_END];
    model_verdict verdict;
    ARRAY(bool) unknown_numbers;

    uint64_t time;           /* counts calls */
    ARRAY(life) lives;       /* handle 1 is the first */
    ARRAY(object *) objects; /* object 1 is the first; null once freed */
    size_t world_count;
    uint64_t deaths;
    bool a_reaction_killed; /* in the present call */
    /* For `bookkeeping`, under which a case does only one of these. */
    bool uses_hidden_ids, shows_hidden_ids;
    uint32_t attachments;
    entity_list optional; /* for the verdict */
    number_map in_ledger; /* the resources that were held when it was last read */

    /* The journal of the present call. */
    ARRAY(change) changes;
    ARRAY(overwrite) overwrites;
    ARRAY(notice) notices;
};

/* One call, or one of the calls that a flush or an iteration is made of. */
typedef struct rule_call {
    model *model;
    const call *request;
    reply *result;
    object *view;
    world *world;
    transaction *transaction; /* null for a direct call */
    state *state;             /* what the view sees */

    /* When the request's ids were named. A type destroyed since is dead, even if defined anew. */
    uint64_t named_at;

    bool changes_stand; /* though the rule does not answer OK */
} rule_call;

static inline life *life_of(const model *self, ecsuite_entity entity) {
    return &self->lives.items[entity - 1];
}

static inline object *object_named(const model *self, call_object name) {
    return name >= 1 && name <= self->objects.count ? self->objects.items[name - 1] : NULL;
}

static inline state *state_seen_by(const object *view) {
    return view->transaction ? &view->transaction->view : &view->world->now;
}

static inline void enter_view(rule_call *s, object *view) {
    s->view = view;
    s->world = view->world;
    s->transaction = view->transaction;
    s->state = state_seen_by(view);
}

/* Passes on any status but OK. */
#define TRY(expression)                                                                            \
    do {                                                                                           \
        ecsuite_status tried = (expression);                                                       \
        if (tried != ECSUITE_OK) return tried;                                                     \
    } while (0)

#endif
