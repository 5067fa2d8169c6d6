#include "common/terminal.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

#include "common/clock.h"

static bool progress_visible;

static bool is_capable_terminal(int descriptor) {
    const char *kind = getenv("TERM");
    return isatty(descriptor) && !(kind && strcmp(kind, "dumb") == 0);
}

const char *style_code(style wanted) {
    static const char *const codes[] = {
        [STYLE_PLAIN] = "\033[0m", [STYLE_BOLD] = "\033[1m",   [STYLE_DIM] = "\033[2m",
        [STYLE_RED] = "\033[31m",  [STYLE_GREEN] = "\033[32m", [STYLE_YELLOW] = "\033[33m",
    };
    const char *no_color = getenv("NO_COLOR");
    return (no_color && *no_color) || !is_capable_terminal(STDOUT_FILENO) ? "" : codes[wanted];
}

void progress_show(const char *format, ...) {
    static double last_drawn;
    double now = clock_seconds();
    if (now - last_drawn < 0.1) return;
    last_drawn = now;
    if (!is_capable_terminal(STDERR_FILENO)) return;

    char line[512];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);

    /* A line that wraps cannot be redrawn. */
    struct winsize window;
    bool sized = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col;
    char *shown = harmless(line);
    size_t length = strnlen(shown, sized ? window.ws_col - 1U : 79);
    while ((shown[length] & 0xc0) == 0x80) length--;
    fprintf(stderr, "\r%.*s\033[K", (int)length, shown);
    free(shown);
    progress_visible = true;
}

void progress_clear(void) {
    if (progress_visible && isatty(STDERR_FILENO)) fputs("\r\033[K", stderr);
    progress_visible = false;
}

static bool is_control(uint32_t character) {
    bool reorders_text = (character >= 0x2028 && character <= 0x202e) ||
                         (character >= 0x2066 && character <= 0x2069);
    return character < 0x20 || (character >= 0x7f && character < 0xa0) || reorders_text;
}

void text_append_harmless(text_buffer *buffer, const char *bytes, size_t length) {
    for (size_t at = 0; at < length;) {
        size_t plain = at;
        while (plain < length && bytes[plain] >= ' ' && bytes[plain] <= '~') plain++;
        text_append_bytes(buffer, bytes + at, plain - at);
        if (plain == length) break;
        at = plain;

        uint32_t character;
        size_t used = utf8_decode(bytes + at, length - at, &character);
        if (used && character == '\t') {
            text_append(buffer, " ");
        } else if (used && !is_control(character)) {
            text_append_bytes(buffer, bytes + at, used);
        } else {
            text_format(buffer, "\\x%02x", (unsigned char)bytes[at]);
            used = 1;
        }
        at += used;
    }
}

char *harmless(const char *text) {
    text_buffer buffer = {0};
    text_append_harmless(&buffer, text, strlen(text));
    return text_take(&buffer);
}

void print_harmless(FILE *stream, const char *text) {
    char *shown = harmless(text);
    fputs(shown, stream);
    free(shown);
}

void print_indented(FILE *stream, const char *indent, const char *text) {
    text_buffer shown = {0};
    while (*text) {
        size_t length = strcspn(text, "\n");
        text_append(&shown, indent);
        text_append_harmless(&shown, text, length - (length && text[length - 1] == '\r'));
        text_append(&shown, "\n");
        text += length + (text[length] == '\n');
    }
    fputs(text_string(&shown), stream);
    text_free(&shown);
}

size_t display_width(const char *text) {
    /* wcwidth() knows only ASCII in the "C" locale, which the suite keeps for its numbers. */
    static locale_t utf8;
    if (!utf8) utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t before = uselocale(utf8);
    size_t width = 0;
    for (size_t at = 0, length = strlen(text); at < length;) {
        uint32_t character;
        size_t used = utf8_decode(text + at, length - at, &character);
        int columns = used ? wcwidth((wchar_t)character) : 1;
        width += columns < 0 ? 1 : (size_t)columns;
        at += used ? used : 1;
    }
    uselocale(before);
    return width;
}

char *shell_quoted(const char *text) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+=.,:/@%";
    text_buffer word = {0};
    bool needs_quotes = !*text || text[strspn(text, plain)];
    if (needs_quotes) text_append(&word, "'");
    for (; *text; text++) {
        if (*text == '\'') {
            text_append(&word, "'\\''");
        } else {
            text_append_bytes(&word, text, 1);
        }
    }
    if (needs_quotes) text_append(&word, "'");
    return text_take(&word);
}
