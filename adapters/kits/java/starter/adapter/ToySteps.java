package adapter;

import ecsuite.Batch.Births;
import ecsuite.Batch.Changes;
import ecsuite.Batch.Entities;
import ecsuite.Game;
import ecsuite.Games;
import ecsuite.Steps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The steps that games are made of. The suite's ecsuite/game.h says what each must do. */
final class ToySteps implements Steps {
    private static final int X = 0;
    private static final int Y = 1;
    private static final int Z = 2;

    private final Toy<Object> toy = new Toy<>();
    private final Game game;
    private final long[] handles;

    private ToySteps(Game game) {
        this.game = game;
        handles = game.handles();
    }

    static Games games() {
        return new Games(ToySteps::new).relationsNote("keeps parents and targets in components");
    }

    private static String nameOf(int type) {
        return "type" + type;
    }

    private static List<String> namesOf(int[] types) {
        return Arrays.stream(types).mapToObj(ToySteps::nameOf).toList();
    }

    /** A tag has no words. */
    private int[] words(int type, int value) {
        return Arrays.copyOf(new int[] {value}, game.types().get(type).words());
    }

    private int firstWord(long entity, String name) {
        int[] words = (int[]) toy.components(entity).get(name);
        return words == null ? 0 : words.length == 0 ? 1 : words[0];
    }

    private float[] vector(long entity, String name) {
        return (float[]) toy.components(entity).get(name);
    }

    private long linked(long entity, String name) {
        return (Long) toy.components(entity).get(name);
    }

    private long sumOfPosition(long entity) {
        float[] position = vector(entity, "position");
        return (long) (position[X] + position[Y] + position[Z]);
    }

    /** A tag for each depth lets queries find them, parents first. */
    private List<Long> children() {
        List<Long> children = new ArrayList<>();
        for (int depth = 1; depth <= game.depth(); depth++) {
            children.addAll(toy.query(List.of("depth" + depth), List.of()));
        }
        return children;
    }

    private void link(String name, Changes links) {
        for (int i = 0; i < links.count(); i++) {
            toy.components(handles[links.entity(i)]).put(name, handles[links.to(i)]);
        }
    }

    @Override
    public void spawn(int shape, Births births) {
        Game.Shape held = game.shapes().get(shape);
        for (int i = 0; i < births.count(); i++) {
            long entity = toy.spawn();
            Map<String, Object> components = toy.components(entity);
            components.put("position",
                    new float[] {births.position(i, X), births.position(i, Y), births.position(i, Z)});
            components.put("velocity",
                    new float[] {births.velocity(i, X), births.velocity(i, Y), births.velocity(i, Z)});
            for (int type : held.types()) {
                components.put(nameOf(type), words(type, births.value(i)));
            }
            if (held.depth() > 0) {
                components.put("parent", handles[births.parent(i)]);
                components.put("depth" + held.depth(), true);
            }
            handles[births.entity(i)] = entity;
        }
    }

    @Override
    public void destroy(boolean parents, Entities entities) {
        for (int i = 0; i < entities.count(); i++) {
            toy.destroy(handles[entities.entity(i)]);
        }
        if (parents) {
            for (long child : children()) {
                if (toy.components(linked(child, "parent")) == null) {
                    toy.destroy(child);
                }
            }
        }
    }

    @Override
    public void add(int type, Changes values) {
        String name = nameOf(type);
        for (int i = 0; i < values.count(); i++) {
            toy.components(handles[values.entity(i)]).put(name, words(type, values.to(i)));
        }
    }

    @Override
    public void remove(int type, Entities entities) {
        String name = nameOf(type);
        for (int i = 0; i < entities.count(); i++) {
            toy.components(handles[entities.entity(i)]).remove(name);
        }
    }

    @Override
    public long move() {
        List<Long> matches = toy.query(List.of("position", "velocity"), List.of());
        for (long entity : matches) {
            float[] position = vector(entity, "position");
            float[] velocity = vector(entity, "velocity");
            position[X] += velocity[X];
            position[Y] += velocity[Y];
            position[Z] += velocity[Z];
        }
        return matches.size();
    }

    @Override
    public long runSystem(int system) {
        Game.Query query = game.systems().get(system);
        String reads = nameOf(query.reads());
        List<String> allOf = new ArrayList<>(List.of(reads, "position"));
        allOf.addAll(namesOf(query.with()));
        List<Long> matches = toy.query(allOf, namesOf(query.without()));
        for (long entity : matches) {
            vector(entity, "position")[Y] += firstWord(entity, reads);
        }
        return matches.size();
    }

    @Override
    public long lookUp(Entities entities) {
        long tally = 0;
        for (int i = 0; i < entities.count(); i++) {
            tally += sumOfPosition(handles[entities.entity(i)]);
        }
        return tally;
    }

    @Override
    public long read(int type, Entities entities) {
        String name = nameOf(type);
        long tally = 0;
        for (int i = 0; i < entities.count(); i++) {
            tally += firstWord(handles[entities.entity(i)], name);
        }
        return tally;
    }

    @Override
    public void reparent(Changes parents) {
        link("parent", parents);
    }

    @Override
    public long propagate() {
        List<Long> children = children();
        for (long child : children) {
            float[] above = vector(linked(child, "parent"), "position");
            vector(child, "position")[Z] = above[Z] + vector(child, "velocity")[Z];
        }
        return children.size();
    }

    @Override
    public void retarget(int relation, Changes targets) {
        link("target" + relation, targets);
    }

    @Override
    public long follow(int relation, Entities entities) {
        String name = "target" + relation;
        long tally = 0;
        for (int i = 0; i < entities.count(); i++) {
            tally += sumOfPosition(linked(handles[entities.entity(i)], name));
        }
        return tally;
    }
}
