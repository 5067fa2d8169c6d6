package adapter;

import com.artemis.ArchetypeBuilder;
import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.EntityTransmuterFactory;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.utils.Bag;
import com.artemis.utils.IntBag;
import ecsuite.Claims;
import ecsuite.ComponentClasses;
import ecsuite.Observer;
import ecsuite.Request;
import ecsuite.Server;
import ecsuite.Status;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/**
 * A world of Artemis-odb. A handle is the entity's id plus 1. With --delayed, a removed component
 * is kept until the listeners have been told.
 */
public final class Adapter {
    private static final ComponentClasses<Cell> CLASSES =
            new ComponentClasses<>(MethodHandles.lookup(), Cell.class, Cell.Template.class);

    private final OneSystem system = new OneSystem();
    private final World world;
    private int listenerCount;

    /** Subscriptions are brought up to date before a system runs, so queries are read in one. */
    private static final class OneSystem extends BaseSystem {
        private Runnable work;

        void run(Runnable next) {
            if (work != null) {
                next.run();
                return;
            }
            work = next;
            world.process();
            work = null;
        }

        @Override
        protected void processSystem() {
            work.run();
        }
    }

    private Adapter(boolean delaysRemoval) {
        WorldConfiguration configuration = new WorldConfiguration().setSystem(system);
        configuration.setAlwaysDelayComponentRemoval(delaysRemoval);
        world = new World(configuration);
    }

    public static void main(String[] arguments) throws IOException {
        boolean delaysRemoval = List.of(arguments).contains("--delayed");
        String name = delaysRemoval ? "Artemis-odb, delayed" : "Artemis-odb";
        Claims claims = Claims.ofMavenArtifact(name, "net.onedaybeard.artemis/artemis-odb")
                .types(Claims.INTEGERS).types(Claims.TAGS).types(Claims.WIDE_INTEGERS)
                .types(List.of("Long"))
                .features("add", "none-of", "any-of", "bare-queries", "empty-queries")
                .features("cached-queries", "count", "list-ids", "add-several", "remove-several")
                .features("observers", "reactions", "write-matching")
                .declare("deaths", "end-of-frame", "World.delete: schedules the deletion")
                .declare("dead-read", "ignored", "ComponentMapper.has: false once it is removed")
                .declare("dead-write", "undefined",
                        "World.delete: adding or removing components will likely throw")
                .declare("dead-destroy", "undefined",
                        "World.getEntity: make sure to not retain ids of deleted entities")
                .declare("dead-deferred", "undefined",
                        "World.delete: adding or removing components will likely throw")
                .declare("iteration-changes", "any",
                        "ComponentMapper.remove: subscriptions change only after the system")
                .declare("slot-reuses", "0", "World.create: gives a new or reused entity id");
        if (!delaysRemoval) {
            claims.games(ArtemisSteps.games());
        }
        Server.serve(claims, request -> new Adapter(delaysRemoval));
    }

    private static int entityOf(Request request) {
        return (int) request.entity() - 1;
    }

    private static List<Class<? extends Component>> classesOf(List<String> ids) {
        return new ArrayList<>(ids.stream().map(CLASSES::classOf).toList());
    }

    private ComponentMapper<? extends Cell> mapper(String id) {
        return world.getMapper(CLASSES.classOf(id));
    }

    public void define(Request request) {
        mapper(request.id());
    }

    public void worldFree(Request request) {
        world.dispose();
    }

    public void endFrame(Request request) {
        system.run(() -> { });
    }

    /** Listeners hear only a frame's net effect, so while there are any, each change ends one. */
    private void tellListeners(Request request) {
        if (listenerCount > 0) {
            endFrame(request);
        }
    }

    /** Artemis has two ways to spawn, and both are used. */
    public long spawn(Request request) {
        List<Request> values = request.values();
        ArchetypeBuilder archetype = new ArchetypeBuilder();
        values.forEach(value -> archetype.add(CLASSES.classOf(value.id())));
        int entity = values.size() < 2 ? world.create() : world.create(archetype.build(world));
        values.forEach(value -> mapper(value.id()).create(entity).value = value.value());
        tellListeners(request);
        return entity + 1L;
    }

    public void destroy(Request request) {
        world.delete(entityOf(request));
        tellListeners(request);
    }

    public boolean alive(Request request) {
        return request.entity() != 0 && world.getEntityManager().isActive(entityOf(request));
    }

    public void add(Request request) {
        mapper(request.id()).create(entityOf(request));
        tellListeners(request);
    }

