/* What differs between compilers, and between C and C++. Nothing in recs/detail/ is API. */
#ifndef RECS_DETAIL_COMPILER_H
#define RECS_DETAIL_COMPILER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_MSC_VER) && defined(_WIN64)
#include <intrin.h>
#endif

#ifdef __cplusplus
#define RECS_EXTERN extern "C"
#define RECS_ALIGNOF(type) alignof(type)
#else
#define RECS_EXTERN extern
#define RECS_ALIGNOF(type) _Alignof(type)
#endif

/* A DLL exports only functions, so its users need no dllimport. */
#if defined(RECS_BUILDING_SHARED) && defined(_WIN32)
#define RECS_API RECS_EXTERN __declspec(dllexport)
#elif defined(RECS_BUILDING_SHARED) && defined(__GNUC__)
#define RECS_API RECS_EXTERN __attribute__((visibility("default")))
#else
#define RECS_API RECS_EXTERN
#endif

/* Not forced in an unoptimised build, where it would only bloat the code and confuse coverage. */
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define RECS_INLINE static inline __attribute__((always_inline, unused))
#elif defined(__GNUC__)
#define RECS_INLINE static inline __attribute__((unused))
#elif defined(_MSC_VER)
#define RECS_INLINE static __forceinline
#else
#define RECS_INLINE static inline
#endif

#ifdef __GNUC__
#define RECS_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define RECS_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define RECS_ASSUME(condition) ((condition) ? (void)0 : __builtin_unreachable())
#define RECS_PURE __attribute__((pure))
#define RECS_PREFETCH(address) __builtin_prefetch(address)
#define RECS_IS_CONSTANT(value) __builtin_constant_p(value)
#define RECS_UNROLL _Pragma("GCC unroll 8")
#else
#define RECS_LIKELY(condition) (condition)
#define RECS_UNLIKELY(condition) (condition)
#define RECS_ASSUME(condition) ((void)0)
#define RECS_PURE
#define RECS_PREFETCH(address) ((void)(address))
#define RECS_IS_CONSTANT(value) 1
#define RECS_UNROLL
#endif

/* `bits` must not be zero. */
RECS_INLINE unsigned recs_lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return (unsigned)__builtin_ctzll(bits);
#elif defined(_MSC_VER) && defined(_WIN64)
    unsigned long position;
    _BitScanForward64(&position, bits);
    return position;
#else
    unsigned position = 0;
    while ((bits >> position & 1) == 0) position++;
    return position;
#endif
}

#endif
