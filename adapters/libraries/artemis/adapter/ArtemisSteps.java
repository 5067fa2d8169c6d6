package adapter;

import adapter.Components.Children;
import adapter.Components.Parent;
import adapter.Components.Position;
import adapter.Components.Target;
import adapter.Components.Value;
import adapter.Components.Velocity;
import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.ComponentManager;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.link.EntityLinkManager;
import com.artemis.utils.IntBag;
import ecsuite.Batch.Births;
import ecsuite.Batch.Changes;
import ecsuite.Batch.Entities;
import ecsuite.Game;
import ecsuite.Games;
import ecsuite.Steps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The steps of games. A system loops over its subscription, as IteratingSystem does. */
final class ArtemisSteps implements Steps {
    private record Type(ComponentMapper<? extends Component> mapper, boolean isTag) {
        Class<? extends Component> componentClass() {
            return mapper.getType().getType();
        }
    }

    private record Shape(Archetype archetype, ComponentMapper<?>[] withValues, boolean isChild) { }

    private record Query(EntitySubscription matches, Type reads) { }

    private final World world;
    private final long[] handles;
    private final ComponentMapper<Position> positions;
    private final ComponentMapper<Velocity> velocities;
    private final ComponentMapper<Parent> parents;
    private final ComponentMapper<Children> children;
    private final EntitySubscription moving;
    private final List<Type> types = new ArrayList<>();
    private final List<ComponentMapper<? extends Target>> targets = new ArrayList<>();
    private final List<EntitySubscription> levels = new ArrayList<>();
    private final List<Shape> shapes;
    private final List<Query> systems;

    private ArtemisSteps(Game game) {
        WorldConfiguration configuration = new WorldConfiguration();
        if (game.capacity() > 0) {
            configuration.expectedEntityCount(game.capacity());
        }
        if (game.relations() > 0) {
            configuration.setSystem(new EntityLinkManager());
        }
        world = new World(configuration);
        handles = game.handles();
        positions = world.getMapper(Position.class);
        velocities = world.getMapper(Velocity.class);
        parents = game.depth() > 0 ? world.getMapper(Parent.class) : null;
        children = game.depth() > 0 ? world.getMapper(Children.class) : null;
        for (Game.Type type : game.types()) {
            Class<? extends Component> componentClass = Components.type(types.size(), type.words());
            types.add(new Type(world.getMapper(componentClass), type.size() == 0));
        }
        for (int relation = 0; relation < game.relations(); relation++) {
            targets.add(world.getMapper(Components.target(relation)));
        }
        moving = subscribe(Aspect.all(List.of(Position.class, Velocity.class)));
        // A tag for each depth lets subscriptions find the children, parents first.
        for (int depth = 1; depth <= game.depth(); depth++) {
            levels.add(subscribe(Aspect.all(List.of(Components.depth(depth)))));
        }
        shapes = game.shapes().stream().map(this::shapeOf).toList();
        systems = game.systems().stream().map(this::queryOf).toList();
    }

    static Games games() {
        return new Games(ArtemisSteps::new).relationsNote("keeps parents and children in components")
                .reservesOnce("World world = new World(new WorldConfiguration()"
                        + ".expectedEntityCount(capacity));");
    }

    private EntitySubscription subscribe(Aspect.Builder aspect) {
        return world.getAspectSubscriptionManager().get(aspect);
    }

    private Shape shapeOf(Game.Shape shape) {
        ArchetypeBuilder builder = new ArchetypeBuilder().add(Position.class).add(Velocity.class);
        List<ComponentMapper<?>> withValues = new ArrayList<>();
        for (int number : shape.types()) {
            Type type = types.get(number);
            builder.add(type.componentClass());
            if (!type.isTag) {
                withValues.add(type.mapper);
            }
        }
        if (shape.depth() > 0) {
            builder.add(Parent.class).add(Components.depth(shape.depth()));
        }
        ComponentMapper<?>[] mappers = withValues.toArray(ComponentMapper<?>[]::new);
        return new Shape(builder.build(world), mappers, shape.depth() > 0);
    }

    private Query queryOf(Game.Query system) {
        Type reads = types.get(system.reads());
        Aspect.Builder aspect = Aspect.all(List.of(Position.class, reads.componentClass()));
        for (int type : system.with()) {
            aspect.all(List.of(types.get(type).componentClass()));
        }
        for (int type : system.without()) {
            aspect.exclude(List.of(types.get(type).componentClass()));
        }
        return new Query(subscribe(aspect), reads);
    }

    private int idOf(int entity) {
        return (int) handles[entity];
    }

    private void join(int child, int parent) {
        parents.get(child).entity = parent;
        children.create(parent).entities.add(child);
    }

    private void leaveParent(int child) {
        IntBag siblings = children.get(parents.get(child).entity).entities;
        siblings.removeValue(child);
    }

    private void deleteDescendants(int id) {
        Children held = children.get(id);
        for (int i = 0; held != null && i < held.entities.size(); i++) {
            deleteDescendants(held.entities.get(i));
            world.delete(held.entities.get(i));
        }
    }

