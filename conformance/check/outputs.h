/* The files that `check` can write. Each is written whole, or the command exits. */
#ifndef CONFORMANCE_OUTPUTS_H
#define CONFORMANCE_OUTPUTS_H

#include "conformance/check/run.h"

void write_json(const check_run *run, const char *path);
void write_junit(const check_run *run, const char *path);

/* For the run's one subject. Listed cases that did not run, or still fail, keep their lines. */
void write_known(const check_run *run, const char *path);

#endif
