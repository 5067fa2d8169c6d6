/* Prints the faults for scripts/faults: name, profile, origin and summary, between tabs. */
#include "common/status.h"
#include "conformance/faulty/faults.h"

#include <stdio.h>

int main(void) {
#define PRINT_FAULT(constant, name, profile, origin, summary)                                      \
    puts(name "\t" profile "\t" origin "\t" summary);
    FAULTS(PRINT_FAULT)
    return finish_output(STATUS_OK);
}