    @Override
    public void spawn(int number, Births births) {
        Shape shape = shapes.get(number);
        for (int i = 0; i < births.count(); i++) {
            int id = world.create(shape.archetype);
            Position position = positions.get(id);
            position.x = births.position(i, 0);
            position.y = births.position(i, 1);
            position.z = births.position(i, 2);
            Velocity velocity = velocities.get(id);
            velocity.x = births.velocity(i, 0);
            velocity.y = births.velocity(i, 1);
            velocity.z = births.velocity(i, 2);
            for (ComponentMapper<?> mapper : shape.withValues) {
                ((Value) mapper.get(id)).first = births.value(i);
            }
            if (shape.isChild) {
                join(id, idOf(births.parent(i)));
            }
            handles[births.entity(i)] = id;
        }
    }

    @Override
    public void destroy(boolean areParents, Entities entities) {
        for (int i = 0; i < entities.count(); i++) {
            int id = idOf(entities.entity(i));
            if (parents != null && parents.has(id)) {
                leaveParent(id);
            }
            if (areParents && children != null) {
                deleteDescendants(id);
            }
            world.delete(id);
        }
    }

    @Override
    public void add(int number, Changes values) {
        Type type = types.get(number);
        for (int i = 0; i < values.count(); i++) {
            Component added = type.mapper.create(idOf(values.entity(i)));
            if (!type.isTag) {
                ((Value) added).first = values.to(i);
            }
        }
    }

    @Override
    public void remove(int type, Entities entities) {
        ComponentMapper<?> mapper = types.get(type).mapper;
        for (int i = 0; i < entities.count(); i++) {
            mapper.remove(idOf(entities.entity(i)));
        }
    }

    @Override
    public long move() {
        IntBag matches = moving.getEntities();
        int[] ids = matches.getData();
        for (int i = 0, count = matches.size(); i < count; i++) {
            Position position = positions.get(ids[i]);
            Velocity velocity = velocities.get(ids[i]);
            position.x += velocity.x;
            position.y += velocity.y;
            position.z += velocity.z;
        }
        return matches.size();
    }

    @Override
    public long runSystem(int number) {
        Query system = systems.get(number);
        IntBag matches = system.matches.getEntities();
        int[] ids = matches.getData();
        int count = matches.size();
        if (system.reads.isTag) {
            for (int i = 0; i < count; i++) {
                positions.get(ids[i]).y += 1;
            }
        } else {
            ComponentMapper<?> reads = system.reads.mapper;
            for (int i = 0; i < count; i++) {
                positions.get(ids[i]).y += ((Value) reads.get(ids[i])).first;
            }
        }
        return count;
    }

    @Override
    public long lookUp(Entities entities) {
        long tally = 0;
        for (int i = 0; i < entities.count(); i++) {
            Position position = positions.get(idOf(entities.entity(i)));
            tally += position == null ? 0 : position.sum();
        }
        return tally;
    }

    @Override
    public long read(int number, Entities entities) {
        Type type = types.get(number);
        long tally = 0;
        for (int i = 0; i < entities.count(); i++) {
            Component held = type.mapper.get(idOf(entities.entity(i)));
            if (held != null) {
                tally += type.isTag ? 1 : ((Value) held).first;
            }
        }
        return tally;
    }

    @Override
    public void reparent(Changes newParents) {
        for (int i = 0; i < newParents.count(); i++) {
            int child = idOf(newParents.entity(i));
            leaveParent(child);
            join(child, idOf(newParents.to(i)));
        }
    }

    @Override
    public long propagate() {
        long tally = 0;
        for (EntitySubscription level : levels) {
            IntBag matches = level.getEntities();
            int[] ids = matches.getData();
            for (int i = 0, count = matches.size(); i < count; i++) {
                int id = ids[i];
                positions.get(id).z = positions.get(parents.get(id).entity).z + velocities.get(id).z;
            }
            tally += matches.size();
        }
        return tally;
    }

    @Override
    public void retarget(int relation, Changes newTargets) {
        ComponentMapper<? extends Target> links = targets.get(relation);
        for (int i = 0; i < newTargets.count(); i++) {
            links.create(idOf(newTargets.entity(i))).set(idOf(newTargets.to(i)));
        }
    }

    @Override
    public long follow(int relation, Entities entities) {
        ComponentMapper<? extends Target> links = targets.get(relation);
        long tally = 0;
        for (int i = 0; i < entities.count(); i++) {
            tally += positions.get(links.get(idOf(entities.entity(i))).get()).sum();
        }
        return tally;
    }

    @Override
    public void endFrame() {
        world.process();
    }

    /** A composition's number is a short. Artemis fails soon after it wraps, which ends the play. */
    @Override
    public void close() {
        ComponentManager components = world.getComponentManager();
        if (Arrays.stream(handles).anyMatch(id -> components.getIdentity((int) id) < 0)) {
            throw new Games.Unsupported("it has at most " + Short.MAX_VALUE + " combinations of components");
        }
        world.dispose();
    }
}
