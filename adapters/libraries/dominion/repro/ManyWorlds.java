import dev.dominion.ecs.api.Dominion;

/** Each Dominion takes a place in a static array of 1,024 logging levels, and keeps it when closed. */
public final class ManyWorlds {
    public static void main(String[] arguments) {
        System.setProperty("dominion.show-banner", "false");
        for (int made = 0; made < 1100; made++) {
            try {
                Dominion.create().close();
            } catch (ArrayIndexOutOfBoundsException thrown) {
                throw new AssertionError("expected another after " + made, thrown);
            }
        }
    }
}
