/* Notices: the general way in which observers, trackers, the order of children and the drops of
 * values learn of a change.
 *
 * While a call prepares, it keeps a notice of each change that it will make to a noticed id, with
 * copies of the values, and room is found for all that will come of it. recs_write_end then
 * delivers the notices, which cannot fail, or discards them. All of this needs the write latch.
 * The commonest calls have a short way past it: see notices/audience.h. */
#ifndef RECS_JOURNAL_H
#define RECS_JOURNAL_H

#include "calls/values.h"
#include "storage/slots.h"

typedef enum recs_notice_kind {
    RECS_NOTICE_ADD,   /* a gain with no value given */
    RECS_NOTICE_GAIN,  /* a gain that is also a write */
    RECS_NOTICE_WRITE, /* to an id that is held */
    RECS_NOTICE_LOSS,
    RECS_NOTICE_DROP, /* a value is no longer stored, or never will be */
    RECS_NOTICE_LAST  /* a child goes to the end of its list */
} recs_notice_kind;

/* Its value follows it. */
typedef struct recs_notice {
    recs_entity entity;
    recs_id id;
    recs_type *type;
    recs_notice_kind kind;
} recs_notice;

/* Closes the inline paths that would pass a change by. The type is null for any relation. */
void recs_noticing_start(recs_world *world, recs_type *type);

static inline void recs_audiences_forget(recs_noticing *noticing) {
    noticing->recent_audiences[0].table = noticing->recent_audiences[1].table = NULL;
}

static inline bool recs_is_noticed(const recs_world *world, recs_id id, const recs_type *type) {
    return type->listeners || type->owner || type->order ||
           (world->noticing.of_any_relation && recs_id_is_pair(id));
}

/* A null value is zeros. Does nothing for an id that is not noticed, as do all below. */
recs_status recs_notice_keep(recs_world *world, recs_notice notice, const void *value);

/* For an id that the entity lacks, and the target that it displaces. */
recs_status recs_notice_gain(recs_world *world, const recs_location *at, recs_notice gain,
                             const void *value);
recs_status recs_notice_write(recs_world *world, recs_notice write, const void *stored,
                              const void *value);

/* For one id that the entity holds, and for all of them. */
recs_status recs_notice_loss(recs_world *world, const recs_location *at, recs_id id);
recs_status recs_notice_death(recs_world *world, recs_entity entity);

/* Whether any of the ids is noticed. */
bool recs_values_are_noticed(const recs_world *world, recs_values values);

/* For member `number` of a batch. */
recs_status recs_notice_birth(recs_world *world, recs_entity entity, recs_values values,
                              size_t number);

/* Whether an id in the table is noticed. */
bool recs_table_is_noticed(const recs_world *world, const recs_table *table);

/* Ends the call's notices. True if there are new events to react to. */
bool recs_journal_close(recs_world *world, bool delivers);

#endif
