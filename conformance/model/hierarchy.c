/* The order of children, ancestors and walks (HIE). */
#include "conformance/model/rules.h"

ecsuite_status use_hidden_ids(const rule_call *s) {
    if (s->model->shows_hidden_ids && follow(s, CHOICE_BOOKKEEPING) == CHOSEN_ON_ENTITIES)
        return not_defined(s, "hidden ids after a table was compared or an entity cleared");
    s->model->uses_hidden_ids = true;
    return ECSUITE_OK;
}

ecsuite_status show_hidden_ids(const rule_call *s) {
    if (s->model->uses_hidden_ids && follow(s, CHOICE_BOOKKEEPING) == CHOSEN_ON_ENTITIES)
        return not_defined(s, "a table or a clear where there are hidden ids");
    s->model->shows_hidden_ids = true;
    return ECSUITE_OK;
}

void rank_last(const rule_call *s, holding *attached) {
    if (!id_type_has_children(attached->id.type)) return;
    attached->rank = s->model->time << 32 | ++s->model->attachments;
    attached->rank_unknown = s->world->attaches_in_any_order;
}

void overwrite_rank(const rule_call *s, const ecsuite_id *overwritten) {
    if (!id_type_has_children(overwritten->type)) return;
    record_find(journal_edit(s, s->request->entity), overwritten)->rank_unknown = true;
    add_notice(s, (notice){.kind = NOTICE_REPLACE, .id = *overwritten});
}

typedef struct child {
    uint64_t rank;
    bool rank_unknown;
    ecsuite_entity entity;
} child;

typedef ARRAY(child) child_list;

static int by_rank(const void *left, const void *right) {
    uint64_t a = ((const child *)left)->rank, b = ((const child *)right)->rank;
    return (a > b) - (a < b);
}

static child_list children_of(const rule_call *s, const ecsuite_id *pair) {
    child_list found = {0};
    const entity_list *holders = &life_of(s->model, pair->target)->holders;
    for (size_t i = 0; i < holders->count; i++) {
        const record *holder = state_find(s->state, holders->items[i]);
        const holding *held = holder ? record_find(holder, pair) : NULL;
        if (held) array_push(&found, (child){held->rank, held->rank_unknown, holders->items[i]});
    }
    if (found.count > 1) qsort(found.items, found.count, sizeof *found.items, by_rank);
    /* `holders` has some more than once. */
    size_t kept = 0;
    for (size_t i = 0; i < found.count; i++)
        if (kept == 0 || found.items[kept - 1].entity != found.items[i].entity)
            found.items[kept++] = found.items[i];
    found.count = kept;
    return found;
}

bool has_children(const rule_call *s, const ecsuite_id *pair) {
    child_list found = children_of(s, pair);
    free(found.items);
    return found.count > 0;
}

static bool order_is_unknown(const child_list *children) {
    for (size_t i = 0; children->count > 1 && i < children->count; i++)
        if (children->items[i].rank_unknown) return true;
    return false;
}

static ecsuite_status check_parent_pair(const rule_call *s) {
    const ecsuite_id *pair = &s->request->id;
    if (id_type_has_children(pair->type) && pair->form == ECSUITE_PAIR) return ECSUITE_OK;
    return not_defined(s, "children by another relation than ChildOf");
}

/* The parent is the subject, and may be dead if this gives OK. */
static ecsuite_status check_parent(const rule_call *s, bool *is_alive) {
    TRY(check_parent_pair(s));
    *is_alive = state_find(s->state, s->request->id.target);
    if (*is_alive) return ECSUITE_OK;
    return permitted(s, CHOICE_DEAD_READ, ECSUITE_DEAD, "reading a dead entity");
}

ecsuite_status rule_children(rule_call *s) {
    bool is_alive;
    TRY(use_hidden_ids(s));
    TRY(check_parent(s, &is_alive));
    if (!is_alive) return ECSUITE_OK;
    child_list children = children_of(s, &s->request->id);
    for (size_t i = 0; i < children.count; i++)
        reply_add_entity(s->result, children.items[i].entity);
    s->model->verdict.number_unknown = order_is_unknown(&children);
    array_free(&children);
    return ECSUITE_OK;
}

static void move_last(const rule_call *s, ecsuite_entity entity, bool rank_unknown) {
    holding *held = record_find(journal_edit(s, entity), &s->request->id);
    rank_last(s, held);
    held->rank_unknown = rank_unknown;
}

/* Moves the entity last, and then those that are to follow it. */
static void put_at_index(const rule_call *s, const child_list *children) {
    ecsuite_entity placed = s->request->entity;
    uint64_t index = (uint64_t)s->request->number;
    if (children->count == 0) fatal_broken("the model placed an entity that is no child");
    if (index >= children->count) index = children->count - 1;
    bool is_unknown = order_is_unknown(children);
    if (children->items[index].entity == placed && !is_unknown) {
        add_notice(s, (notice){.kind = NOTICE_REPLACE, .id = s->request->id});
        return;
    }
    if (is_unknown)
        add_notice(s, (notice){.kind = NOTICE_DOUBT, .entity = placed, .id = s->request->id});
    move_last(s, placed, is_unknown);
    for (size_t i = 0, others = 0; i < children->count; i++)
        if (children->items[i].entity != placed && others++ >= index)
            move_last(s, children->items[i].entity, is_unknown);
}

