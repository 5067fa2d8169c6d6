/* libFuzzer target: a known-failures file. Each line that is accepted must be found by its name. */
#include "conformance/cli/known.h"
#include "conformance/fuzz/traits.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    line_reader source;
    problem why;
    known_list list;
    if (!lines_open_memory(&source, "input", bytes, size, &why)) return 0;
    bool read = known_read(&source, &list, &why);
    for (size_t i = 0; read && i < list.entries.count; i++) {
        const known_failure *entry = &list.entries.items[i];
        if (known_find(&list, entry->name) != entry) abort();
        if (known_is_finding(entry)) traits_from_name(entry->name);
    }
    known_free(&list);
    lines_close(&source);
    return 0;
}
