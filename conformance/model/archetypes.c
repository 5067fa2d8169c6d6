/* Tables (ARC) and masks (MSK). */
#include "conformance/model/rules.h"

bool pairs_may_move_tables(const rule_call *s) {
    return s->world->a_table_held_a_pair && follow(s, CHOICE_PAIR_TABLES) == CHOSEN_UNSPECIFIED;
}

ecsuite_status rule_table_of(rule_call *s) {
    const record *subject;
    TRY(subject_to_read(s, &subject));
    if (!state_find(s->state, s->request->entity))
        return not_defined(s, "the table of a dead entity");
    if (bits_may_split_tables(s)) return not_defined(s, "a table in a world with enabled bits");
    if (pairs_may_move_tables(s)) return not_defined(s, "a table in a world with pairs");
    TRY(show_hidden_ids(s));
    s->result->number = (int64_t)subject->table;
    return ECSUITE_OK;
}

/* OK if the type has a bit, else LIMIT. */
static ecsuite_status check_bit(const rule_call *s, uint32_t type) {
    uint64_t bits_needed = s->world->types[type].bit + 1;
    if (bits_needed > s->model->peaks[DECLARED_MASK_BITS])
        s->model->peaks[DECLARED_MASK_BITS] = bits_needed;
    if (bits_needed <= s->model->limits[DECLARED_MASK_BITS]) return ECSUITE_OK;
    if (s->world->a_type_was_destroyed)
        return not_defined(s, "a type that may have got the bit of a destroyed one");
    return ECSUITE_LIMIT;
}

static ecsuite_status check_mask(const rule_call *s) {
    for (size_t i = 0; i < s->request->type_count; i++) TRY(check_bit(s, s->request->types[i]));
    return ECSUITE_OK;
}

ecsuite_status rule_mask_spawn(rule_call *s) {
    TRY(check_mask(s));
    TRY(check_spawn(s, s->request->number));
    for (int64_t n = 0; n < s->request->number; n++) {
        ecsuite_entity entity = spawn_member(s, 0);
        for (size_t i = 0; i < s->request->type_count; i++) {
            ecsuite_id id = {.type = s->request->types[i]};
            if (!record_find(state_find(s->state, entity), &id))
                attach(s, entity, &id, 0, DOUBT_NEW_VALUE);
        }
        reply_add_entity(s->result, entity);
    }
    return ECSUITE_OK;
}

ecsuite_status rule_mask_read(rule_call *s) {
    const record *subject;
    TRY(subject_to_read(s, &subject));
    for (size_t i = 0; i < subject->count; i++) {
        const ecsuite_id *id = &subject->holdings[i].id;
        if (id->form != ECSUITE_PLAIN || id->type == ECSUITE_BY_ENTITY) continue;
        ecsuite_status bit = check_bit(s, id->type);
        if (bit == NOT_DEFINED) return bit;
        if (bit == ECSUITE_OK) reply_add_id(s->result, id);
    }
    return ECSUITE_OK;
}

ecsuite_status rule_mask_test(rule_call *s) {
    const record *subject;
    TRY(subject_to_read(s, &subject));
    TRY(check_mask(s));
    if (s->request->type_count == 0 && !state_find(s->state, s->request->entity))
        return not_defined(s, "testing a dead entity against the empty mask");
    s->result->number = true;
    for (size_t i = 0; i < s->request->type_count; i++)
        if (!record_find(subject, &(ecsuite_id){.type = s->request->types[i]}))
            s->result->number = false;
    return ECSUITE_OK;
}

ecsuite_status rule_mask_query(rule_call *s) {
    TRY(check_mask(s));
    ARRAY(ecsuite_term) terms = {0};
    for (size_t i = 0; i < s->request->type_count; i++)
        array_push(&terms, (ecsuite_term){.id.type = s->request->types[i]});

    rule_call by_terms = *s;
    by_terms.request =
        &(call){.op = OP_MASK_QUERY, .terms = terms.items, .term_count = terms.count};
    ecsuite_status status = query_answer(&by_terms, false);
    array_free(&terms);
    return status;
}
