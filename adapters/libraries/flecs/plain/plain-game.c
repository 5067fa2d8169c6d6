/* The game of ../../plain-game.yaml on flecs with no suite around it, to compare with the adapter's
 * steps. Prints the mean frame in microseconds. */
#include <flecs.h>

#include <stdio.h>
#include <time.h>

enum { FRAMES = 600, PROPS = 12000, BULLETS = 3000, SQUADS = 500, SQUAD_SIZE = 5 };
enum {
    SOLDIERS = SQUADS * SQUAD_SIZE,
    FIRST_BULLET = PROPS,
    FIRST_SQUAD = FIRST_BULLET + BULLETS,
    FIRST_SOLDIER = FIRST_SQUAD + SQUADS,
    POPULATION = FIRST_SOLDIER + SOLDIERS,
    SHOTS = BULLETS / 60,
    TOGGLES = POPULATION / 50,
    LOOKUPS = POPULATION / 10,
    TRANSFERS = SOLDIERS / 200, /* and one more in every other frame */
    FRAMES_BETWEEN_SWEEPS = 60
};

typedef struct Position {
    float x, y, z;
} Position, Velocity;
typedef struct Sprite {
    uint32_t words[8];
} Sprite;
typedef struct Armour {
    uint32_t words[4];
} Armour;
typedef uint32_t Burning;

static ECS_COMPONENT_DECLARE(Position);
static ECS_COMPONENT_DECLARE(Velocity);
static ECS_COMPONENT_DECLARE(Sprite);
static ECS_COMPONENT_DECLARE(Armour);
static ECS_COMPONENT_DECLARE(Burning);

static ecs_world_t *world;
static ecs_query_t *movers, *unburnt, *alight, *children;
static ecs_entity_t entities[POPULATION];
static volatile uint64_t sink;

/* A frame's random choices, as places in `entities`. */
static struct {
    int looked_up[LOOKUPS], doused[TOGGLES], lit[TOGGLES];
    int transferred[TRANSFERS + 1], squads[TRANSFERS + 1];
    int doused_count, lit_count, transfer_count;
} picks;

/* The table of the first `count` of Position, Velocity, Sprite and `last`. */
static ecs_table_t *table_of(int count, ecs_id_t last) {
    const ecs_id_t ids[] = {ecs_id(Position), ecs_id(Velocity), ecs_id(Sprite), last};
    return ecs_table_find(world, ids, count);
}

static const ecs_record_t *spawn(int place, ecs_table_t *table) {
    entities[place] = ecs_new_w_table(world, table);
    const ecs_record_t *record = ecs_record_find(world, entities[place]);
    *(Position *)ecs_record_get_by_column(record, 0, 0) = (Position){(float)place, 1, 2};
    *(Velocity *)ecs_record_get_by_column(record, 1, 0) = (Velocity){1, 2, 3};
    return record;
}

static void spawn_with_sprite(int place, ecs_table_t *table) {
    *(Sprite *)ecs_record_get_by_column(spawn(place, table), 2, 0) = (Sprite){{1}};
}

static void load(void) {
    world = ecs_mini();
    ECS_COMPONENT_DEFINE(world, Position);
    ECS_COMPONENT_DEFINE(world, Velocity);
    ECS_COMPONENT_DEFINE(world, Sprite);
    ECS_COMPONENT_DEFINE(world, Armour);
    ECS_COMPONENT_DEFINE(world, Burning);
    movers = ecs_query(
        world, {.terms = {{.id = ecs_id(Position)}, {.id = ecs_id(Velocity), .inout = EcsIn}},
                .cache_kind = EcsQueryCacheAuto});
    unburnt = ecs_query(world, {.terms = {{.id = ecs_id(Sprite), .inout = EcsIn},
                                          {.id = ecs_id(Position)},
                                          {.id = ecs_id(Burning), .oper = EcsNot}},
                                .cache_kind = EcsQueryCacheAuto});
    alight = ecs_query(world, {.terms = {{.id = ecs_id(Burning), .inout = EcsIn},
                                         {.id = ecs_id(Position)},
                                         {.id = ecs_id(Sprite), .inout = EcsInOutNone}},
                               .cache_kind = EcsQueryCacheAuto});
    children =
        ecs_query(world, {.terms = {{.id = ecs_id(Position), .src.id = EcsCascade, .inout = EcsIn},
                                    {.id = ecs_id(Position)},
                                    {.id = ecs_id(Velocity), .inout = EcsIn}},
                          .cache_kind = EcsQueryCacheAuto});

    for (int i = 0; i < FIRST_BULLET; i++) {
        spawn_with_sprite(i, table_of(4, ecs_id(Armour)));
        ecs_set(world, entities[i], Armour, {{1}});
    }
    for (int i = FIRST_BULLET; i < FIRST_SQUAD; i++) spawn_with_sprite(i, table_of(3, 0));
    for (int i = FIRST_SQUAD; i < FIRST_SOLDIER; i++) spawn(i, table_of(2, 0));
    for (int i = 0; i < SOLDIERS; i++) {
        spawn_with_sprite(FIRST_SOLDIER + i,
                          table_of(4, ecs_childof(entities[FIRST_SQUAD + i / SQUAD_SIZE])));
    }
}

