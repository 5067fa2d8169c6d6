/* Picks ids, values and terms, and drafts the steps that several parts use. */
#include "conformance/fuzz/pick.h"

#include "adapters/contract/catalogue.h"

void offer_type(generator *g, uint32_t type) {
    if (!g->library->types[type]) return;
    if (type_is_pooled_relation(catalogue_type(type)) && !library_has(g, FEATURE_POOLED_PAIRS))
        return;
    if ((catalogue_type(type)->traits & ECSUITE_OWNING) && !library_has(g, FEATURE_OWNED_VALUES))
        return;
    type_palette *palette = type_is_relation(type) ? &g->relations : &g->types;
    for (size_t i = 0; i < palette->count; i++)
        if (palette->items[i] == type) return;
    array_push(palette, type);
}

uint32_t pick_type(generator *g) {
    return g->types.count ? g->types.items[below(g, g->types.count)] : ECSUITE_TYPE_A;
}

/* An entity that is part of an id is never a placeholder, and seldom null. */
static label pick_part(generator *g) {
    bool recording = g->recording;
    g->recording = false;
    label name = pick_entity(g);
    g->recording = recording;
    return name == LABEL_NULL ? NO_LABEL : name;
}

static step_id pick_pair(generator *g) {
    step_id id = {.type = g->relations.items[below(g, g->relations.count)], .form = ECSUITE_PAIR};
    if (chance(g, g->biases.entity_id) && (id.entity = pick_part(g))) id.type = ECSUITE_BY_ENTITY;
    id.target = pick_entity(g);
    return id;
}

step_id pick_id(generator *g) {
    if (g->relations.count && chance(g, g->biases.pair)) {
        step_id pair = pick_pair(g);
        if (pair.target != LABEL_NULL || chance(g, g->biases.dead)) return pair;
    }
    label entity = chance(g, g->biases.entity_id) ? pick_part(g) : NO_LABEL;
    return entity ? (step_id){.type = ECSUITE_BY_ENTITY, .entity = entity} : plain_id(pick_type(g));
}

static step_id widen(generator *g, step_id pair) {
    int64_t wild = ONE_OF(g, 'r', 'r', 't', 't', 't', 'b');
    if (wild != 't') pair = (step_id){ECSUITE_ANY_RELATION, pair.form, NO_LABEL, pair.target};
    if (wild != 'r') pair = (step_id){pair.type, ECSUITE_PAIR_ANY_TARGET, pair.entity, NO_LABEL};
    return pair;
}

step_id pick_wildcard(generator *g) {
    return g->relations.count ? widen(g, pick_pair(g)) : pick_id(g);
}

step_id pick_id_of(generator *g, label entity) {
    size_t count = held_id_count(g, entity);
    return count && chance(g, 75) ? held_id_at(g, entity, below(g, count)) : pick_id(g);
}

step_id pick_pattern(generator *g, label entity) {
    step_id id = pick_id_of(g, entity);
    return id.form == ECSUITE_PAIR && chance(g, g->biases.wildcard) ? widen(g, id) : id;
}

step_id pick_data_id(generator *g, label entity) {
    for (int tries = 0; tries < 6; tries++) {
        step_id id = pick_id_of(g, entity);
        if (step_id_size(&id) > 0) return id;
    }
    return plain_id(ECSUITE_TYPE_A);
}

/* Values hardly repeat, so that one which lands in the wrong place shows. */
step_value pick_value(generator *g, step_id id) {
    step_value value = {.id = id};
    size_t size = step_id_size(&id);
    if (step_id_is_link(&id))
        value.value.name = pick_entity(g);
    else if (size == 0)
        return value;
    else if (size != 4 && size != 8)
        value.value.number = 1 + g->next_value++ % 255;
    else if (chance(g, 3))
        value.value.number = ONE_OF(g, 0, -1, INT32_MIN, INT32_MAX);
    else
        value.value.number = ++g->next_value * (size == 8 ? INT64_C(0x100000001) : 1);
    return value;
}

void give_value(generator *g, step *draft, step_id id) {
    list_make(&g->scratch, &draft->values, 1);
    draft->values.items[0] = pick_value(g, id);
}

void give_two_values(generator *g, step *draft, step_id first, step_id second) {
    list_make(&g->scratch, &draft->values, 2);
    draft->values.items[0] = pick_value(g, first);
    draft->values.items[1] = pick_value(g, second);
}

static bool lacks(const step *draft, step_id id) {
    for (size_t at = 0; at < draft->values.count; at++)
        if (step_id_equal(&draft->values.items[at].id, &id)) return false;
    return true;
}

void give_many_values(generator *g, step *draft, size_t wanted) {
    list_make(&g->scratch, &draft->values, wanted);
    draft->values.count = 0;
    for (size_t tries = 0; draft->values.count < wanted && tries < 20 * wanted; tries++) {
        uint32_t type = chance(g, 60) ? (uint32_t)below(g, ECSUITE_TYPE_P)
                                      : ECSUITE_TYPE_C0 + (uint32_t)below(g, wanted);
        step_id id = chance(g, 20) ? pick_id(g) : plain_id(type);
        bool is_offered = id.type >= ECSUITE_TYPE_END || g->library->types[id.type];
        if (is_offered && lacks(draft, id))
            draft->values.items[draft->values.count++] = pick_value(g, id);
    }
}

