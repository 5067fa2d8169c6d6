/* The validator must notice damage, or the other tests would prove little by passing it. */
#include "fixture.h"

#define ASSERT_NOTICED(field, damage)                                                              \
    do {                                                                                           \
        (field) ^= (damage);                                                                       \
        assert_non_null(recs_validate(world));                                                     \
        (field) ^= (damage);                                                                       \
        assert_valid();                                                                            \
    } while (0)

TEST(each_kind_of_damage_is_noticed) {
    recs_entity entity = spawn_with(pooled, 1), target = spawn(), dead = spawn();
    ASSERT_OK(recs_add(world, entity, recs_pair(likes, target)));
    ASSERT_OK(recs_add(world, entity, a));
    ASSERT_OK(recs_destroy(world, dead));
    recs_core *core = (recs_core *)(void *)world;
    recs_table *table = core->tables[recs_record_table(core->records[recs_entity_index(entity)])];

    ASSERT_NOTICED(core->records[recs_entity_index(entity)], UINT64_C(1) << 16);
    ASSERT_NOTICED(core->free_count, 1);
    ASSERT_NOTICED(core->marks[recs_entity_index(entity)], core->pools[0]->mark);
    ASSERT_NOTICED(core->marks[recs_entity_index(target)], UINT32_MAX);
    ASSERT_NOTICED(core->marks[recs_entity_index(dead)], 1);
    ASSERT_NOTICED(core->pools[0]->count, 1);
    ASSERT_NOTICED(core->pools[0]->inline_capacity, 1024);
    ASSERT_NOTICED(table->sole_pair.target, 1);
    ASSERT_NOTICED(table->count, 1);
    ASSERT_NOTICED(table->incoming, 1);
    ASSERT_NOTICED(table->hash, 2);
    recs_route *route = (recs_route *)&core->read_routes[recs_route_of(a)];
    ASSERT_NOTICED(route->stops[recs_record_table(table->place) & route->mask].origin, 4);
    ASSERT_NOTICED(route->omitted, 1);
    ASSERT_NOTICED(recs_table_lanes(table)[1].size, 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(each_kind_of_damage_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
