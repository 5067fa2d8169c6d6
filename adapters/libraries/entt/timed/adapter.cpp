/* The entry of a build that is only timed. */
#include "extensions.hpp"
#include "identity.hpp"

const ecsuite_adapter *ecsuite_adapter_entry() {
    static ecsuite_adapter adapter = identity();
    adapter.extension = [](const char *id) -> const void * {
        if (strcmp(id, ECSUITE_GAME) == 0) return &game_extension;
        return strcmp(id, ECSUITE_TIMED) == 0 ? &timed_extension : nullptr;
    };
    return &adapter;
}
