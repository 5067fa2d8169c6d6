package adapter;

import dev.dominion.ecs.api.Composition;
import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import java.util.function.Function;

/** Creates the entities of one shape from a prepared composition. */
final class Spawner {
    private static final int WIDEST = 8;

    private final Dominion world;
    private final Function<Object[], Composition.OfTypes> withValues;

    /** There are at least two classes. */
    @SuppressWarnings("unchecked") // Compositions are typed by class, and these are made at run time.
    Spawner(Dominion world, Class<?>[] classes) {
        this.world = world;
        withValues = prepare(world.composition(), (Class<Object>[]) classes);
    }

    /** The components are in the order of the classes. */
    Entity spawn(Object[] components) {
        Entity entity = world.createPreparedEntity(withValues.apply(components));
        // createEntity takes any number, but may put them in the wrong columns (known.txt).
        for (int i = WIDEST; i < components.length; i++) {
            entity.add(components[i]);
        }
        return entity;
    }

    private static Function<Object[], Composition.OfTypes> prepare(Composition all, Class<Object>[] t) {
        switch (t.length) {
            case 2: {
                var of = all.of(t[0], t[1]);
                return c -> of.withValue(c[0], c[1]);
            }
            case 3: {
                var of = all.of(t[0], t[1], t[2]);
                return c -> of.withValue(c[0], c[1], c[2]);
            }
            case 4: {
                var of = all.of(t[0], t[1], t[2], t[3]);
                return c -> of.withValue(c[0], c[1], c[2], c[3]);
            }
            case 5: {
                var of = all.of(t[0], t[1], t[2], t[3], t[4]);
                return c -> of.withValue(c[0], c[1], c[2], c[3], c[4]);
            }
            case 6: {
                var of = all.of(t[0], t[1], t[2], t[3], t[4], t[5]);
                return c -> of.withValue(c[0], c[1], c[2], c[3], c[4], c[5]);
            }
            case 7: {
                var of = all.of(t[0], t[1], t[2], t[3], t[4], t[5], t[6]);
                return c -> of.withValue(c[0], c[1], c[2], c[3], c[4], c[5], c[6]);
            }
            default: {
                var of = all.of(t[0], t[1], t[2], t[3], t[4], t[5], t[6], t[7]);
                return c -> of.withValue(c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7]);
            }
        }
    }
}
