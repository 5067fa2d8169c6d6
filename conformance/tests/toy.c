/* A core-only library for the tests of `check` and `fuzz`. It aborts on anything that it declares
 * undefined. $TOY_FAULT lists the faults to switch on. */
#include <ecsuite/adapter.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { TYPES = 8, MOST_WORLDS = 2 };

/* Under the fault `traps`, a set of one of these values goes wrong. */
enum { TRAP_WRONG = 601, TRAP_CRASH, TRAP_HANG, TRAP_HOG, TRAP_UNSUPPORTED, TRAP_EXIT, TRAP_LATE };

typedef struct slot {
    bool alive, holds[TYPES];
    int32_t values[TYPES];
} slot;

/* Slots are never reused, and a handle is its slot's index plus 1. */
struct ecsuite_world {
    slot *slots;
    size_t count, capacity;
    bool crashes_when_freed;
};

static int open_worlds;

static bool has_fault(const char *name) {
    const char *faults = getenv("TOY_FAULT");
    return faults && strstr(faults, name);
}

static _Noreturn void give_up(const char *why) {
    fprintf(stderr, "toy: %s\n", why);
    abort();
}

static _Noreturn void hang(void) {
    for (;;) pause();
}

static _Noreturn void hog(void) {
    enum { BITE = 1 << 20, MOST_BITES = 1024 };
    static char *volatile bites[MOST_BITES];
    for (size_t i = 0; i < MOST_BITES && (bites[i] = malloc(BITE)); i++) memset(bites[i], 1, BITE);
    hang();
}

static slot *find(ecsuite_world *world, ecsuite_entity entity) {
    bool alive = entity > 0 && entity <= world->count && world->slots[entity - 1].alive;
    return alive ? &world->slots[entity - 1] : NULL;
}

static const slot *find_to_read(ecsuite_world *world, ecsuite_entity entity) {
    const slot *found = find(world, entity);
    if (!found) give_up("a dead entity was read");
    return found;
}

static bool offers(const ecsuite_type *type) {
    return type->number < TYPES;
}

static ecsuite_status world_new(const ecsuite_world_config *config, ecsuite_world **world) {
    (void)config;
    if (++open_worlds > MOST_WORLDS) give_up("too many worlds");
    *world = calloc(1, sizeof **world);
    return *world ? ECSUITE_OK : ECSUITE_NO_MEMORY;
}

static void world_free(ecsuite_world *world) {
    if (world->crashes_when_freed) give_up("freed a damaged world");
    open_worlds--;
    free(world->slots);
    free(world);
}

static ecsuite_status define(ecsuite_world *world, const ecsuite_type *type) {
    (void)world;
    if (!offers(type)) give_up("a type that is not offered");
    return ECSUITE_OK;
}

static ecsuite_status spring_trap(ecsuite_world *world, int32_t *value) {
    switch (*value) {
    case TRAP_WRONG: ++*value; break;
    case TRAP_CRASH: give_up("<a trap> & \x1b[31m was sprung");
    case TRAP_HANG: hang();
    case TRAP_HOG: hog();
    case TRAP_UNSUPPORTED: return ECSUITE_UNSUPPORTED;
    case TRAP_EXIT: _exit(0);
    case TRAP_LATE: world->crashes_when_freed = true; break;
    default: break;
    }
    return ECSUITE_OK;
}

static ecsuite_status set(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id,
                          const void *data) {
    slot *found = find(world, entity);
    if (!found) return ECSUITE_REFUSED;
    found->holds[id->type] = true;
    memcpy(&found->values[id->type], data, sizeof(int32_t));
    return has_fault("traps") ? spring_trap(world, &found->values[id->type]) : ECSUITE_OK;
}

static ecsuite_status set_unless_missing(ecsuite_world *world, ecsuite_entity entity,
                                         const ecsuite_id *id, const void *data) {
    const slot *found = find(world, entity);
    return found && !found->holds[id->type] ? ECSUITE_OK : set(world, entity, id, data);
}