/* Puts `count` random places at the front of the array. */
static void shuffle_front(int *places, int length, int count) {
    for (int i = 0; i < count; i++) {
        const long other = i + lrand48() % (length - i);
        const int place = places[i];
        places[i] = places[other];
        places[other] = place;
    }
}

static void draw(int frame) {
    static int everyone[POPULATION], army[SOLDIERS];
    if (frame == 0) {
        for (int i = 0; i < POPULATION; i++) everyone[i] = i;
        for (int i = 0; i < SOLDIERS; i++) army[i] = FIRST_SOLDIER + i;
    }
    shuffle_front(everyone, POPULATION, LOOKUPS);
    memcpy(picks.looked_up, everyone, sizeof picks.looked_up);

    shuffle_front(everyone, POPULATION, TOGGLES);
    picks.doused_count = picks.lit_count = 0;
    for (int i = 0; i < TOGGLES; i++) {
        if (ecs_has(world, entities[everyone[i]], Burning)) {
            picks.doused[picks.doused_count++] = everyone[i];
        } else {
            picks.lit[picks.lit_count++] = everyone[i];
        }
    }

    picks.transfer_count = TRANSFERS + frame % 2;
    shuffle_front(army, SOLDIERS, picks.transfer_count);
    for (int i = 0; i < picks.transfer_count; i++) {
        picks.transferred[i] = army[i];
        picks.squads[i] = FIRST_SQUAD + (int)(lrand48() % SQUADS);
    }
}

static void move(void) {
    for (ecs_iter_t rows = ecs_query_iter(world, movers); ecs_query_next(&rows);) {
        Position *restrict moved = ecs_field(&rows, Position, 0);
        const Velocity *restrict by = ecs_field(&rows, Velocity, 1);
        for (int i = 0; i < rows.count; i++) {
            moved[i].x += by[i].x;
            moved[i].y += by[i].y;
            moved[i].z += by[i].z;
        }
    }
}

static void run_systems(void) {
    for (ecs_iter_t rows = ecs_query_iter(world, unburnt); ecs_query_next(&rows);) {
        const Sprite *sprites = ecs_field(&rows, Sprite, 0);
        Position *positions = ecs_field(&rows, Position, 1);
        for (int i = 0; i < rows.count; i++) positions[i].y += (float)sprites[i].words[0];
    }
    for (ecs_iter_t rows = ecs_query_iter(world, alight); ecs_query_next(&rows);) {
        const Burning *fires = ecs_field(&rows, Burning, 0);
        Position *positions = ecs_field(&rows, Position, 1);
        for (int i = 0; i < rows.count; i++) positions[i].y += (float)fires[i];
    }
}

static void transfer(void) {
    for (int i = 0; i < picks.transfer_count; i++) {
        ecs_add_pair(world, entities[picks.transferred[i]], EcsChildOf, entities[picks.squads[i]]);
    }
}

static void propagate(void) {
    for (ecs_iter_t rows = ecs_query_iter(world, children); ecs_query_next(&rows);) {
        const float above = ecs_field(&rows, Position, 0)->z;
        Position *positions = ecs_field(&rows, Position, 1);
        const Velocity *velocities = ecs_field(&rows, Velocity, 2);
        for (int i = 0; i < rows.count; i++) positions[i].z = above + velocities[i].z;
    }
}

static void look_up(void) {
    uint64_t sum = 0;
    for (int i = 0; i < LOOKUPS; i++) {
        const ecs_entity_t entity = entities[picks.looked_up[i]];
        if (!ecs_is_alive(world, entity)) continue;
        const Position *position = ecs_get(world, entity, Position);
        if (position) sum += (uint32_t)(position->x + position->y + position->z);
    }
    sink = sum;
}

static void toggle(void) {
    for (int i = 0; i < picks.doused_count; i++)
        ecs_remove(world, entities[picks.doused[i]], Burning);
    for (int i = 0; i < picks.lit_count; i++)
        *ecs_ensure(world, entities[picks.lit[i]], Burning) = 1;
}

static void replace_bullets(int oldest) {
    for (int i = oldest; i < oldest + SHOTS; i++) ecs_delete(world, entities[i]);
    ecs_table_t *table = table_of(3, 0);
    for (int i = oldest; i < oldest + SHOTS; i++) spawn_with_sprite(i, table);
}

static void play(int frame) {
    move();
    run_systems();
    transfer();
    propagate();
    look_up();
    toggle();
    replace_bullets(FIRST_BULLET + frame * SHOTS % BULLETS);
    if ((frame + 1) % FRAMES_BETWEEN_SWEEPS == 0) {
        ecs_delete_empty_tables(world, &(ecs_delete_empty_tables_desc_t){.delete_generation = 1});
    }
}

static double microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

int main(void) {
    load();
    double taken = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        draw(frame);
        const double start = microseconds();
        play(frame);
        taken += microseconds() - start;
    }
    printf("plain-game %.1f\n", taken / FRAMES);
    return 0;
}
