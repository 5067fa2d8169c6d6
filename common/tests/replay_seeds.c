/* Stands in for libFuzzer's main: runs a fuzz target once on each file named. */
#include "common/files.h"
#include "common/limits.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int main(int count, char **paths) {
    if (count < 2) fatal_input("name the files to replay");
    for (int i = 1; i < count; i++) {
        text_buffer input = {0};
        problem why;
        if (!file_read(paths[i], LIMIT_FILE_BYTES, &input, &why)) fatal_input("%s", why.message);
        LLVMFuzzerTestOneInput((const uint8_t *)text_string(&input), input.length);
        text_free(&input);
    }
    return 0;
}
