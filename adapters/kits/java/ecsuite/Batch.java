package ecsuite;

/** The items of a step. It is a window on the program, which moves on after the step. */
public abstract class Batch {
    final int[] words;
    int start;
    private int count;

    private Batch(int[] words) {
        this.words = words;
    }

    final void moveTo(int firstWord, int items) {
        start = firstWord;
        count = items;
    }

    public final int count() {
        return count;
    }

    public static final class Entities extends Batch {
        Entities(int[] words) {
            super(words);
        }

        public int entity(int i) {
            return words[start + i];
        }
    }

    public static final class Changes extends Batch {
        static final int WORDS = 2;

        Changes(int[] words) {
            super(words);
        }

        public int entity(int i) {
            return words[start + i * WORDS];
        }

        /** A value, a parent or a target. */
        public int to(int i) {
            return words[start + i * WORDS + 1];
        }
    }

    public static final class Births extends Batch {
        static final int WORDS = 9;

        Births(int[] words) {
            super(words);
        }

        public int entity(int i) {
            return words[start + i * WORDS];
        }

        public int parent(int i) {
            return words[start + i * WORDS + 1];
        }

        public int value(int i) {
            return words[start + i * WORDS + 2];
        }

        /** The axis is 0, 1 or 2. */
        public float position(int i, int axis) {
            return Float.intBitsToFloat(words[start + i * WORDS + 3 + axis]);
        }

        public float velocity(int i, int axis) {
            return Float.intBitsToFloat(words[start + i * WORDS + 6 + axis]);
        }
    }
}
