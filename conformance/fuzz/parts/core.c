#include "conformance/fuzz/pick.h"

enum { MOST_CACHED = 6 };

static void change(generator *g, verb which) {
    pick_view(g);
    if (which == VERB_SPAWN && is_crowded(g)) which = VERB_DESTROY;
    if (live_count(g) == 0) which = VERB_SPAWN;
    emit(g, draft_change(g, which, pick_entity(g)));
}

static void spawn(generator *g) {
    change(g, VERB_SPAWN);
}

static void destroy(generator *g) {
    change(g, VERB_DESTROY);
}

static void add(generator *g) {
    change(g, VERB_ADD);
}

static void set(generator *g) {
    change(g, VERB_SET);
}

static void remove_id(generator *g) {
    change(g, VERB_REMOVE);
}

static void clear(generator *g) {
    change(g, VERB_CLEAR);
}

static void add_several(generator *g) {
    step change = {.verb = VERB_ADD_SEVERAL, .subject = pick_entity(g)};
    give_distinct_values(g, &change, (size_t)ONE_OF(g, 2, 2, 3, 4, 8), NO_LABEL);
    emit(g, change);
}

static void remove_several(generator *g) {
    step change = {.verb = VERB_REMOVE_SEVERAL, .subject = pick_entity(g)};
    give_distinct_values(g, &change, (size_t)ONE_OF(g, 2, 2, 3, 4, 8), change.subject);
    for (size_t i = 0; i < change.values.count; i++) change.values.items[i].value = (scalar){0};
    emit(g, change);
}

/* Takes an id off and puts it back with nothing between, which deferred clean-ups get wrong. */
static void remove_and_put_back(generator *g) {
    pick_view(g);
    label subject = pick_entity(g);
    step back = {.verb = VERB_ADD, .subject = subject, .id = pick_id_of(g, subject)};
    emit(g, (step){.verb = VERB_REMOVE, .subject = subject, .id = back.id});
    if (step_id_size(&back.id) > 0 && chance(g, 50)) {
        give_value(g, &back, back.id);
        back = (step){.verb = VERB_SET, .subject = subject, .values = back.values};
    }
    emit(g, back);
}

/* Tries a dead handle wherever one can be named, while its slot is likely to have a new owner. */
static void use_stale(generator *g, label stale) {
    step use = {.verb = VERB_ALIVE, .subject = stale};
    if (chance(g, 25))
        use = (step){.verb = VERB_DESTROY_MANY, .entities = one_label(g, stale)};
    else if (chance(g, 40))
        use = draft_change(g, (verb)ONE_OF(g, VERB_DESTROY, VERB_SET, VERB_REMOVE), stale);
    emit(g, use);
}

/* Recycles one slot, at times often enough to wrap a small generation. */
static void churn(generator *g) {
    pick_view(g);
    label last = pick_entity(g), first = last;
    step born = draft_change(g, VERB_SPAWN, NO_LABEL);
    for (int64_t turns = chance(g, 1) ? ONE_OF(g, 17, 65, 257) : ONE_OF(g, 1, 1, 2, 3); turns > 0;
         turns--) {
        emit(g, (step){.verb = VERB_DESTROY, .subject = last});
        born.entities = fresh_labels(g, 1);
        emit(g, born);
        last = born.entities.items[0];
    }
    if (chance(g, 60)) use_stale(g, first);
}

static void spawn_many(generator *g) {
    pick_view(g);
    if (is_crowded(g)) return;
    step batch = {.verb = VERB_SPAWN_MANY, .entities = fresh_labels(g, pick_batch_size(g))};
    give_values(g, &batch);
    emit(g, batch);
}

/* Crosses growth boundaries one entity at a time. */
static void spawn_alike(generator *g) {
    pick_view(g);
    if (is_crowded(g)) return;
    step born = draft_change(g, VERB_SPAWN, NO_LABEL);
    for (size_t left = pick_batch_size(g); left > 0; left--) {
        born.entities = fresh_labels(g, 1);
        for (size_t i = 0; i < born.values.count; i++)
            born.values.items[i] = pick_value(g, born.values.items[i].id);
        emit(g, born);
    }
}

static void destroy_many(generator *g) {
    pick_view(g);
    step bulk = {.verb = VERB_DESTROY_MANY, .entities = live_entities(g)};
    if (chance(g, 50))
        rng_shuffle(&g->random, bulk.entities.items, bulk.entities.count, sizeof(label));
    if (chance(g, 85))
        bulk.entities.count = below(g, bulk.entities.count / 2 + 2) % (bulk.entities.count + 1);
    if (bulk.entities.count > 0 && chance(g, 2 * g->biases.dead))
        bulk.entities.items[below(g, bulk.entities.count)] = pick_entity(g);
    if (emit(g, bulk) && chance(g, 40)) spawn_many(g);
}

