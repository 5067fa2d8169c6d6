/* One flush on its way through. */
#ifndef MODEL_FLUSH_H
#define MODEL_FLUSH_H

#include "conformance/model/rules.h"

typedef struct id_change {
    ecsuite_entity entity;
    ecsuite_id id;
    bool removes;
} id_change;

typedef struct earlier_set {
    ecsuite_entity entity;
    ecsuite_id id;
    uint64_t recorded_at;
} earlier_set;

typedef struct flush {
    rule_call *flushing;
    ARRAY(buffer *) order;
    number_map spawned; /* from placeholder to entity */
    ARRAY(call_value) values;
    reply scratch;
    uint64_t freed_before;
    bool met_stale_placeholder;  /* from a buffer that is not in this flush */
    ARRAY(id_change) id_changes; /* kept only where opposites are undefined */

    /* For `batched`: entities that have had an id removed, and the parts of the ids named. */
    number_map stripped;
    number_map named;
    ARRAY(earlier_set) sets;
    ARRAY(notice) commanded; /* the ids that commands have named, for each subject */
    bool has_merged, has_reacted;
    uint64_t began;
} flush;

/* merged.c. `direct` is a command with its placeholders resolved. */

void note_named(flush *self, const ecsuite_id *id);
void note_dropped_parents(flush *self, const call *recorded);
void doubt_added_again(flush *self, const call *direct);
void doubt_overtaken_set(flush *self, const call *direct, uint64_t recorded_at);
/* After the command has run, since `start`. */
ecsuite_status doubt_merged_command(flush *self, const call *direct, ecsuite_entity subject,
                                    journal_mark start);
ecsuite_status check_opposites(flush *self, const call *direct, ecsuite_entity subject);
ecsuite_status check_named_parts_live(const flush *self);

#endif
