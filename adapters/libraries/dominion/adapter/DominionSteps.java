package adapter;

import adapter.Components.Children;
import adapter.Components.Depth;
import adapter.Components.Parent;
import adapter.Components.Position;
import adapter.Components.Target;
import adapter.Components.Value;
import adapter.Components.Velocity;
import dev.dominion.ecs.api.Composition;
import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import ecsuite.Batch.Births;
import ecsuite.Batch.Changes;
import ecsuite.Batch.Entities;
import ecsuite.Game;
import ecsuite.GameClasses.Made;
import ecsuite.Games;
import ecsuite.Steps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The steps of games. Results hold the compositions of their moment, so a system finds them anew. */
final class DominionSteps implements Steps {
    private record Type(Made<?> made, boolean isTag, Composition.ByAdding1AndRemoving<Object> adding,
            Composition.ByRemoving removing) {
        Object make(int value) {
            Object component = made.constructor().get();
            if (!isTag) {
                ((Value) component).first = value;
            }
            return component;
        }
    }

    /** The depth is null for entities with no parent. */
    private record Shape(Spawner spawner, Type[] types, Made<Depth> depth, int width) { }

    private record Query(Type reads, Class<?>[] with, Class<?>[] without) { }

    private final Dominion world;
    private final Object[] handles;
    private final List<Made<Depth>> depths;
    private final List<Made<Target>> targets;
    private final List<Type> types = new ArrayList<>();
    private final List<Shape> shapes;
    private final List<Query> systems;
    private long living;

    private DominionSteps(Game game) {
        handles = game.objects();
        // A tag for each depth lets queries find the children, parents first.
        depths = IntStream.rangeClosed(1, game.depth()).mapToObj(Components::depth).toList();
        targets = IntStream.range(0, game.relations()).mapToObj(Components::target).toList();
        List<Made<?>> ownTypes = new ArrayList<>();
        for (Game.Type type : game.types()) {
            ownTypes.add(Components.type(ownTypes.size(), type.words()));
        }

        List<Class<?>> classes = new ArrayList<>(List.of(Position.class, Velocity.class));
        if (game.depth() > 0) {
            classes.addAll(List.of(Parent.class, Children.class));
        }
        for (List<? extends Made<?>> group : List.of(depths, targets, ownTypes)) {
            group.forEach(made -> classes.add(made.type()));
        }
        world = Settings.worldFor(game, classes);

        for (Made<?> made : ownTypes) {
            types.add(typeOf(made, game.types().get(types.size()).size() == 0));
        }
        shapes = game.shapes().stream().map(this::shapeOf).toList();
        systems = game.systems().stream().map(this::queryOf).toList();
    }

    static Games games() {
        return new Games(DominionSteps::new).relationsNote("keeps parents and targets in components");
    }

    @SuppressWarnings("unchecked") // The modifiers are typed by class, and these are made at run time.
    private Type typeOf(Made<?> made, boolean isTag) {
        Composition change = world.composition();
        Class<Object> type = (Class<Object>) made.type();
        return new Type(made, isTag, change.byAdding1AndRemoving(type), change.byRemoving(type));
    }

    private Class<?>[] classesOf(int[] numbers) {
        return Arrays.stream(numbers).mapToObj(type -> types.get(type).made.type()).toArray(Class<?>[]::new);
    }

    private Shape shapeOf(Game.Shape shape) {
        List<Class<?>> classes = new ArrayList<>(List.of(Position.class, Velocity.class));
        classes.addAll(List.of(classesOf(shape.types())));
        Made<Depth> depth = shape.depth() > 0 ? depths.get(shape.depth() - 1) : null;
        if (depth != null) {
            classes.addAll(List.of(Parent.class, depth.type()));
        }
        Type[] held = Arrays.stream(shape.types()).mapToObj(types::get).toArray(Type[]::new);
        return new Shape(new Spawner(world, classes.toArray(Class<?>[]::new)), held, depth, classes.size());
    }

    private Query queryOf(Game.Query system) {
        return new Query(types.get(system.reads()), classesOf(system.with()), classesOf(system.without()));
    }

    private Entity entityOf(int number) {
        return (Entity) handles[number];
    }

    private static void adopt(Entity parent, Entity child) {
        Children children = parent.get(Children.class);
        if (children == null) {
            children = new Children();
            parent.add(children);
        }
        children.entities.add(child);
    }

    private void deleteDescendants(Entity entity) {
        Children children = entity.get(Children.class);
        if (children != null) {
            for (Entity child : children.entities) {
                deleteDescendants(child);
                world.deleteEntity(child);
                living--;
            }
        }
    }

