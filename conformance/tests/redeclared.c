/* Another plug-in, $REDECLARED, with the one declaration $DECLARES (TOPIC=VALUE) in place of its
 * own, or with none. It has one conflict policy, so that it can be made to declare either. */
#include <dlfcn.h>
#include <ecsuite/adapter.h>
#include <stdlib.h>
#include <string.h>

static const char *without_conflict_policies(const char *features) {
    static const char unwanted[] = "conflict-policies";
    static char kept[2048];
    strncpy(kept, features, sizeof kept - 1);
    char *found = strstr(kept, unwanted);
    if (found) memmove(found, found + sizeof unwanted, strlen(found + sizeof unwanted) + 1);
    return kept;
}

static const ecsuite_declaration *declarations_from(const char *wanted) {
    static ecsuite_declaration declarations[2];
    static char topic[64];
    strncpy(topic, wanted ? wanted : "", sizeof topic - 1);
    char *value = strchr(topic, '=');
    if (value) {
        *value = '\0';
        declarations[0] = (ecsuite_declaration){topic, value + 1, "redeclared.c"};
    }
    return declarations;
}

const ecsuite_adapter *ecsuite_adapter_entry(void) {
    void *plugin = dlopen(getenv("REDECLARED"), RTLD_NOW);
    if (!plugin) abort();
    const ecsuite_adapter *(*entry)(void);
    *(void **)&entry = dlsym(plugin, "ecsuite_adapter_entry");

    static ecsuite_adapter adapter;
    adapter = *entry();
    adapter.features = without_conflict_policies(adapter.features);
    adapter.declarations = declarations_from(getenv("DECLARES"));
    return &adapter;
}