ecsuite_status rule_place(rule_call *s) {
    const ecsuite_id *pair = &s->request->id;
    const record *subject;
    TRY(check_parent_pair(s));
    TRY(use_hidden_ids(s));
    TRY(subject_to_write(s, &subject));
    if (!subject) return ECSUITE_OK;
    TRY(check_added(s, pair));
    if (!record_find(subject, pair)) attach(s, s->request->entity, pair, 0, 0);
    child_list children = children_of(s, pair);
    put_at_index(s, &children);
    array_free(&children);
    return ECSUITE_OK;
}

/* 0 if it has none. */
static ecsuite_entity parent_of(const rule_call *s, const record *self, uint32_t relation) {
    const holding *held =
        find_held(s, self, &(ecsuite_id){relation, ECSUITE_PAIR_ANY_TARGET, 0, 0});
    return held ? held->id.target : 0;
}

/* Goes up from an entity, and ends in a cycle too. */
typedef struct climb {
    const rule_call *call;
    uint32_t relation;
    const record *at;
    size_t steps;
    ecsuite_entity entity;
} climb;

static bool climb_up(climb *self) {
    self->entity = parent_of(self->call, self->at, self->relation);
    if (!self->entity || self->steps++ > self->call->state->entities.count) return false;
    self->at = state_find(self->call->state, self->entity);
    return self->at != NULL;
}

bool an_ancestor_holds(const rule_call *s, const record *descendant, const ecsuite_id *id) {
    for (climb up = {s, ECSUITE_TYPE_CHILD_OF, descendant, 0, 0}; climb_up(&up);)
        if (find_held(s, up.at, id)) return true;
    return false;
}

ecsuite_status check_ancestor_term(const rule_call *s, const ecsuite_term *term) {
    if (s->transaction) return not_defined(s, "an ancestor term in a transaction");
    if (bits_may_split_tables(s))
        return not_defined(s, "an ancestor term in a world with enabled bits");
    if (id_is_wildcard(&term->id) && follow(s, CHOICE_WILDCARD_ROWS) == CHOSEN_PER_PAIR)
        return not_defined(s, "a wildcard in an ancestor term");
    return ECSUITE_OK;
}

static bool is_own_ancestor(const rule_call *s, ecsuite_entity entity, uint32_t relation) {
    for (climb up = {s, relation, state_find(s->state, entity), 0, 0}; climb_up(&up);)
        if (up.entity == entity) return true;
    return false;
}

/* The nearest ancestor that is among the members, or 0 where the order is free. */
static ecsuite_entity forerunner_of(const rule_call *s, ecsuite_entity entity, uint32_t relation,
                                    const number_map *members) {
    if (is_own_ancestor(s, entity, relation)) return 0;
    for (climb up = {s, relation, state_find(s->state, entity), 0, 0}; climb_up(&up);) {
        if (number_map_find(members, up.entity)) return up.entity;
        if (is_own_ancestor(s, up.entity, relation)) break;
    }
    return 0;
}

/* Gives each member after its forerunner, and that in the reply's numbers. */
static void answer_lineage(const rule_call *s, const entity_list *entities, uint32_t relation) {
    enum { WAITING, GIVEN };
    number_map members = {0};
    for (size_t i = 0; i < entities->count; i++)
        number_map_put(&members, entities->items[i], WAITING);
    entity_list line = {0};
    for (size_t i = 0; i < entities->count; i++) {
        ecsuite_entity next = entities->items[i];
        for (; next && *number_map_find(&members, next) == WAITING;
             next = forerunner_of(s, next, relation, &members)) {
            number_map_put(&members, next, GIVEN);
            array_push(&line, next);
        }
        while (line.count > 0) {
            reply_add_number(s->result, (int64_t)next);
            next = line.items[--line.count];
            reply_add_entity(s->result, next);
        }
    }
    array_free(&line);
    number_map_free(&members);
}

ecsuite_status rule_descendants(rule_call *s) {
    bool is_alive;
    TRY(check_parent(s, &is_alive));
    const ecsuite_id *root = &s->request->id;
    entity_list found = {0};
    for (size_t i = 0; is_alive && i < s->state->entities.count; i++) {
        climb up = {s, root->type, s->state->records.items[i], 0, 0};
        bool is_below = false;
        while (!is_below && climb_up(&up)) is_below = up.entity == root->target;
        if (is_below) array_push(&found, s->state->entities.items[i]);
    }
    answer_lineage(s, &found, root->type);
    array_free(&found);
    return ECSUITE_OK;
}

ecsuite_status rule_walk(rule_call *s) {
    entity_list matches = {0};
    ecsuite_status status = query_collect(s, &matches);
    for (size_t i = 1; i < matches.count; i++)
        if (matches.items[i] == matches.items[i - 1])
            status = not_defined(s, "a walk that yields an entity for each of its pairs");
    if (status == ECSUITE_OK) answer_lineage(s, &matches, ECSUITE_TYPE_CHILD_OF);
    array_free(&matches);
    return status;
}
