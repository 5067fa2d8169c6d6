package adapter;

import dev.dominion.ecs.api.Dominion;
import ecsuite.Games;
import java.util.List;

/** Makes a Dominion with the settings that a game needs. */
final class Settings {
    private static final String NAME = "game";
    private static final int MOST_CLASSES = 1023;
    private static final int DEFAULT_CLASS_INDEX_BITS = 16;
    private static final int MOST_CLASS_INDEX_BITS = 24;

    private Settings() { }

    static Dominion worldFor(List<Class<?>> classes) {
        if (classes.size() > MOST_CLASSES) {
            throw new Games.Unsupported("has at most " + MOST_CLASSES + " component classes");
        }
        set("class-index-bit", classIndexBits(classes));
        return Dominion.create(NAME);
    }

    private static void set(String key, int value) {
        System.setProperty("dominion." + NAME + "." + key, Integer.toString(value));
    }

    /** Classes whose identity hashes begin alike are one type (known.txt), until the index is wider. */
    private static int classIndexBits(List<Class<?>> classes) {
        for (int bits = DEFAULT_CLASS_INDEX_BITS; bits <= MOST_CLASS_INDEX_BITS; bits++) {
            int shift = Integer.SIZE - bits;
            long places = classes.stream().map(type -> System.identityHashCode(type) >> shift).distinct().count();
            if (places == classes.size()) {
                return bits;
            }
        }
        throw new Games.Unsupported("takes two of the classes for one, even with its widest class index");
    }
}
