/* A plug-in that goes wrong while it loads, in the way that $BAD_PLUGIN names. */
#include <ecsuite/adapter.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_asked_for(const char *way) {
    const char *asked = getenv("BAD_PLUGIN");
    return asked && strcmp(asked, way) == 0;
}

__attribute__((constructor)) static void load(void) {
    if (is_asked_for("crash")) {
        fputs("no licence \033[31mfound\n", stderr);
        abort();
    }
}

const ecsuite_adapter *ecsuite_adapter_entry(void) {
    static ecsuite_adapter adapter = {ECSUITE_ABI_VERSION, sizeof adapter, .name = "bad"};
    while (is_asked_for("hang")) pause();
    if (is_asked_for("version")) adapter.abi_version = 99;
    return is_asked_for("null") ? NULL : &adapter;
}
