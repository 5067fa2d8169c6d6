#include "adapters/host/bundled.h"

#include <string.h>

#include "common/files.h"
#include "common/paths.h"

#define ADAPTER_FOLDER "lib/ecsuite/adapters"

const bundled_adapter bundled_adapters[] = {
#include "bundled_libraries.def"
    {0},
};

const bundled_adapter *bundled_find(const char *name) {
    size_t length = strcspn(name, "+");
    for (const bundled_adapter *adapter = bundled_adapters; adapter->name; adapter++)
        if (strlen(adapter->name) == length && strncmp(adapter->name, name, length) == 0)
            return adapter;
    return NULL;
}

char *bundled_file(const char *name) {
    static const char *const endings[] = {"so", "pipe"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        char *path = suite_path(ADAPTER_FOLDER "/%s.%s", name, endings[i]);
        if (file_exists(path)) return path;
        free(path);
    }
    return NULL;
}

void bundled_variants(const char *name, string_array *variants) {
    char *folder = suite_path(ADAPTER_FOLDER), *prefix = xformat("%s+", name);
    string_array files = {0};
    problem ignored;
    folder_list(folder, &files, &ignored);
    for (size_t i = 0; i < files.count; i++) {
        const char *file = files.items[i];
        if (starts_with(file, prefix) && ends_with(file, ".so") && !ends_with(file, "+debug.so"))
            array_push(variants, xstrndup(file, strlen(file) - strlen(".so")));
    }
    string_array_free(&files);
    free(prefix);
    free(folder);
}
