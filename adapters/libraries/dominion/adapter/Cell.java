package adapter;

/** What every component class here extends. A tag leaves its value at 0. */
public abstract class Cell {
    long value;

    /** Each catalogue type is a copy of this class. */
    public static final class Template extends Cell { }
}
