import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import java.util.ArrayList;
import java.util.List;

/** Any query stops at an emptied chunk of a composition, unless that is the first. */
public final class EmptiedChunk {
    private static final int CHUNK_ROWS = 4096;

    public static void main(String[] arguments) {
        Dominion world = Dominion.create();
        List<Entity> entities = new ArrayList<>();
        for (int i = 0; i < 3 * CHUNK_ROWS; i++) {
            entities.add(world.createEntity("text"));
        }

        entities.subList(CHUNK_ROWS, 2 * CHUNK_ROWS).forEach(world::deleteEntity);

        long found = world.findEntitiesWith(String.class).stream().count();
        assert found == 2 * CHUNK_ROWS : "expected " + 2 * CHUNK_ROWS + " entities, got " + found;
    }
}
