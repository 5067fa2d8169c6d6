/* Every limit on input. Each is far above real use; past one, a command refuses at once.
 * docs/install.md states them for users. */
#ifndef ECSUITE_COMMON_LIMITS_H
#define ECSUITE_COMMON_LIMITS_H

#include <stdint.h>

#define KIB UINT64_C(1024)
#define MIB (1024 * KIB)
#define GIB (1024 * MIB)

/* Text files: cases, known failures, traces. */
#define LIMIT_FILE_BYTES (256 * MIB)
#define LIMIT_LINE_BYTES (1 * MIB)

/* Cases. */
#define LIMIT_REPETITIONS UINT64_C(4000000) /* steps and list members of a case, once unrolled */
#define LIMIT_OPEN_TRANSACTIONS 1024
#define LIMIT_NESTED_REPEATS 16
#define LIMIT_NESTED_BRACKETS 32
#define LIMIT_CASE_LABEL_BYTES 64

/* Worlds that bench and growth build. */
#define LIMIT_ENTITIES UINT64_C(50000000)
#define LIMIT_COMPONENT_BYTES (64 * KIB)

/* Traces. */
#define LIMIT_FRAMES UINT64_C(1000000)
#define LIMIT_TRACE_CELLS 32000000

/* Games. ecsuite/game.h has the limits that adapters rely on. */
#define LIMIT_GAME_FILE_BYTES (1 * MIB)
#define LIMIT_GAME_FRAMES 100000
#define LIMIT_GAME_TYPES 4096
#define LIMIT_GAME_SYSTEMS 4096 /* with one for each type of a group */
#define LIMIT_GAME_KINDS 256
#define LIMIT_GAME_HAS 64 /* components of one kind */
#define LIMIT_GAME_ENTITY_FRAMES 1e10
#define LIMIT_GAME_ENTITY_TYPES 1e10
#define LIMIT_GAME_PROGRAM_BYTES (2 * GIB)

/* Options. */
#define LIMIT_ROUNDS 10000
#define LIMIT_SHARDS 10000
#define LIMIT_JOBS 256
#define LIMIT_SECONDS (30 * 24 * 3600)
#define LIMIT_LABEL_BYTES 200 /* of an adapter; also the name of a case */

/* Adapters. */
#define LIMIT_LOAD_SECONDS 20
#define LIMIT_LOAD_BYTES (2 * GIB)
#define LIMIT_PIPE_LINE_BYTES (64 * MIB)
/* What is kept of an isolated process's output: its start and its end. */
#define LIMIT_CAPTURE_BYTES (8 * KIB)
#define LIMIT_RESULT_BYTES (256 * MIB)

#endif