void give_values(generator *g, step *draft) {
    give_distinct_values(g, draft, below(g, g->biases.most_values + 1), NO_LABEL);
}

void give_distinct_values(generator *g, step *draft, size_t most, label holder) {
    bool is_batch = verb_takes(draft->verb, OPERAND_NEW_ENTITIES);
    list_make(&g->scratch, &draft->values, most);
    draft->values.count = 0;
    for (size_t i = 0; i < most; i++) {
        step_id id = holder ? pick_pattern(g, holder) : pick_id(g);
        if (!lacks(draft, id)) continue;
        step_value value = pick_value(g, id);
        value.counts_up = is_batch && !value.value.name && step_id_size(&id) && chance(g, 70);
        if (value.counts_up) g->next_value += (int64_t)draft->entities.count;
        draft->values.items[draft->values.count++] = value;
    }
}

void give_term(generator *g, step *draft, step_id id) {
    list_make(&g->scratch, &draft->terms, 1);
    draft->terms.items[0] = (step_term){id, ECSUITE_ALL_OF, 0};
}

static uint32_t pick_match(generator *g, const step_id *id) {
    bool has_bit = id->form == ECSUITE_PLAIN && step_id_size(id) > 0;
    if (chance(g, g->biases.enabled_term) && (has_bit || chance(g, 3)))
        return chance(g, 50) ? ECSUITE_IS_ENABLED : ECSUITE_IS_DISABLED;
    if (g->biases.ancestor_term && g->view == g->scene->world && chance(g, g->biases.ancestor_term))
        return chance(g, 70) ? ECSUITE_AN_ANCESTOR_HAS : ECSUITE_NO_ANCESTOR_HAS;
    if (library_has(g, FEATURE_NONE_OF) && chance(g, 25)) return ECSUITE_NONE_OF;
    return library_has(g, FEATURE_ANY_OF) && chance(g, 25) ? ECSUITE_ANY_OF : ECSUITE_ALL_OF;
}

/* The terms are drawn from one entity's ids, so that something matches. */
void give_terms(generator *g, step *draft) {
    enum { LARGEST_GROUP = 3 };
    size_t clauses = (size_t)ONE_OF(g, 1, 1, 1, 2, 2, 2, 3, 3, 5);
    if (library_has(g, FEATURE_EMPTY_QUERIES) && !verb_needs_a_term(draft->verb) && chance(g, 5))
        return;
    label example = pick_entity(g);
    list_make(&g->scratch, &draft->terms, clauses * LARGEST_GROUP);
    draft->terms.count = 0;
    for (uint32_t group = 0; clauses-- > 0;) {
        step_id id = pick_pattern(g, example);
        uint32_t match = pick_match(g, &id);
        size_t members = match == ECSUITE_ANY_OF ? 2 + below(g, LARGEST_GROUP - 1) : 1;
        for (size_t i = 0; i < members; i++) {
            if (i > 0 || match == ECSUITE_NONE_OF) id = pick_pattern(g, pick_entity(g));
            bool is_new = true;
            for (size_t at = 0; at < draft->terms.count; at++)
                is_new &= !step_id_equal(&draft->terms.items[at].id, &id);
            if (is_new || chance(g, 5))
                draft->terms.items[draft->terms.count++] =
                    (step_term){id, match, match == ECSUITE_ANY_OF ? group : 0};
        }
        group += draft->terms.items[draft->terms.count - 1].match == ECSUITE_ANY_OF &&
                 draft->terms.items[draft->terms.count - 1].group == group;
    }
}

void give_further_terms(generator *g, step *draft, step_id id) {
    give_terms(g, draft);
    size_t kept = 0;
    for (size_t i = 0; i < draft->terms.count && kept < 3; i++)
        if (!step_id_equal(&draft->terms.items[i].id, &id))
            draft->terms.items[kept++] = draft->terms.items[i];
    draft->terms.count = kept;
}

void give_types(generator *g, step *draft) {
    list_make(&g->scratch, &draft->types, g->types.count);
    draft->types.count = 0;
    size_t wanted = 1 + below(g, 4);
    for (size_t i = 0; i < g->types.count; i++)
        if (below(g, g->types.count) < wanted)
            draft->types.items[draft->types.count++] = g->types.items[i];
}

verb pick_change(generator *g) {
    verb which = (verb)ONE_OF(g, VERB_SPAWN, VERB_SPAWN, VERB_DESTROY, VERB_ADD, VERB_ADD, VERB_SET,
                              VERB_SET, VERB_SET, VERB_REMOVE, VERB_REMOVE);
    return chance(g, 3) ? VERB_CLEAR : which;
}

step draft_change(generator *g, verb which, label subject) {
    step draft = {.verb = which, .subject = subject};
    if (which == VERB_SPAWN) {
        draft = (step){.verb = which, .entities = fresh_labels(g, 1)};
        give_values(g, &draft);
    }
    if (which == VERB_ADD) draft.id = chance(g, g->biases.dead / 4) ? pick_wildcard(g) : pick_id(g);
    if (which == VERB_SET)
        give_value(g, &draft, pick_data_id(g, chance(g, 50) ? subject : LABEL_NULL));
    if (which == VERB_REMOVE) draft.id = pick_pattern(g, subject);
    return draft;
}
