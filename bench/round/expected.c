#include "bench/round/expected.h"

#include "bench/pages.h"
#include "bench/round/inputs.h"

static ecsuite_vec3 moved(ecsuite_vec3 from, ecsuite_vec3 step, uint32_t times) {
    const float n = (float)times;
    return (ecsuite_vec3){from.x + step.x * n, from.y + step.y * n, from.z + step.z * n};
}

static bool has_tag_0(const ecsuite_job *job, uint32_t i) {
    return job->archetypes > 1 && i % job->archetypes % 2 == 1;
}

static uint64_t tally_of_entity(const ecsuite_job *job, tally_rule rule, uint32_t i) {
    switch (rule) {
    case TALLY_VISITS:
    case TALLY_VISITS_IN_REGION_2: return 1;
    case TALLY_ALL_BUT_ROOT: return i > 0;
    case TALLY_VALUES: return job->component_size ? i : ecsuite_bits(job->positions[i].x);
    case TALLY_BOTH_COMPONENTS:
        return (uint64_t)ecsuite_bits(job->positions[i].x) + ecsuite_bits(job->velocities[i].x);
    case TALLY_WRITES: return i < job->writes;
    case TALLY_CHILDREN: return i == 0 ? 0 : ecsuite_bits(job->velocities[i].x);
    case TALLY_FIRST_VALUE: return ecsuite_bits(job->positions[0].x);
    case TALLY_ODD_ENTITIES: return i % 2;
    case TALLY_PAIR_HITS: return job->order[i] % ECSUITE_TIMED_TARGETS == i % ECSUITE_TIMED_TARGETS;
    default: return 0;
    }
}

static uint32_t depth_of(uint32_t node) {
    return node == 0 ? 0 : 1 + depth_of((node - 1) / ECSUITE_TIMED_BRANCHES);
}

static void count_entity(census *world, const ecsuite_job *job, state_rule rule, uint32_t passes,
                         uint32_t k) {
    const bool in_order = rule == STATE_POLLED || rule == STATE_WALKED || rule == STATE_SURVIVORS;
    const uint32_t i = in_order ? job->order[k] : k;
    ecsuite_vec3 position = job->positions[i];
    const ecsuite_vec3 velocity = job->velocities[i];
    uint64_t mark = job->component_size ? i : 0;
    switch (rule) {
    case STATE_EMPTY: return;
    case STATE_ALL_HEALTH: mark = i + 1; break;
    case STATE_POLLED: mark = k < job->writes ? passes : 0; break;
    case STATE_WALKED: mark = passes + depth_of(k); break;
    case STATE_OWNING: mark = (uint64_t)i << 32; break;
    case STATE_OWNING_ALL_HEALTH: mark = (uint64_t)i << 32 | (i + 1); break;
    case STATE_ODD_HEALTH: mark = i % 2 ? i + 1 : 0; break;
    case STATE_MOVED:
        position = moved(position, velocity, passes);
        mark = has_tag_0(job, i);
        break;
    case STATE_NUDGED: position = moved(position, (ecsuite_vec3){1, 1, 1}, passes); break;
    case STATE_PAIRED:
    case STATE_PAIRED_AND_MOVED:
        if (rule == STATE_PAIRED_AND_MOVED) position = moved(position, velocity, passes);
        mark = 1 + i % ECSUITE_TIMED_TARGETS;
        break;
    case STATE_RETARGETED:
    case STATE_RETARGETED_AND_MOVED:
        position = moved(position, velocity, rule == STATE_RETARGETED ? passes - 1 : passes);
        mark = (uint64_t)(ecsuite_target(job, i, passes) + 1) << 32 |
               (ecsuite_target(job, i, 3 * passes) + 1);
        break;
    case STATE_SURVIVORS:
        if (k >= ECSUITE_TIMED_SURVIVORS) return;
        mark = ECSUITE_TIMED_STAGES;
        break;
    case STATE_FIRST_WRITTEN: position.x += i == 0 ? (float)passes : 0; break;
    case STATE_WRITE_PENDING:
    case STATE_WRITTEN: {
        const uint32_t commits = rule == STATE_WRITTEN ? passes : passes - 1;
        if (job->component_size)
            mark += commits;
        else
            position.x += (float)commits;
        break;
    }
    default: break;
    }
    census_add(world, &position, &velocity, mark);
}

typedef struct frame_entity {
    uint32_t age; /* frames since it was spawned */
    uint32_t health;
} frame_entity;

static ecsuite_vec3 frame_position(const ecsuite_job *job, uint32_t i, frame_entity entity) {
    return moved(job->positions[i], job->velocities[i], entity.age);
}

static uint32_t frame_word(const ecsuite_job *job, uint32_t i, frame_entity entity) {
    return has_tag_0(job, i) ? i : i + entity.age;
}

static uint64_t play_frame(const ecsuite_job *job, frame_entity *world,
                           const ecsuite_frame *lists) {
    uint64_t tally = 0;
    for (uint32_t i = 0; i < job->entities; i++) {
        const bool has_health = world[i].health != 0;
        world[i].age++;
        world[i].health += has_health;
        tally += 1 + !has_tag_0(job, i) + has_health;
    }
    for (uint64_t k = 0; k < lists->lookups.count; k++) {
        const uint32_t i = lists->lookups.numbers[k];
        tally += ecsuite_bits(frame_position(job, i, world[i]).x);
        tally += frame_word(job, i, world[i]);
    }
    for (uint64_t k = 0; k < lists->toggles.count; k++) {
        frame_entity *entity = &world[lists->toggles.numbers[k]];
        entity->health = entity->health ? 0 : 1;
    }
    for (uint64_t k = 0; k < lists->deaths.count; k++)
        world[lists->deaths.numbers[k]] = (frame_entity){0};
    return tally;
}

static void expect_frames(const round_request *request, const ecsuite_job *job, uint32_t passes,
                          observations *expected) {
    frame_entity *world = outside_heap(job->entities, sizeof *world);
    frame_dealer dealer = frame_dealer_new(request);
    for (uint32_t pass = 0; pass < passes; pass++) {
        frame_deal(&dealer);
        expected->tallies[pass][0] = play_frame(job, world, &dealer.lists);
    }
    for (uint32_t i = 0; i < job->entities; i++) {
        const ecsuite_vec3 position = frame_position(job, i, world[i]);
        const uint64_t mark = (uint64_t)frame_word(job, i, world[i]) << 32 | world[i].health;
        census_add(&expected->states[0], &position, &job->velocities[i], mark);
    }
}

void expected_observations(const round_request *request, const ecsuite_job *job, uint32_t passes,
                           observations *expected) {
    const workload *work = &workloads[request->workload];
    memset(expected, 0, sizeof *expected);
    if (work->loop->plays_frames) {
        expect_frames(request, job, passes, expected);
        return;
    }
    uint64_t tally = 0;
    for (uint32_t i = 0; i < job->entities; i++)
        tally += tally_of_entity(job, work->loop->tally, i);
    for (uint32_t region = 0; region < work->loop->regions; region++) {
        const bool has_tally = region == 1 || work->loop->tally != TALLY_VISITS_IN_REGION_2;
        for (uint32_t pass = 0; has_tally && pass < passes; pass++)
            expected->tallies[pass][region] = tally;
        census world = {0};
        for (uint32_t i = 0; i < job->entities; i++)
            count_entity(&world, job, work->loop->states[region], passes, i);
        expected->states[region] = world;
    }
}
