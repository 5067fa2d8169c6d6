#include "notices/journal.h"
#include "transactions/handle.h"
#include "transactions/put.h"
#include <recs/collection.h>
#include <string.h>

typedef struct collection {
    recs_layers layers;
    recs_type *type;
    recs_seen seen;
    recs_list *list;
    size_t length;
} collection;

typedef struct splice {
    size_t first; /* SIZE_MAX for the end of the list */
    size_t removed;
    const void *elements;
    size_t count;
} splice;

static recs_status find(recs_handle handle, recs_id id, collection *found) {
    const recs_tx *tx = handle.tx;
    if (!recs_view_find(tx, recs_entity_behind(handle), &found->layers)) return RECS_DEAD;
    if (recs_id_is_wildcard(id)) return RECS_WILDCARD;
    found->type = recs_type_of(tx->world, id);
    if (found->type->element_size == 0) return RECS_INVALID;
    found->seen = recs_view_cell(&found->layers, id, found->type);
    RECS_TRY(recs_cell_status(found->seen.cell));
    found->list = recs_view_list(&found->layers, found->seen, found->type);
    found->length = found->list ? found->list->bytes / found->type->element_size : 0;
    return RECS_OK;
}

recs_status(recs_collection_read)(recs_handle handle, recs_id id, size_t first, void *elements,
                                  size_t capacity, size_t *length) {
    RECS_TRY(recs_handle_check(handle));
    RECS_TRY(recs_tx_check_open(handle.tx));
    recs_tx_read_begin(handle.tx);
    collection found;
    recs_status status = find(handle, id, &found);
    if (status == RECS_OK && length) *length = found.length;
    if (status == RECS_OK && elements && first < found.length) {
        size_t size = found.type->element_size, rest = found.length - first;
        memcpy(elements, found.list->elements + first * size,
               (rest < capacity ? rest : capacity) * size);
    }
    return recs_tx_read_end(handle.tx, status);
}

/* Leaves found->list as the view's own to change, with room for `bytes`. */
static recs_status own_list(recs_tx *tx, recs_id id, collection *found, size_t bytes) {
    recs_world *world = tx->world;
    recs_type *type = found->type;
    recs_version *holder = found->seen.holder;
    bool revises =
        !type->in_place && (!holder || holder != recs_pending_version(found->layers.pending, id));
    if (revises) {
        RECS_TRY(recs_pending_reserve_one(tx, type));
        recs_list_retain(found->list);
    } else if (!holder) {
        RECS_TRY(recs_lists_reserve(world, type, found->layers.at.entity));
    }
    recs_status status = recs_list_own(world, &found->list, bytes);
    if (status != RECS_OK) {
        if (revises) recs_list_release(world, found->list);
        return status;
    }
    if (revises) {
        holder = recs_tx_revise(tx, &found->layers, id, type, found->seen);
        recs_list_release(world, holder->list);
    }
    if (holder) {
        holder->list = found->list;
    } else {
        recs_lists_exchange(world, type, found->layers.at.entity, found->list);
    }
    return RECS_OK;
}

/* With no change, only checks that one could be made. */
static recs_status edit(recs_handle handle, recs_id id, const splice *change) {
    if (!recs_type_of(handle.tx->world, id)->in_place) {
        RECS_TRY(recs_tx_check_can_commit(handle.tx));
    }
    collection found;
    RECS_TRY(find(handle, id, &found));
    if (!change) return RECS_OK;
    size_t size = found.type->element_size;
    size_t first = change->first == SIZE_MAX ? found.length : change->first;
    if (first > found.length || change->removed > found.length - first) return RECS_INVALID;
    if (change->count != 0 && !change->elements) return RECS_INVALID;
    if (change->count > SIZE_MAX / size - found.length) return RECS_OVERFLOW;
    size_t after = found.length - first - change->removed;
    size_t bytes = (first + change->count + after) * size;
    if (found.type->in_place && !found.seen.holder) {
        recs_notice write = {found.layers.at.entity, id, found.type, RECS_NOTICE_WRITE};
        RECS_TRY(recs_notice_keep(handle.tx->world, write, found.seen.cell.value));
    }
    RECS_TRY(own_list(handle.tx, id, &found, bytes));

    unsigned char *at = found.list->elements + first * size;
    memmove(at + change->count * size, at + change->removed * size, after * size);
    if (change->count != 0) memcpy(at, change->elements, change->count * size);
    found.list->bytes = bytes;
    return RECS_OK;
}

static recs_status edit_latched(const recs_editor *editor, const splice *change) {
    recs_handle handle = editor->handle.read_only;
    RECS_TRY(recs_handle_check(handle));
    RECS_TRY(recs_tx_check_writable(handle.tx));
    bool in_place = recs_tx_write_begin(handle.tx, editor->id);
    return recs_tx_write_end(handle.tx, in_place, edit(handle, editor->id, change));
}

recs_status recs_editor_open(recs_handle_mut handle, recs_id id, recs_editor *editor) {
    *editor = (recs_editor){handle, id};
    recs_status status = edit_latched(editor, NULL);
    if (status != RECS_OK) recs_editor_close(editor);
    return status;
}

recs_status recs_editor_append(const recs_editor *editor, const void *elements, size_t count) {
    return edit_latched(editor, &(splice){SIZE_MAX, 0, elements, count});
}

recs_status recs_editor_splice(const recs_editor *editor, size_t first, size_t removed,
                               const void *elements, size_t count) {
    return edit_latched(editor, &(splice){first, removed, elements, count});
}

void recs_editor_close(recs_editor *editor) {
    *editor = (recs_editor){0};
}
