/* The table of isolation anomalies that each library allows, under each conflict policy. */
#ifndef CONFORMANCE_ANOMALIES_H
#define CONFORMANCE_ANOMALIES_H

#include "conformance/check/run.h"

/* Prints nothing if no case about an anomaly passed or failed. */
void print_anomalies(const check_run *run);

#endif
