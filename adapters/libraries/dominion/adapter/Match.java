package adapter;

import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import dev.dominion.ecs.api.Results;
import java.util.List;
import java.util.function.Consumer;

/** One result of a query, whichever of Dominion's seven shapes it came in. */
record Match(Entity entity, Object... components) {
    private static final int WIDEST = 6;

    /** Dominion hands out the first six of the required types. The others only filter. */
    static void findEach(Dominion world, Class<?>[] all, Class<?>[] none, Consumer<Match> visit) {
        Results<?> results = switch (all.length) {
            case 0 -> world.findAllEntities();
            case 1 -> world.findEntitiesWith(all[0]);
            case 2 -> world.findEntitiesWith(all[0], all[1]);
            case 3 -> world.findEntitiesWith(all[0], all[1], all[2]);
            case 4 -> world.findEntitiesWith(all[0], all[1], all[2], all[3]);
            case 5 -> world.findEntitiesWith(all[0], all[1], all[2], all[3], all[4]);
            default -> world.findEntitiesWith(all[0], all[1], all[2], all[3], all[4], all[5]);
        };
        if (all.length > WIDEST) {
            List<Class<?>> others = List.of(all).subList(WIDEST, all.length);
            results = results.withAlso(others.toArray(Class<?>[]::new));
        }
        if (none.length > 0) {
            results = results.without(none);
        }
        results.forEach(result -> visit.accept(of(result)));
    }

    private static Match of(Object result) {
        if (result instanceof Results.With1<?> r) {
            return new Match(r.entity(), r.comp());
        }
        if (result instanceof Results.With2<?, ?> r) {
            return new Match(r.entity(), r.comp1(), r.comp2());
        }
        if (result instanceof Results.With3<?, ?, ?> r) {
            return new Match(r.entity(), r.comp1(), r.comp2(), r.comp3());
        }
        if (result instanceof Results.With4<?, ?, ?, ?> r) {
            return new Match(r.entity(), r.comp1(), r.comp2(), r.comp3(), r.comp4());
        }
        if (result instanceof Results.With5<?, ?, ?, ?, ?> r) {
            return new Match(r.entity(), r.comp1(), r.comp2(), r.comp3(), r.comp4(), r.comp5());
        }
        if (result instanceof Results.With6<?, ?, ?, ?, ?, ?> r) {
            return new Match(r.entity(), r.comp1(), r.comp2(), r.comp3(), r.comp4(), r.comp5(),
                    r.comp6());
        }
        return new Match((Entity) result);
    }

    /** The component of the required type at this position. */
    Cell component(int position, Class<? extends Cell> type) {
        return position < WIDEST ? (Cell) components[position] : entity.get(type);
    }
}
