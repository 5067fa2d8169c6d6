package adapter;

import ecsuite.Claims;
import ecsuite.Ledger;
import ecsuite.Observer;
import ecsuite.Request;
import ecsuite.Server;
import ecsuite.Status;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A toy that has just what kit.ecs asks of the Java kit. */
public final class Adapter {
    private final List<Map<String, Long>> entities = new ArrayList<>(List.of(Map.of()));
    private final Map<Long, List<Long>> families = new HashMap<>();
    private final Map<String, List<Observer>> observers = new HashMap<>();
    private final Map<String, Set<Long>> changed = new HashMap<>();

    public static void main(String[] arguments) throws IOException {
        Claims claims = new Claims("watched", "1")
                .types(Claims.INTEGERS).types(List.of("ChildOf", "Own"))
                .features("pairs", "any-target", "observers", "set-events", "reactions", "trackers")
                .features("children", "place", "owned-values");
        Server.serve(claims, request -> new Adapter());
    }

    private List<Observer> observersOf(String kind, Request request) {
        return observers.computeIfAbsent(kind + " " + request.id(), topic -> new ArrayList<>());
    }

    private void store(long entity, Request value) {
        entities.get((int) entity).put(value.id(), value.value());
        if (value.id().equals("Own")) {
            Ledger.made(value.value());
        }
        changed.getOrDefault(value.id(), new HashSet<>()).add(entity);
    }

    public void worldFree(Request request) {
        entities.forEach(held -> Ledger.dropped(held.getOrDefault("Own", 0L)));
    }

    public long spawn(Request request) {
        long entity = entities.size();
        entities.add(new HashMap<>());
        for (Request value : request.values()) {
            store(entity, value);
            observersOf("add", value).forEach(observer -> observer.report(entity, null));
        }
        return entity;
    }

    public void set(Request request) {
        store(request.entity(), request);
    }

    public long get(Request request) {
        Long value = entities.get((int) request.entity()).get(request.id());
        if (value == null) {
            throw new Status("absent");
        }
        return value;
    }

    public void remove(Request request) {
        long value = entities.get((int) request.entity()).remove(request.id());
        observersOf("remove", request).forEach(observer -> observer.report(request.entity(), value));
        if (request.id().equals("Own")) {
            Ledger.dropped(value);
        }
    }

    public Runnable observe(Request request, Observer observer) {
        if (request.kind().equals("set")) {
            throw new Status("unsupported");
        }
        observersOf(request.kind(), request).add(observer);
        return () -> observersOf(request.kind(), request).remove(observer);
    }

    public Set<Long> track(Request request) {
        return changed.computeIfAbsent(request.id(), id -> new HashSet<>());
    }

    public Object poll(Request request) {
        return request.object();
    }

    public List<Long> children(Request request) {
        return families.computeIfAbsent(request.target(), parent -> new ArrayList<>());
    }

    public void place(Request request) {
        children(request).add((int) request.index(), request.entity());
        for (Observer observer : observersOf("add", request)) {
            observer.report(request.entity(), null, request.id(), request.target());
        }
    }
}
