/* Compiles with a writable handle, and must not with -DREAD_ONLY. */
#include <recs/recs.h>

#ifdef READ_ONLY
typedef recs_handle handle_type;
#else
typedef recs_handle_mut handle_type;
#endif

recs_status increment(handle_type handle, recs_id id) {
    int number = 0;
    recs_handle_read(handle, id, &number, sizeof number);
    number++;
    return recs_handle_set(handle, id, &number, sizeof number);
}