    public void set(Request request) {
        mapper(request.id()).create(entityOf(request)).value = request.value();
        tellListeners(request);
    }

    public long get(Request request) {
        if (!has(request)) {
            throw new Status("absent");
        }
        return mapper(request.id()).get(entityOf(request)).value;
    }

    public boolean has(Request request) {
        return request.entity() != 0 && mapper(request.id()).has(entityOf(request));
    }

    public void remove(Request request) {
        mapper(request.id()).remove(entityOf(request));
        tellListeners(request);
    }

    /** A transmuter takes no values, so the new components get theirs afterwards. */
    public void addSeveral(Request request) {
        int entity = entityOf(request);
        List<Request> values = request.values();
        EntityTransmuterFactory change = new EntityTransmuterFactory(world);
        values.forEach(value -> change.add(CLASSES.classOf(value.id())));
        values.removeIf(value -> mapper(value.id()).has(entity));
        change.build().transmute(entity);
        values.forEach(value -> mapper(value.id()).get(entity).value = value.value());
        tellListeners(request);
    }

    public void removeSeveral(Request request) {
        EntityTransmuterFactory change = new EntityTransmuterFactory(world);
        classesOf(request.ids()).forEach(change::remove);
        change.build().transmute(entityOf(request));
        tellListeners(request);
    }

    public List<String> listIds(Request request) {
        Bag<Component> held = new Bag<>();
        if (request.entity() != 0) {
            world.getComponentManager().getComponentsFor(entityOf(request), held);
        }
        List<String> ids = new ArrayList<>();
        held.forEach(component -> ids.add(CLASSES.nameOf(component.getClass())));
        return ids;
    }

    public int count(Request request) {
        endFrame(request);
        return world.getAspectSubscriptionManager().get(Aspect.all()).getEntities().size();
    }

    public EntitySubscription queryNew(Request request) {
        return subscription(request, request.terms("all"));
    }

    private EntitySubscription subscription(Request request, List<String> required) {
        return world.getAspectSubscriptionManager().get(
                Aspect.all(classesOf(required))
                        .one(classesOf(request.terms("any")))
                        .exclude(classesOf(request.terms("none"))));
    }

    public List<List<Long>> queryRun(Request request) {
        return rows(() -> (EntitySubscription) request.object(), request.columns());
    }

    public List<List<Long>> query(Request request) {
        return rows(() -> queryNew(request), request.columns());
    }

    public void iterate(Request request, LongConsumer visit) {
        visitMatches(() -> queryNew(request), visit);
    }

    public void writeMatching(Request request) {
        List<String> required = new ArrayList<>(List.of(request.id()));
        required.addAll(request.terms("all"));
        visitMatches(() -> subscription(request, required),
                handle -> mapper(request.id()).get((int) handle - 1).value = request.value());
    }

    public Runnable observe(Request request, Observer observer) {
        boolean hearsGains = request.kind().equals("add");
        boolean needsValue = !hearsGains && !Claims.TAGS.contains(request.id());
        if (needsValue && !world.isAlwaysDelayComponentRemoval()) {
            throw new Status("unsupported");
        }
        // Earlier changes are not for this listener.
        endFrame(request);
        ComponentMapper<? extends Cell> cells = mapper(request.id());
        Listener listener = new Listener(hearsGains, entity -> {
            Cell cell = cells.get(entity);
            observer.report(entity + 1L, cell == null ? null : cell.value);
        });
        EntitySubscription holders = world.getAspectSubscriptionManager()
                .get(Aspect.all(classesOf(List.of(request.id()))));
        holders.addSubscriptionListener(listener);
        listenerCount++;
        return () -> {
            listenerCount--;
            holders.removeSubscriptionListener(listener);
        };
    }

    private void visitMatches(Supplier<EntitySubscription> subscription, LongConsumer visit) {
        system.run(() -> {
            IntBag matches = subscription.get().getEntities();
            for (int i = 0, count = matches.size(); i < count; i++) {
                visit.accept(matches.get(i) + 1L);
            }
        });
    }

    private List<List<Long>> rows(Supplier<EntitySubscription> subscription, List<String> columns) {
        List<List<Long>> rows = new ArrayList<>();
        visitMatches(subscription, handle -> {
            List<Long> row = new ArrayList<>(List.of(handle));
            for (String id : columns) {
                Cell cell = mapper(id).get((int) handle - 1);
                row.add(cell == null ? null : cell.value);
            }
            rows.add(row);
        });
        return rows;
    }
}
