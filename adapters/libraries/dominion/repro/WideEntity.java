import dev.dominion.ecs.api.Dominion;
import java.lang.reflect.Array;

/** Each column of a chunk is as long as all of its columns should be together. */
public final class WideEntity {
    private static final int COMPONENTS = 60;
    private static final long REFERENCE_BYTES = 8;
    private static final long CHUNK_ROWS = 4096;

    public static void main(String[] arguments) {
        Object[] components = new Object[COMPONENTS];
        for (int i = 0; i < COMPONENTS; i++) {
            components[i] = Array.newInstance(i == 0 ? int.class : components[i - 1].getClass(), 0);
        }
        Dominion world = Dominion.create();
        long before = usedBytes();

        world.createEntity(components);

        long used = usedBytes() - before;
        long chunk = COMPONENTS * CHUNK_ROWS * REFERENCE_BYTES;
        assert used < 2 * chunk : "expected about " + chunk + " bytes, got " + used;
        world.close();
    }

    private static long usedBytes() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
