/* Systems rent, record and return on threads of their own, and the flush must not show how they
 * met. */
#include <inttypes.h>
#include <string.h>

#include "common/numbers.h"
#include "conformance/threads/thread_group.h"
#include "conformance/threads/threaded.h"

enum { SYSTEMS = 8, SPAWNS_EACH = 6, RUNS = 200, ENTITIES = SYSTEMS * SPAWNS_EACH };

typedef struct frame {
    ecsuite_entity contested, victims[SYSTEMS];
} frame;

/* Some ids are negative, and they fall as the threads' numbers rise. */
static int32_t system_of(size_t index) {
    return 20 - 7 * (int32_t)index;
}

static int64_t record(member *self, call command) {
    dawdle(self);
    return must(self, (call){.op = OP_RECORD,
                             .world = self->thread_group->world,
                             .number = system_of(self->index),
                             .inner = &command});
}

static int64_t ask_pool(member *self, operation op) {
    dawdle(self);
    return must(
        self,
        (call){.op = op, .world = self->thread_group->world, .number = system_of(self->index)});
}

static void run_system(member *self) {
    const frame *world = self->shared;
    ask_pool(self, OP_RENT);
    record(self, (call){.op = OP_DESTROY, .entity = world->contested});
    ask_pool(self, OP_RETURN);
    if (ask_pool(self, OP_BUFFER_ID) != -1)
        thread_group_fail(self->thread_group, "a returned buffer has an id");

    ask_pool(self, OP_RENT);
    record(self, (call){.op = OP_DESTROY, .entity = world->victims[self->index]});
    for (size_t i = 0; i < SPAWNS_EACH; i++) {
        call_value value = {.id.type = ECSUITE_TYPE_A, .number = -1};
        call command = {.op = OP_SPAWN, .values = &value, .value_count = 1};
        command.entity = (ecsuite_entity)record(self, command);
        command.op = OP_SET;
        command.entity_is_pending = true;
        value.number = (int64_t)(self->index * SPAWNS_EACH + i);
        record(self, command);
    }
    call_value mark = {.id.type = ECSUITE_TYPE_B, .number = system_of(self->index)};
    record(self,
           (call){.op = OP_SET, .entity = world->contested, .values = &mark, .value_count = 1});
    int64_t rented = ask_pool(self, OP_RENTED), queued = ask_pool(self, OP_QUEUED);
    if (rented < 1 || rented > SYSTEMS || queued < 2 * SPAWNS_EACH + 2)
        thread_group_fail(self->thread_group, "the pool counted %s and %s",
                          format_amount((uint64_t)rented, "buffer").text,
                          format_amount((uint64_t)queued, "command").text);
}

/* Gives each spawned entity's handle, by its value. */
static void flush_and_read(member *self, const frame *world, ecsuite_entity handles[ENTITIES]) {
    must(self, (call){.op = OP_FLUSH_ALL, .world = self->thread_group->world});
    int64_t last = get_value(self, self->thread_group->world, world->contested, ECSUITE_TYPE_B);
    if (last != system_of(0))
        thread_group_fail(self->thread_group, "system %" PRId64 " ran last, not system %d", last,
                          system_of(0));

    query_holders(self, self->thread_group->world, ECSUITE_TYPE_A);
    const reply *rows = &self->answer;
    if (rows->entities.count != ENTITIES)
        thread_group_fail(self->thread_group, "%d spawns gave %s", ENTITIES,
                          format_amount(rows->entities.count, "entity").text);
    for (size_t i = 0; i < rows->entities.count; i++) {
        int64_t value = rows->numbers.items[i];
        if (value >= 0 && value < ENTITIES && !handles[value])
            handles[value] = rows->entities.items[i];
        else
            thread_group_fail(self->thread_group, "a spawned entity has the wrong value %" PRId64,
                              value);
    }
}

static bool run(backend *target, const claims *library, problem *why) {
    thread_group systems = {.target = target, .why = why};
    member owner = {.thread_group = &systems};
    ecsuite_entity first_handles[ENTITIES] = {0};
    for (uint64_t turn = 0; turn < RUNS && thread_group_is_well(&systems); turn++) {
        thread_group_make_world(&owner, library);
        frame world = {.contested = spawn_with(&owner, systems.world, ECSUITE_TYPE_B, 0)};
        for (size_t i = 0; i < SYSTEMS; i++)
            world.victims[i] = spawn_with(&owner, systems.world, ECSUITE_TYPE_A, -1);
        thread_group_run(&systems, SYSTEMS, turn, run_system, &world);

        ecsuite_entity handles[ENTITIES] = {0};
        flush_and_read(&owner, &world, handles);
        if (turn == 0) memcpy(first_handles, handles, sizeof handles);
        if (memcmp(first_handles, handles, sizeof handles) != 0)
            thread_group_fail(&systems, "run %" PRIu64 " gave other handles than the first",
                              turn + 1);
        thread_group_free_world(&owner);
    }
    return thread_group_is_well(&systems);
}

const threaded_case parallel_recording = {
    .name = "threads-record-the-same-world",
    .summary = "8 threads rent, record and return under random delays, 200 times over",
    .file = "conformance/threads/recording.c",
    .profile = PROFILE_COMMANDS,
    .clauses = {"CMD-13"},
    .premises.needs = {[FEATURE_COMMANDS] = true, [FEATURE_COMMAND_POOL] = true},
    .premises.choices = {[CHOICE_DEATHS] = "at-once"},
    .run = run,
};
