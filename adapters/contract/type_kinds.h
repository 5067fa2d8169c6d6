/* Types are claimed by offering them. One of each kind stands for the rest. */
#ifndef ECSUITE_CONTRACT_TYPE_KINDS_H
#define ECSUITE_CONTRACT_TYPE_KINDS_H

#include <stdint.h>

typedef struct type_kind {
    const char *name;
    uint32_t type;
} type_kind;

/* The last has no name. */
extern const type_kind type_kinds[];

#endif