static void change_matching(generator *g, verb which) {
    step bulk = {.verb = which};
    if (chance(g, 50))
        give_terms(g, &bulk);
    else
        give_term(g, &bulk, pick_pattern(g, pick_entity(g)));
    if (which == VERB_REMOVE_MATCHING)
        bulk.id = chance(g, 50) ? bulk.terms.items[0].id : pick_pattern(g, pick_entity(g));
    emit(g, bulk);
}

static void destroy_matching(generator *g) {
    change_matching(g, VERB_DESTROY_MATCHING);
}

static void remove_matching(generator *g) {
    change_matching(g, VERB_REMOVE_MATCHING);
}

static step draft_read(generator *g, label subject) {
    step read = {.verb = (verb)ONE_OF(g, VERB_GET, VERB_GET, VERB_GET, VERB_HAS, VERB_HAS,
                                      VERB_ALIVE, VERB_IDS, VERB_ALIGNED),
                 .subject = subject};
    if (read.verb == VERB_GET) read.id = pick_data_id(g, subject);
    if (read.verb == VERB_ALIGNED) read.id = pick_id_of(g, subject);
    if (read.verb == VERB_HAS) read.id = pick_pattern(g, subject);
    return read;
}

static void read_one(generator *g) {
    pick_view(g);
    emit(g, draft_read(g, pick_entity(g)));
}

static void query(generator *g) {
    pick_view(g);
    step read = {.verb = chance(g, 10) ? VERB_COUNT : VERB_QUERY};
    if (read.verb == VERB_QUERY) give_terms(g, &read);
    emit(g, read);
}

/* Past the few terms that a library may keep inline, or write out by hand. */
static void query_many_terms(generator *g) {
    enum { MOST_TERMS = 16 };
    if (!chance(g, 25)) return;
    size_t wanted = 6 + below(g, MOST_TERMS - 5);
    step born = {.verb = VERB_SPAWN, .entities = fresh_labels(g, 1)};
    give_many_values(g, &born, wanted);
    if (!emit_succeeds(g, born)) return;
    label holder = born.entities.items[0];

    step read = {.verb = VERB_QUERY};
    list_make(&g->scratch, &read.terms, born.values.count);
    for (size_t i = 0; i < read.terms.count; i++)
        read.terms.items[i] = (step_term){born.values.items[i].id, ECSUITE_ALL_OF, 0};
    rng_shuffle(&g->random, read.terms.items, read.terms.count, sizeof *read.terms.items);
    step cached = {.verb = VERB_CACHE, .object = fresh_label(g), .terms = read.terms};
    if (chance(g, 30) && emit_succeeds(g, cached)) array_push(&g->scene->queries, cached.object);
    emit(g, read);

    step_term *late = &read.terms.items[read.terms.count - 1 - below(g, 3)];
    emit(g, (step){.verb = VERB_REMOVE, .subject = holder, .id = late->id});
    if (chance(g, 50)) late->match = ECSUITE_NONE_OF;
    emit(g, read);
}

static void cache(generator *g) {
    label_array *queries = &g->scene->queries;
    if (thin_out(g, queries, MOST_CACHED, VERB_UNCACHE)) return;
    step made = {.verb = VERB_CACHE, .object = fresh_label(g)};
    give_terms(g, &made);
    if (emit_succeeds(g, made)) array_push(queries, made.object);
}

static void run_cached(generator *g) {
    label cached = pick_from(g, &g->scene->queries);
    if (!cached) cache(g);
    pick_view(g);
    if (cached) emit(g, (step){.verb = VERB_RUN, .object = cached});
}

static void use_reference(generator *g) {
    label known = pick_from(g, &g->scene->references);
    if (known && chance(g, 75)) {
        emit(g, (step){.verb = VERB_READ, .object = known});
        return;
    }
    step made = {.verb = VERB_REFERENCE, .object = fresh_label(g), .subject = pick_entity(g)};
    made.id = pick_data_id(g, made.subject);
    if (emit_succeeds(g, made)) array_push(&g->scene->references, made.object);
}

static void iterate(generator *g) {
    label subject = pick_entity(g);
    step inner = chance(g, 20) ? draft_read(g, subject) : draft_change(g, pick_change(g), subject);
    if (inner.verb == VERB_SPAWN && inner.entities.items) {
        if (is_crowded(g)) return;
        inner.entities.items[0] = NO_LABEL;
    } else if (chance(g, 80)) {
        inner.subject = LABEL_IT;
    }
    pick_view(g);
    if (g->view != g->scene->world && chance(g, 50)) {
        inner.view = g->view;
        g->view = g->scene->world;
    }
    step loop = {.verb = VERB_ITERATE, .inner = &inner};
    give_terms(g, &loop);
    emit(g, loop);
}

/* Makes another world, or drops the newest. */
static void change_worlds(generator *g) {
    if (!chance(g, 30)) return;
    scene *newest = &g->scenes[g->scene_count - 1];
    if (g->scene_count > 1 && chance(g, 30)) {
        g->scene_count -= emit(g, (step){.verb = VERB_DROP, .view = newest->world});
        g->scene = g->scenes;
        return;
    }
    g->view = NO_LABEL;
    step made = {.verb = VERB_WORLD, .object = fresh_label(g)};
    if (g->scene_count == MOST_WORLDS || !emit_succeeds(g, made)) return;
    scene_reset(&g->scenes[g->scene_count++], made.object);
}

