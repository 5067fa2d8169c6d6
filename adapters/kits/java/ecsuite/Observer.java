package ecsuite;

import com.google.gson.JsonElement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/** Takes the events that the library reports. Each is logged, and runs the reaction. */
public final class Observer {
    private final JsonElement observed;
    private final LongConsumer react;
    private List<List<Object>> log = new ArrayList<>();

    Observer(JsonElement observed, LongConsumer react) {
        this.observed = observed;
        this.react = react;
    }

    /** The value is read for a set or remove event of an id with data. Null says that it is lost. */
    public void report(long entity, Long value) {
        report(entity, value, observed);
    }

    /** Where a wildcard is observed, an event names its pair. */
    public void report(long entity, Long value, String relation, long target) {
        report(entity, value, Map.of("relation", relation, "target", target));
    }

    private void report(long entity, Long value, Object id) {
        log.add(Arrays.asList(entity, id, value));
        react.accept(entity);
    }

    List<List<Object>> drain() {
        List<List<Object>> events = log;
        log = new ArrayList<>();
        return events;
    }
}
