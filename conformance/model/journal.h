/* Every change to an entity goes through the journal, which can take it back. So a rule may stop
 * anywhere: a call that does not answer OK has changed nothing. */
#ifndef MODEL_JOURNAL_H
#define MODEL_JOURNAL_H

#include "conformance/model/world.h"

typedef struct journal_mark {
    size_t changes;
    size_t overwrites;
    size_t lives;
    size_t notices;
    turnover turnover;
} journal_mark;

journal_mark journal_here(const rule_call *s);
void journal_undo(const rule_call *s, journal_mark mark);

/* Makes the changes so far final: they take and free slots, open transactions can conflict
 * with them, and listeners hear of them. */
void journal_settle(const rule_call *s);

/* Brings a record to life in the view, or with null takes one out. */
void journal_store(const rule_call *s, ecsuite_entity entity, record *stored);

/* A live entity's record, which the call may change. Pointers to its holdings go stale. */
record *journal_edit(const rule_call *s, ecsuite_entity entity);

/* Comes before a change to a cell where it is. The holder is given if that is a write. */
void journal_overwrite(const rule_call *s, cell *value, ecsuite_entity holder,
                       const ecsuite_id *id);

/* Notes that the call writes the key of this id (the table of writes in transactions.md). */
void note_write(const rule_call *s, record *edited, const ecsuite_id *id, bool only_the_bit);

#endif
