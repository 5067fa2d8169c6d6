package ecsuite;

import java.util.ArrayList;
import java.util.List;

/** Is told of each value of an owning type that is made or copied, and of each that is dropped. */
public final class Ledger {
    private static final List<Long> ENTRIES = new ArrayList<>();

    private Ledger() { }

    public static void made(long value) {
        if (value > 0) {
            ENTRIES.add(value);
        }
    }

    public static void dropped(long value) {
        if (value > 0) {
            ENTRIES.add(-value);
        }
    }

    static List<Long> drain() {
        List<Long> entries = List.copyOf(ENTRIES);
        ENTRIES.clear();
        return entries;
    }
}
