package adapter;

import dev.dominion.ecs.api.Dominion;
import ecsuite.Game;
import ecsuite.Games;
import java.util.List;
import java.util.stream.IntStream;

/** Makes a Dominion with the settings that a game needs. */
final class Settings {
    private static final String NAME = "game";
    private static final int MOST_CLASSES = 1023;
    private static final int DEFAULT_CLASS_INDEX_BITS = 16;
    private static final int MOST_CLASS_INDEX_BITS = 24;
    private static final int DEFAULT_CHUNK_BITS = 12;
    private static final int FEWEST_CHUNK_BITS = 8;
    private static final int MANY_COMPOSITIONS = 1000;

    private Settings() { }

    static Dominion worldFor(Game game, List<Class<?>> classes) {
        if (classes.size() > MOST_CLASSES) {
            throw new Games.Unsupported("it has at most " + MOST_CLASSES + " component classes");
        }
        set("class-index-bit", classIndexBits(classes));
        set("chunk-bit", chunkBits(game));
        return Dominion.create(NAME);
    }

    private static void set(String key, int value) {
        System.setProperty("dominion." + NAME + "." + key, Integer.toString(value));
    }

    /** Each composition has a chunk, which at the default size takes megabytes (known.txt). */
    private static int chunkBits(Game game) {
        long toggled = game.types().stream().filter(Game.Type::toggled).count();
        double possible = game.shapes().size() * Math.pow(2, toggled);
        return possible > MANY_COMPOSITIONS ? FEWEST_CHUNK_BITS : DEFAULT_CHUNK_BITS;
    }

    /** Classes whose identity hashes begin alike are one type (known.txt), until the index is wider. */
    private static int classIndexBits(List<Class<?>> classes) {
        for (int bits = DEFAULT_CLASS_INDEX_BITS; bits <= MOST_CLASS_INDEX_BITS; bits++) {
            int shift = Integer.SIZE - bits;
            IntStream places = classes.stream().mapToInt(type -> System.identityHashCode(type) >> shift);
            if (places.distinct().count() == classes.size()) {
                return bits;
            }
        }
        throw new Games.Unsupported("it takes two of the classes for one, even with its widest class index");
    }
}
