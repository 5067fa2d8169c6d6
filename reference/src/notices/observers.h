/* An observer, as the library sees it. */
#ifndef RECS_OBSERVERS_H
#define RECS_OBSERVERS_H

#include "notices/listener.h"

#include <recs/observer.h>

/* Makes room for the event, if the notice is one; and logs it. The id is known to match. */
recs_status recs_observer_promise(recs_observer *observer, const recs_notice *notice);
void recs_observer_tell(recs_observer *observer, const recs_notice *notice, const void *value);

/* The serial of the oldest event that still has a value of this type, or UINT64_MAX. */
uint64_t recs_oldest_logged_value(const recs_type *type);

/* Between these, reactions wait. They need no latch. */
void recs_reactions_hold(recs_world *world);
void recs_reactions_release(recs_world *world);

#endif
