/* recs, an entity component system. This header brings in all of it but the macros of recs/typed.h.
 */
#ifndef RECS_RECS_H
#define RECS_RECS_H

#include <recs/access.h>
#include <recs/archetype.h>
#include <recs/collection.h>
#include <recs/commands.h>
#include <recs/component.h>
#include <recs/entities.h>
#include <recs/entity.h>
#include <recs/handles.h>
#include <recs/hierarchy.h>
#include <recs/holders.h>
#include <recs/load.h>
#include <recs/lookup.h>
#include <recs/mask.h>
#include <recs/memory.h>
#include <recs/observer.h>
#include <recs/open.h>
#include <recs/query.h>
#include <recs/ref.h>
#include <recs/relations.h>
#include <recs/scan.h>
#include <recs/status.h>
#include <recs/tracker.h>
#include <recs/transaction.h>
#include <recs/world.h>

#define RECS_VERSION "0.1.0"
#define RECS_VERSION_MAJOR 0
#define RECS_VERSION_MINOR 1
#define RECS_VERSION_PATCH 0

#endif
