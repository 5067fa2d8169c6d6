import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import java.lang.reflect.Array;
import java.util.List;

/** A class is looked up by some bits of its identity hash, and taken for any other that has them. */
public final class TypesCollide {
    private static final int MOST_DIMENSIONS = 255;

    public static void main(String[] arguments) {
        Dominion world = Dominion.create();
        // Arrays give thousands of classes in a few lines.
        for (Class<?> element : List.of(boolean.class, byte.class, char.class, short.class, int.class,
                long.class, float.class, double.class, String.class, Object.class)) {
            checkArraysOf(world, element);
        }
    }

    private static void checkArraysOf(Dominion world, Class<?> element) {
        Class<?> type = element;
        for (int dimensions = 1; dimensions < MOST_DIMENSIONS; dimensions++) {
            Entity entity = world.createEntity(new Object[] {Array.newInstance(type, 0)});
            type = type.arrayType();
            long holders = world.findEntitiesWith(type).stream().count();
            assert holders == 1 : "expected only " + entity + " to hold its type, got " + holders;
        }
    }
}
