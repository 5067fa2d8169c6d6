/* Reads a plug-in's claims, and holds them against its tables. */
#include "adapters/contract/catalogue.h"
#include "adapters/host/dispatch.h"
#include "adapters/host/tables.h"

#include <string.h>

static bool read_features(const char *names, claims *out, problem *why) {
    char *copy = xstrdup(names ? names : "");
    char *rest = NULL;
    bool known = true;
    for (char *name = strtok_r(copy, " ", &rest); name && known; name = strtok_r(NULL, " ", &rest))
        known = claims_add_feature(out, name, why);
    free(copy);
    return known;
}

static bool check_functions(const plugin_tables *tables, const claims *claimed, problem *why) {
    if (claims_choice_is(claimed, CHOICE_DEATHS, "end-of-frame") && !tables->core.end_frame)
        return problem_set(why, "it declares deaths=end-of-frame but has no function 'end_frame'");
    for (operation op = 0; op < OP_END; op++) {
        const operation_info *info = operation_describe(op);
        /* A missing required operation is a failure of the library, which `check` reports. */
        if (info->needs == REQUIRED || !claimed->features[info->needs] || tables_serve(tables, op))
            continue;
        return problem_set(why, "it claims the feature '%s' but has no function for '%s'",
                           feature_name(info->needs), info->name);
    }
    return true;
}

bool dispatch_claims(const ecsuite_adapter *adapter, claims *out, problem *why) {
    plugin_tables tables;
    tables_read(adapter, &tables);
    const ecsuite_adapter *core = &tables.core;
    if (!core->name)
        return problem_set(why, "its table has no name, or a wrong size (%u)", adapter->size);

    claims_init(out, core->name, core->version, core->build);
    out->checkable = core->world_new != NULL;
    if (!out->checkable) return true;
    if (!core->offers || !core->define || !core->world_free)
        return problem_set(why, "its table lacks 'offers', 'define' or 'world_free'");

    for (uint32_t number = 0; number < ECSUITE_TYPE_END; number++) {
        const ecsuite_type *type = catalogue_type(number);
        out->types[number] = type && core->offers(type);
    }
    for (const ecsuite_declaration *line = core->declarations; line && line->topic; line++)
        if (!claims_declare(out, line->topic, line->value, line->source, why)) return false;
    out->features[FEATURE_FREED_MEMORY] = true;
    return read_features(core->features, out, why) && check_functions(&tables, out, why);
}
