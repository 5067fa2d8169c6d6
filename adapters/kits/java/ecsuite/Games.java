package ecsuite;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.function.Function;

/** Lets a library be timed: it plays the programs of "ecsuite bench" and "ecsuite growth". */
public final class Games {
    /** Why the library cannot play a game: throw new Unsupported("it has at most 64 types"). */
    public static final class Unsupported extends RuntimeException {
        private static final long serialVersionUID = 1;

        public Unsupported(String reason) {
            super(reason, null, false, false);
        }
    }

    private final JsonObject offer = new JsonObject();
    private final Function<Game, Steps> open;
    private Game game;
    private Program program;

    /** The function makes a world, registers the types and prepares the queries. */
    public Games(Function<Game, Steps> open) {
        this.open = open;
        offer.addProperty("runtime", "JVM");
        offer.addProperty("language", "java");
    }

    /** For a library that lacks either: "keeps parents and targets in components". */
    public Games relationsNote(String note) {
        offer.addProperty("relations_note", note);
        return this;
    }

    /** The statements of Steps.reserve as a user would write them, with a variable "capacity". */
    public Games reserves(String code) {
        offer.addProperty("reserve_code", code);
        return this;
    }

    /** The same, for a library that takes Game.capacity only when a world is made. */
    public Games reservesOnce(String code) {
        offer.addProperty("reserves_once", true);
        return reserves(code);
    }

    JsonObject offer() {
        return offer;
    }

    Object perform(String op, JsonObject request) {
        return switch (op) {
            case "game-load" -> load(request);
            case "game-play" -> play();
            default -> throw new Status("unsupported");
        };
    }

    private Object load(JsonObject request) {
        // What -XX:TieredStopAtLevel=1 makes the JVM say of itself.
        if (System.getProperty("java.vm.info", "").contains("emulated-client")) {
            throw new Unsupported("it runs without the full JIT: start it with @ecsuite/timing.options");
        }
        game = Game.of(request.getAsJsonObject("game"));
        try {
            program = new Program(Path.of(request.get("program").getAsString()));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        clearAway();
        return null;
    }

    private void clearAway() {
        game.forgetHandles();
        System.gc();
    }

    private Object play() {
        clearAway();
        try {
            return playInANewWorld();
        } catch (OutOfMemoryError full) {
            game.forgetHandles();
            long mebibytes = Runtime.getRuntime().maxMemory() >> 20;
            throw new Unsupported("it needs more than a heap of " + mebibytes + " MiB");
        }
    }

    private Object playInANewWorld() {
        long began = System.nanoTime();
        Steps steps = open.apply(game);
        try {
            return program.run(steps, began);
        } finally {
            steps.close();
        }
    }
}
