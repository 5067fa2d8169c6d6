package ecsuite;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.util.Arrays;
import java.util.List;

/**
 * What a game is made of: ecsuite_game of the suite's ecsuite/game.h.
 *
 * @param handles room for the library's handle of each entity's number. It does not count as memory
 * @param objects the same, for a library whose handles are objects
 */
public record Game(int entities, int depth, int relations, int capacity, List<Type> types,
        List<Shape> shapes, List<Query> systems, long[] handles, Object[] objects) {
    /** A value is words() words of 32 bits: the entity's value, then zeros. A tag has none. */
    public record Type(int size, boolean toggled, boolean churns, boolean switched) {
        public int words() {
            return size / Integer.BYTES;
        }
    }

    public record Shape(int[] types, int depth) { }

    /** That of a system: for Position and "reads". */
    public record Query(int reads, int[] with, int[] without) { }

    static Game of(JsonObject json) {
        Game read = new Gson().fromJson(json, Game.class);
        return new Game(read.entities, read.depth, read.relations, read.capacity, read.types,
                read.shapes, read.systems, new long[read.entities], new Object[read.entities]);
    }

    void forgetHandles() {
        Arrays.fill(handles, 0);
        Arrays.fill(objects, null);
    }
}
