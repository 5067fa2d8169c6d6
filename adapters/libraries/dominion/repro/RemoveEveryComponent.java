import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;

/** A modifier cannot take an entity from several components to none. */
public final class RemoveEveryComponent {
    public static void main(String[] arguments) {
        Dominion world = Dominion.create();
        Entity entity = world.createEntity("a component", 1);
        try {
            world.modifyEntity(world.composition().byRemoving(String.class, Integer.class).withValue(entity));
        } catch (ArrayIndexOutOfBoundsException thrown) {
            throw new AssertionError("expected an empty entity", thrown);
        }
    }
}