static ecsuite_status spawn(ecsuite_world *world, const ecsuite_value *values, size_t count,
                            ecsuite_entity *entity) {
    if (world->count == world->capacity) {
        world->capacity = 2 * world->capacity + 16;
        slot *larger = realloc(world->slots, world->capacity * sizeof *larger);
        if (!larger) give_up("out of memory");
        world->slots = larger;
    }
    if (world->count == 48 && has_fault("growth-hurts-first")) world->slots[0].values[0] = 0;
    world->slots[world->count++] = (slot){.alive = true};
    *entity = has_fault("same-handle") ? 1 : world->count;
    for (size_t i = 0; i < count; i++) set(world, *entity, &values[i].id, values[i].data);
    return ECSUITE_OK;
}

static ecsuite_status destroy(ecsuite_world *world, ecsuite_entity entity) {
    slot *found = find(world, entity), *next = find(world, entity + 1);
    if (!found && entity && has_fault("second-destroy-crashes")) give_up("destroyed twice");
    if (found) found->alive = false;
    if (found && next && has_fault("destroy-hurts-next"))
        memset(next->values, 0, sizeof next->values);
    return ECSUITE_OK;
}

static ecsuite_status alive(ecsuite_world *world, ecsuite_entity entity, bool *is_alive) {
    *is_alive = find(world, entity);
    return ECSUITE_OK;
}

static ecsuite_status get(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id,
                          void *data) {
    const slot *found = find_to_read(world, entity);
    memcpy(data, &found->values[id->type], sizeof(int32_t));
    return found->holds[id->type] ? ECSUITE_OK : ECSUITE_ABSENT;
}

static ecsuite_status has(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id,
                          bool *holds) {
    *holds = find_to_read(world, entity)->holds[id->type];
    return ECSUITE_OK;
}

static ecsuite_status remove_id(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id) {
    slot *found = find(world, entity);
    if (!found) return ECSUITE_REFUSED;
    if (found->holds[id->type] && has_fault("remove-hangs")) hang();
    found->holds[id->type] = false;
    return ECSUITE_OK;
}

/* The exception for H stands for a library whose call takes only some arguments. */
static ecsuite_status add(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id) {
    slot *found = find(world, entity);
    if (!found) return ECSUITE_REFUSED;
    if (id->type == ECSUITE_TYPE_H) return ECSUITE_UNSUPPORTED;
    if (!found->holds[id->type]) found->values[id->type] = 0;
    found->holds[id->type] = true;
    return ECSUITE_OK;
}

static ecsuite_status query(ecsuite_world *world, const ecsuite_term *terms, size_t count,
                            const ecsuite_visitor *visitor) {
    const void *columns[TYPES];
    if (count > TYPES) give_up("too many terms");
    for (ecsuite_entity entity = 1; entity <= world->count; entity++) {
        const slot *found = find(world, entity);
        size_t held = 0;
        for (; found && held < count && found->holds[terms[held].id.type]; held++)
            columns[held] = &found->values[terms[held].id.type];
        if (held == count) visitor->rows(visitor->context, 1, &entity, columns);
    }
    return ECSUITE_OK;
}

const ecsuite_adapter *ecsuite_adapter_entry(void) {
    static const ecsuite_declaration declarations[] = {{"dead-read", "undefined", "toy.c"},
                                                       {"iteration-changes", "undefined", "toy.c"},
                                                       {"worlds", "2", "toy.c"},
                                                       {"query-terms", "8", "toy.c"},
                                                       {0}};
    static ecsuite_adapter adapter = {.size = sizeof adapter,
                                      .name = "toy",
                                      .version = "1.2",
                                      .build = "for tests",
                                      .features = "add",
                                      .declarations = declarations,
                                      .offers = offers,
                                      .world_new = world_new,
                                      .world_free = world_free,
                                      .define = define,
                                      .spawn = spawn,
                                      .destroy = destroy,
                                      .alive = alive,
                                      .set = set,
                                      .get = get,
                                      .has = has,
                                      .remove = remove_id,
                                      .query = query,
                                      .add = add};
    adapter.abi_version = has_fault("future-abi") ? ECSUITE_ABI_VERSION + 1 : ECSUITE_ABI_VERSION;
    if (has_fault("set-never-adds")) adapter.set = set_unless_missing;
    return &adapter;
}
