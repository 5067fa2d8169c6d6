/* The component types that cases use. Most libraries need their types at compile time, so the list
 * is fixed: a type keeps its number, and new ones are added at the end of the named ones. */
#ifndef ECSUITE_CATALOGUE_H
#define ECSUITE_CATALOGUE_H

#include <stdint.h>

/* Bits of ecsuite_type.traits. */
enum {
    ECSUITE_POOLED = 1 << 0,    /* stored by entity, outside tables: a pool or sparse set */
    ECSUITE_STABLE = 1 << 1,    /* in the library's pointer-stable storage */
    ECSUITE_RELATION = 1 << 2,  /* used only as the first half of a pair */
    ECSUITE_CASCADING = 1 << 3, /* holders die with the target */
    ECSUITE_EXCLUSIVE = 1 << 4, /* a new target replaces the old one */
    ECSUITE_LINK = 1 << 5,      /* the value is an ecsuite_entity, declared so to the library */
    ECSUITE_SINGLE_VERSION = 1 << 6,
    ECSUITE_TRANSIENT = 1 << 7,
    ECSUITE_COLLECTION = 1 << 8, /* beside its value, a list of 32-bit integers */
    ECSUITE_OWNING = 1 << 9      /* the value owns a resource: see ownership.h */
};

/* X(constant, name, size, alignment, traits). A value of 4 or 8 bytes is a signed integer, and any
 * other is plain bytes. A type with neither in-place trait is Versioned. A pooled relation is used
 * only under the feature `pooled-pairs`, and an owning type only under `owned-values`. */
#define ECSUITE_NAMED_TYPES(X)                                                                     \
    X(A, "A", 4, 4, 0)                                                                             \
    X(B, "B", 4, 4, 0)                                                                             \
    X(C, "C", 4, 4, 0)                                                                             \
    X(D, "D", 4, 4, 0)                                                                             \
    X(E, "E", 4, 4, 0)                                                                             \
    X(F, "F", 4, 4, 0)                                                                             \
    X(G, "G", 4, 4, 0)                                                                             \
    X(H, "H", 4, 4, 0)                                                                             \
    X(T, "T", 0, 1, 0)                                                                             \
    X(U, "U", 0, 1, 0)                                                                             \
    X(V, "V", 0, 1, 0)                                                                             \
    X(BYTE, "Byte", 1, 1, 0)                                                                       \
    X(ODD, "Odd", 3, 1, 0)                                                                         \
    X(LONG, "Long", 8, 8, 0)                                                                       \
    X(VEC, "Vec", 12, 4, 0)                                                                        \
    X(BIG, "Big", 512, 8, 0)                                                                       \
    X(ALIGN16, "Align16", 16, 16, 0)                                                               \
    X(ALIGN64, "Align64", 64, 64, 0)                                                               \
    X(ALIGN64B, "Align64b", 64, 64, 0)                                                             \
    X(ALIGN64C, "Align64c", 64, 64, 0)                                                             \
    X(ALIGN32_TAG, "Align32Tag", 0, 32, 0)                                                         \
    X(P, "P", 4, 4, ECSUITE_POOLED)                                                                \
    X(Q, "Q", 4, 4, ECSUITE_POOLED)                                                                \
    X(POOL_VEC, "PoolVec", 12, 4, ECSUITE_POOLED)                                                  \
    X(POOL_TAG, "PoolTag", 0, 1, ECSUITE_POOLED)                                                   \
    X(S, "S", 4, 4, ECSUITE_POOLED | ECSUITE_STABLE)                                               \
    X(LIKES, "Likes", 0, 1, ECSUITE_RELATION)                                                      \
    X(EATS, "Eats", 0, 1, ECSUITE_RELATION)                                                        \
    X(PART_OF, "PartOf", 0, 1, ECSUITE_RELATION | ECSUITE_CASCADING)                               \
    X(CHILD_OF, "ChildOf", 0, 1, ECSUITE_RELATION | ECSUITE_CASCADING | ECSUITE_EXCLUSIVE)         \
    X(OWES, "Owes", 4, 4, ECSUITE_RELATION)                                                        \
    X(DOCKED_AT, "DockedAt", 0, 1, ECSUITE_RELATION | ECSUITE_EXCLUSIVE)                           \
    X(LINK, "Link", 8, 8, ECSUITE_LINK)                                                            \
    X(SINGLE, "Single", 4, 4, ECSUITE_SINGLE_VERSION)                                              \
    X(TRANSIENT, "Transient", 4, 4, ECSUITE_TRANSIENT)                                             \
    X(LIST, "List", 4, 4, ECSUITE_COLLECTION)                                                      \
    X(SINGLE_LIST, "SingleList", 4, 4, ECSUITE_COLLECTION | ECSUITE_SINGLE_VERSION)                \
    X(TRANSIENT_LIST, "TransientList", 4, 4, ECSUITE_COLLECTION | ECSUITE_TRANSIENT)               \
    X(POOL_LIKES, "PoolLikes", 0, 1, ECSUITE_POOLED | ECSUITE_RELATION)                            \
    X(POOL_OWES, "PoolOwes", 4, 4, ECSUITE_POOLED | ECSUITE_RELATION)                              \
    X(POOL_CHILD_OF, "PoolChildOf", 0, 1,                                                          \
      ECSUITE_POOLED | ECSUITE_RELATION | ECSUITE_CASCADING | ECSUITE_EXCLUSIVE)                   \
    X(POOL_TAG_B, "PoolTagB", 0, 1, ECSUITE_POOLED)                                                \
    X(OWN, "Own", 4, 4, ECSUITE_OWNING)                                                            \
    X(OWN_B, "OwnB", 4, 4, ECSUITE_OWNING)                                                         \
    X(POOL_OWN, "PoolOwn", 4, 4, ECSUITE_OWNING | ECSUITE_POOLED)                                  \
    X(SINGLE_OWN, "SingleOwn", 4, 4, ECSUITE_OWNING | ECSUITE_SINGLE_VERSION)                      \
    X(KEEPS, "Keeps", 4, 4, ECSUITE_OWNING | ECSUITE_RELATION)                                     \
    X(POOL_KEEPS, "PoolKeeps", 4, 4, ECSUITE_OWNING | ECSUITE_POOLED | ECSUITE_RELATION)

enum {
#define ECSUITE_TYPE_CONSTANT(constant, name, size, alignment, traits) ECSUITE_TYPE_##constant,
    ECSUITE_NAMED_TYPES(ECSUITE_TYPE_CONSTANT) ECSUITE_NAMED_TYPE_COUNT,
#undef ECSUITE_TYPE_CONSTANT

    /* C0 to C299 are 32-bit integers like A, for wide worlds. */
    ECSUITE_TYPE_C0 = 128,
    ECSUITE_WIDE_TYPE_COUNT = 300,

    /* Every type's number is below this, and every type fits the next two, in later suites too. */
    ECSUITE_TYPE_END = ECSUITE_TYPE_C0 + ECSUITE_WIDE_TYPE_COUNT,

    ECSUITE_LARGEST_SIZE = 512,
    ECSUITE_LARGEST_ALIGNMENT = 64
};

/* A catalogue entry. The suite's entries stay valid while the adapter is loaded. */
typedef struct ecsuite_type {
    const char *name;
    uint32_t number;
    uint32_t size;
    uint32_t alignment;
    uint32_t traits;
} ecsuite_type;

#endif
