#include "adapters/host/ledger.h"

static ARRAY(int64_t) entries;
static bool saw_a_dropped_value;

static void note(int32_t number, int sign) {
    saw_a_dropped_value |= number == ECSUITE_DROPPED;
    if (number > 0) array_push(&entries, (int64_t)sign * number);
}

static void note_made(int32_t number) {
    note(number, 1);
}

static void note_dropped(int32_t number) {
    note(number, -1);
}

const ecsuite_ledger *ledger_hand_over(reply *result) {
    static const ecsuite_ledger ledger = {note_made, note_dropped};
    for (size_t i = 0; i < entries.count; i++) reply_add_number(result, entries.items[i]);
    if (saw_a_dropped_value) reply_fault(result, "a value was dropped or copied after its drop");
    saw_a_dropped_value = false;
    array_free(&entries);
    return &ledger;
}
