/* Collections: a list inside a component that was registered with an element size. It starts empty
 * each time the component is added, and a set of the component leaves it alone. On a Versioned
 * component the first change clones it; on a SingleVersion one it changes in place. */
#ifndef RECS_COLLECTION_H
#define RECS_COLLECTION_H

#include <recs/open.h>

/* Copies up to `capacity` elements, from element `first` on, and gives the list's whole length. */
RECS_API recs_status recs_collection_read(recs_handle handle, recs_id id, size_t first,
                                          void *elements, size_t capacity, size_t *length);

#ifndef __cplusplus
#define recs_collection_read(handle, ...) recs_collection_read(RECS_HANDLE(handle), __VA_ARGS__)
#endif

typedef struct recs_editor {
    recs_handle_mut handle; /* private, as is `id` */
    recs_id id;
} recs_editor;

/* Opening writes nothing. Each change is in the view by the time the editor closes, with no set. */
RECS_API recs_status recs_editor_open(recs_handle_mut handle, recs_id id, recs_editor *editor);
RECS_API recs_status recs_editor_append(const recs_editor *editor, const void *elements,
                                        size_t count);

/* Replaces `removed` elements, from `first` on, with `count` others. RECS_INVALID if the list does
 * not have those elements. */
RECS_API recs_status recs_editor_splice(const recs_editor *editor, size_t first, size_t removed,
                                        const void *elements, size_t count);

/* Later calls on the editor are RECS_INVALID. */
RECS_API void recs_editor_close(recs_editor *editor);

#endif
