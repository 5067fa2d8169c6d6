package ecsuite;

/**
 * One world, as a game plays on it. The suite's ecsuite/game.h says what each step must do. A
 * method that returns a number returns a tally.
 */
public interface Steps {
    void spawn(int shape, Batch.Births births);

    void destroy(boolean parents, Batch.Entities entities);

    void add(int type, Batch.Changes values);

    void remove(int type, Batch.Entities entities);

    long move();

    long runSystem(int system);

    long lookUp(Batch.Entities entities);

    long read(int type, Batch.Entities entities);

    default void reparent(Batch.Changes parents) {
        throw new Games.Unsupported("its adapter has no steps for children");
    }

    default long propagate() {
        throw new Games.Unsupported("its adapter has no steps for children");
    }

    default void retarget(int relation, Batch.Changes targets) {
        throw new Games.Unsupported("its adapter has no steps for relations");
    }

    default long follow(int relation, Batch.Entities entities) {
        throw new Games.Unsupported("its adapter has no steps for relations");
    }

    /** What the library's manual tells a game to call once a frame. */
    default void endFrame() { }

    /** Makes room for this many entities in all. */
    default void reserve(int capacity) { }

    /** Frees the world, off the clock. */
    default void close() { }
}
