import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;

/** createEntity's sort leaves some orders of five components unsorted. */
public final class ComponentOrder {
    public static void main(String[] arguments) {
        Dominion world = Dominion.create();
        world.createEntity("text", 1L, 1.0, 1, 'c');

        Entity entity = world.createEntity("text", 'c', 2, 2L, 2.0);

        Object found = entity.get(Long.class);
        assert Long.valueOf(2).equals(found) : "expected a Long, got " + found.getClass();
    }
}