/* Registers types up to about a power of two, and plays with those on either side of it. */
static void prepare_wide_world(generator *g) {
    uint32_t count =
        (uint32_t)(ONE_OF(g, 16, 32, 32, 64, 64, 128, 256, 296) + 4 - ONE_OF(g, 0, 2, 4, 6, 8));
    uint64_t limit = g->library->limits[DECLARED_COMPONENT_TYPES];
    if (count > limit) count = (uint32_t)limit;
    step define = {.verb = VERB_DEFINE};
    list_make(&g->scratch, &define.types, count);
    for (uint32_t i = 0; i < count; i++) define.types.items[i] = ECSUITE_TYPE_C0 + i;
    emit(g, define);

    size_t offered = chance(g, 15) ? count : 2 + below(g, 4);
    for (uint32_t i = 0; i < offered && i < count; i++) {
        uint32_t high =
            offered == count ? i : count - 1 - (uint32_t)below(g, count < 8 ? count : 8);
        offer_type(g, ECSUITE_TYPE_C0 + high);
        /* The type whose bit it would share if a mask wrapped. */
        if (chance(g, 40)) offer_type(g, ECSUITE_TYPE_C0 + high % (uint32_t)ONE_OF(g, 31, 32, 64));
    }
    if (offered == count) g->biases.most_values = (size_t)ONE_OF(g, 10, 40, 80);
}

static void prepare(generator *g) {
    g->biases.population = (size_t)(chance(g, 4) ? ONE_OF(g, 300, 300, 600, 1100)
                                                 : ONE_OF(g, 2, 4, 4, 8, 8, 12, 20, 40, 70));
    g->biases.most_values = (size_t)ONE_OF(g, 1, 2, 3, 3, 6);
    g->biases.dead = (unsigned)ONE_OF(g, 0, 2, 6, 20);
    g->biases.favourite = (unsigned)ONE_OF(g, 0, 40, 80);

    for (int64_t left = ONE_OF(g, 1, 2, 2, 3, 5, 8); left > 0; left--)
        offer_type(g, ECSUITE_TYPE_A + (uint32_t)below(g, 8));
    for (int64_t left = ONE_OF(g, 0, 1, 1, 2); left > 0; left--)
        offer_type(g, ECSUITE_TYPE_T + (uint32_t)below(g, 3));
    for (int64_t left = ONE_OF(g, 0, 0, 1, 3); left > 0; left--)
        offer_type(g, ECSUITE_TYPE_BYTE + (uint32_t)below(g, ECSUITE_TYPE_P - ECSUITE_TYPE_BYTE));
    if (g->library->types[ECSUITE_TYPE_C0] && chance(g, 12)) prepare_wide_world(g);

    for (int64_t left = ONE_OF(g, 0, 0, 1, 4); left > 0; left--) cache(g);
}

static void audit(generator *g, label entity) {
    bool lists_ids = emit(g, (step){.verb = VERB_IDS, .subject = entity});
    for (size_t i = 0; i < held_id_count(g, entity); i++) {
        step_id id = held_id_at(g, entity, i);
        bool has_data = step_id_size(&id) > 0;
        if (has_data || !lists_ids || chance(g, 30))
            emit(g, (step){.verb = has_data ? VERB_GET : VERB_HAS, .subject = entity, .id = id});
    }
    for (int left = lists_ids ? 1 : 3; left > 0; left--)
        emit(g, (step){.verb = VERB_HAS, .subject = entity, .id = pick_id(g)});
}

static const move moves[] = {
    {spawn, 16, REQUIRED},
    {destroy, 8, REQUIRED},
    {set, 16, REQUIRED},
    {remove_id, 10, REQUIRED},
    {add, 14, FEATURE_ADD},
    {clear, 1, FEATURE_CLEAR},
    {add_several, 2, FEATURE_ADD_SEVERAL},
    {remove_several, 2, FEATURE_REMOVE_SEVERAL},
    {remove_and_put_back, 2, REQUIRED},
    {churn, 2, REQUIRED},
    {spawn_alike, 1, REQUIRED},
    {spawn_many, 3, FEATURE_SPAWN_MANY},
    {destroy_many, 1, FEATURE_DESTROY_MANY},
    {destroy_matching, 1, FEATURE_DESTROY_MATCHING},
    {remove_matching, 1, FEATURE_REMOVE_MATCHING},
    {read_one, 6, REQUIRED},
    {query, 5, REQUIRED},
    {query_many_terms, 1, REQUIRED},
    {cache, 2, FEATURE_CACHED_QUERIES},
    {run_cached, 4, FEATURE_CACHED_QUERIES},
    {use_reference, 3, FEATURE_REFERENCES},
    {iterate, 2, REQUIRED},
    {change_worlds, 1, REQUIRED},
    {0},
};

const part core_part = {.moves = moves, .prepare = prepare, .audit = audit};
