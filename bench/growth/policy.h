/* Growth policies and components, as they are written on the command line. */
#ifndef ECSUITE_GROWTH_POLICY_H
#define ECSUITE_GROWTH_POLICY_H

#include "adapters/contract/growth_lab.h"
#include "common/memory.h"

typedef struct policy {
    lab_policy settings; /* a bare `reserve` has initial 0 until its trace is known */
    const char *preset;  /* or null */
} policy;

typedef ARRAY(policy) policy_array;

/* NAME[:PARAMETER][@INITIAL_CAPACITY], or a preset. */
bool policy_parse(const char *text, policy *parsed, problem *why);

typedef struct policy_text {
    char text[64];
} policy_text;

/* In the form that policy_parse() reads, with every part spelled out. */
policy_text policy_name(const lab_policy *settings);
bool policies_equal(const policy *a, const policy *b);

enum { LEAST_DOUBLING = 256 };

/* What a policy that grows makes of a capacity, to hold that many. */
uint64_t policy_capacity_for(const lab_policy *settings, uint64_t capacity, uint64_t needed);

/* The presets, one of each other kind, and the baseline. */
void policies_add_standard(policy_array *policies);
/* Settings worth trying for a game that peaks at this many slots. */
void policies_add_candidates(policy_array *policies, uint64_t peak_slots);

/* SIZE[:pool][:SHARE]. */
bool component_parse(const char *text, lab_component *parsed, problem *why);

#endif
