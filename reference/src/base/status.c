#include <recs/status.h>

const char *recs_status_name(recs_status status) {
#define NAME(constant, name) name,
    static const char *const names[] = {RECS_STATUSES(NAME)};
#undef NAME
    return (size_t)status < sizeof names / sizeof *names ? names[status] : "unknown";
}
