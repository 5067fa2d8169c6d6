import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;

/** deleteEntity documents false for an entity that is deleted already. */
public final class SecondDelete {
    public static void main(String[] arguments) {
        Dominion world = Dominion.create();
        Entity entity = world.createEntity("a component");
        world.deleteEntity(entity);
        try {
            world.deleteEntity(entity);
        } catch (NullPointerException thrown) {
            throw new AssertionError("expected false", thrown);
        }
    }
}
