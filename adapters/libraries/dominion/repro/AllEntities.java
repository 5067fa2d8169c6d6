import dev.dominion.ecs.api.Dominion;

/** findAllEntities stops at the first chunk that is empty. */
public final class AllEntities {
    public static void main(String[] arguments) {
        Dominion world = Dominion.create();
        world.createEntity();
        world.createEntity("a component", 1).removeType(Integer.class);

        long found = world.findAllEntities().stream().count();

        assert found == 2 : "expected 2 entities, got " + found;
    }
}
