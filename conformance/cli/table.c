#include "conformance/cli/table.h"

enum { GAP = 2 };

void table_row(table *self) {
    array_push(&self->entries, (table_entry){NULL, STYLE_PLAIN});
}

void table_cell(table *self, style look, const char *format, ...) {
    text_buffer text = {0};
    va_list values;
    va_start(values, format);
    text_vformat(&text, format, values);
    va_end(values);
    array_push(&self->entries, (table_entry){harmless(text_string(&text)), look});
    text_free(&text);
}

/* A new array, by column. */
static size_t *measure(const table *self) {
    size_t *widths = xcalloc(self->entries.count + 1, sizeof *widths), column = 0;
    for (size_t i = 0; i < self->entries.count; i++) {
        const char *text = self->entries.items[i].text;
        if (text && display_width(text) > widths[column]) widths[column] = display_width(text);
        column = text ? column + 1 : 0;
    }
    return widths;
}

void table_print(table *self) {
    size_t *widths = measure(self), column = 0, owed = 0;
    for (size_t i = 0; i < self->entries.count; i++) {
        table_entry *entry = &self->entries.items[i];
        if (!entry->text) {
            if (i > 0) printf("\n");
            column = owed = 0;
            continue;
        }
        size_t spare = widths[column] - display_width(entry->text);
        bool to_the_right = self->first_number_column && column >= self->first_number_column;
        printf("%*s%s%s%s", (int)(owed + (to_the_right ? spare : 0)), "", style_code(entry->look),
               entry->text, style_code(STYLE_PLAIN));
        owed = GAP + (to_the_right ? 0 : spare);
        column++;
        free(entry->text);
    }
    if (self->entries.count) printf("\n");
    free(widths);
    array_free(&self->entries);
}