    @Override
    public void spawn(int number, Births births) {
        Shape shape = shapes.get(number);
        Object[] components = new Object[shape.width];
        for (int i = 0; i < births.count(); i++) {
            components[0] = new Position(births.position(i, 0), births.position(i, 1), births.position(i, 2));
            components[1] = new Velocity(births.velocity(i, 0), births.velocity(i, 1), births.velocity(i, 2));
            int next = 2;
            for (Type type : shape.types) {
                components[next++] = type.make(births.value(i));
            }
            if (shape.depth != null) {
                components[next] = new Parent(entityOf(births.parent(i)));
                components[next + 1] = shape.depth.constructor().get();
            }
            Entity entity = shape.spawner.spawn(components);
            if (shape.depth != null) {
                adopt(entityOf(births.parent(i)), entity);
            }
            handles[births.entity(i)] = entity;
        }
        living += births.count();
    }

    @Override
    public void destroy(boolean parents, Entities entities) {
        for (int i = 0; i < entities.count(); i++) {
            Entity entity = entityOf(entities.entity(i));
            Parent parent = depths.isEmpty() ? null : entity.get(Parent.class);
            if (parent != null) {
                parent.entity.get(Children.class).entities.remove(entity);
            }
            if (parents) {
                deleteDescendants(entity);
            }
            world.deleteEntity(entity);
        }
        living -= entities.count();
    }

    @Override
    public void add(int number, Changes values) {
        Type type = types.get(number);
        for (int i = 0; i < values.count(); i++) {
            world.modifyEntity(type.adding.withValue(entityOf(values.entity(i)), type.make(values.to(i))));
        }
    }

    @Override
    public void remove(int type, Entities entities) {
        Composition.ByRemoving removing = types.get(type).removing;
        for (int i = 0; i < entities.count(); i++) {
            world.modifyEntity(removing.withValue(entityOf(entities.entity(i))));
        }
    }

    @Override
    public long move() {
        long tally = 0;
        for (var match : world.findCompositionsWith(Position.class, Velocity.class)) {
            Position position = match.comp1();
            Velocity velocity = match.comp2();
            position.x += velocity.x();
            position.y += velocity.y();
            position.z += velocity.z();
            tally++;
        }
        // repro/EmptiedChunk.java. No call gets round it, and larger chunks only put it off.
        if (tally < living) {
            throw new Games.Unsupported("its queries stop at an emptied chunk, and this game makes one");
        }
        return tally;
    }

    @Override
    public long runSystem(int number) {
        Query system = systems.get(number);
        boolean readsTag = system.reads.isTag;
        long tally = 0;
        // Dominion copies the compositions of the first class, so the rarer one goes first.
        var matches = world.findCompositionsWith(system.reads.made.type(), Position.class);
        for (var match : matches.withAlso(system.with).without(system.without)) {
            match.comp2().y += readsTag ? 1 : ((Value) match.comp1()).first;
            tally++;
        }
        return tally;
    }

    @Override
    public long lookUp(Entities entities) {
        long tally = 0;
        for (int i = 0; i < entities.count(); i++) {
            Position position = entityOf(entities.entity(i)).get(Position.class);
            tally += position == null ? 0 : position.sum();
        }
        return tally;
    }

    @Override
    public long read(int number, Entities entities) {
        Type type = types.get(number);
        Class<?> wanted = type.made.type();
        long tally = 0;
        for (int i = 0; i < entities.count(); i++) {
            Object held = entityOf(entities.entity(i)).get(wanted);
            if (held != null) {
                tally += type.isTag ? 1 : ((Value) held).first;
            }
        }
        return tally;
    }

    @Override
    public void reparent(Changes parents) {
        for (int i = 0; i < parents.count(); i++) {
            Entity child = entityOf(parents.entity(i));
            Parent parent = child.get(Parent.class);
            parent.entity.get(Children.class).entities.remove(child);
            parent.entity = entityOf(parents.to(i));
            adopt(parent.entity, child);
        }
    }

    @Override
    public long propagate() {
        long tally = 0;
        for (Made<Depth> depth : depths) {
            var level = world.findCompositionsWith(Parent.class, Position.class, Velocity.class);
            for (var match : level.withAlso(depth.type())) {
                match.comp2().z = match.comp1().entity.get(Position.class).z + match.comp3().z();
                tally++;
            }
        }
        return tally;
    }

    @Override
    public void retarget(int relation, Changes newTargets) {
        Made<Target> link = targets.get(relation);
        for (int i = 0; i < newTargets.count(); i++) {
            Entity entity = entityOf(newTargets.entity(i));
            Target target = entity.get(link.type());
            if (target == null) {
                target = link.constructor().get();
                entity.add(target);
            }
            target.entity = entityOf(newTargets.to(i));
        }
    }

    @Override
    public long follow(int relation, Entities entities) {
        Class<? extends Target> link = targets.get(relation).type();
        long tally = 0;
        for (int i = 0; i < entities.count(); i++) {
            tally += entityOf(entities.entity(i)).get(link).entity.get(Position.class).sum();
        }
        return tally;
    }

    @Override
    public void close() {
        world.close();
    }
}
