/* libFuzzer target: a game file. A mistake has a line, and a small game that is accepted can be
 * turned into steps. */
#include <ctype.h>

#include "bench/game/compile.h"
#include "bench/game/game_file.h"

#define NAME "no-such-folder/input"

enum { SMALL_BYTES = 1000000, SHORT_FRAMES = 1000 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    line_reader lines;
    problem why;
    game read;
    if (!lines_open_memory(&lines, NAME, bytes, size, &why)) return 0;
    const bool good = game_read(&lines, &read, &why);
    lines_close(&lines);
    if (!good && !(starts_with(why.message, NAME ":") && isdigit(why.message[sizeof NAME])))
        abort();
    if (good && read.frames + read.age < SHORT_FRAMES &&
        game_measure(&read).program_bytes < SMALL_BYTES)
        program_free(game_compile(&read, 1));
    game_free(&read);
    return 0;
}
