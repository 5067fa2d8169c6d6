package adapter;

import ecsuite.Claims;
import ecsuite.Request;
import ecsuite.Server;
import ecsuite.Status;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/** One world. It translates the suite's requests, which its docs/pipe.md lists. */
public final class Adapter {
    private final Toy<Long> toy = new Toy<>();

    public static void main(String[] arguments) throws IOException {
        Claims claims = new Claims("toy", "0.1.0")
                .types(Claims.INTEGERS).types(Claims.TAGS).types(Claims.WIDE_INTEGERS)
                .features("add", "none-of", "bare-queries", "empty-queries")
                .games(ToySteps.games())
                // Where the library departs from the defaults, and where it says so.
                .declare("iteration-changes", "any", "Toy.query");
        Server.serve(claims, request -> new Adapter());
    }

    private Map<String, Long> components(Request request) {
        Map<String, Long> components = toy.components(request.entity());
        if (components == null) {
            throw new Status("dead");
        }
        return components;
    }

    public long spawn(Request request) {
        long entity = toy.spawn();
        for (Request value : request.values()) {
            toy.components(entity).put(value.id(), value.value());
        }
        return entity;
    }

    public void destroy(Request request) {
        toy.destroy(request.entity());
    }

    public boolean alive(Request request) {
        return toy.components(request.entity()) != null;
    }

    public void add(Request request) {
        components(request).putIfAbsent(request.id(), 0L);
    }

    public void set(Request request) {
        components(request).put(request.id(), request.value());
    }

    public long get(Request request) {
        if (!has(request)) {
            throw new Status("absent");
        }
        return components(request).get(request.id());
    }

    public boolean has(Request request) {
        return components(request).containsKey(request.id());
    }

    public void remove(Request request) {
        components(request).remove(request.id());
    }

    public List<List<Long>> query(Request request) {
        List<String> columns = request.columns();
        List<List<Long>> rows = new ArrayList<>();
        iterate(request, entity -> {
            List<Long> row = new ArrayList<>(List.of(entity));
            columns.forEach(id -> row.add(toy.components(entity).get(id)));
            rows.add(row);
        });
        return rows;
    }

    public void iterate(Request request, LongConsumer visit) {
        toy.query(request.terms("all"), request.terms("none")).forEach(visit::accept);
    }
}
