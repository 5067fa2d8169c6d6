package adapter;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A toy ECS, which stands in for your library: a map of components for each entity. */
final class Toy<V> {
    private final Map<Long, Map<String, V>> entities = new HashMap<>();
    private long last;

    long spawn() {
        last++;
        entities.put(last, new HashMap<>());
        return last;
    }

    void destroy(long entity) {
        entities.remove(entity);
    }

    /** Null for a dead entity. */
    Map<String, V> components(long entity) {
        return entities.get(entity);
    }

    /** The list is a copy, so the world may change while it is read. */
    List<Long> query(List<String> allOf, List<String> noneOf) {
        List<Long> matches = new ArrayList<>();
        entities.forEach((entity, held) -> {
            if (held.keySet().containsAll(allOf) && noneOf.stream().noneMatch(held::containsKey)) {
                matches.add(entity);
            }
        });
        return matches;
    }
}
