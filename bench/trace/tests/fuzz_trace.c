/* libFuzzer target: a trace file. What is accepted keeps to the limits, and reads the same when it
 * is saved as plain counts. */
#include "bench/trace/trace.h"
#include "common/limits.h"
#include "common/text.h"

static bool read_text(const void *bytes, size_t size, const char *column, trace *read) {
    line_reader lines;
    problem why;
    if (!lines_open_memory(&lines, "input", bytes, size, &why)) return false;
    const bool good = trace_read(&lines, column, read, &why);
    if (!good && !starts_with(why.message, "input:")) abort();
    lines_close(&lines);
    return good;
}

static void read_again_plainly(const trace *first) {
    text_buffer plain = {0};
    /* Empty frames around them keep a count from being taken for a sum. */
    enum { PADDING = 5 };
    for (int i = 0; i < PADDING; i++) text_append(&plain, "0\n");
    for (size_t i = 0; i < first->frames.count; i++) {
        if (first->frames.items[i].live > LIMIT_ENTITIES) abort();
        text_format(&plain, "%u\n", (unsigned)first->frames.items[i].live);
    }
    for (int i = 0; i < PADDING; i++) text_append(&plain, "0\n");
    trace second = {0};
    if (!read_text(text_string(&plain), plain.length, NULL, &second)) abort();
    if (second.frames.count != first->frames.count + 2 * PADDING) abort();
    for (size_t i = 0; i < first->frames.count; i++)
        if (second.frames.items[PADDING + i].live != first->frames.items[i].live) abort();
    trace_free(&second);
    text_free(&plain);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char *const columns[] = {NULL, "2", "live"};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        trace read = {0};
        if (read_text(bytes, size, columns[i], &read)) read_again_plainly(&read);
        trace_free(&read);
    }
    return 0;
}
