package adapter;

import dev.dominion.ecs.api.Composition;
import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import ecsuite.Claims;
import ecsuite.ComponentClasses;
import ecsuite.Request;
import ecsuite.Server;
import ecsuite.Status;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** A Dominion. Its entities are objects, so a handle is a place in the order of their making. */
public final class Adapter {
    private static final ComponentClasses<Cell> CLASSES =
            new ComponentClasses<>(MethodHandles.lookup(), Cell.class, Cell.Template.class);

    /** Stands for handle 0, since Dominion has no null entity. */
    private static Entity deleted;

    private final Dominion world = Dominion.create();
    private final List<Entity> entities = new ArrayList<>(List.of(deleted));
    private final Map<Entity, Long> handles = new IdentityHashMap<>();

    public static void main(String[] arguments) throws IOException {
        System.setProperty("dominion.show-banner", "false");
        Dominion apart = Dominion.create();
        deleted = apart.createEntity();
        apart.deleteEntity(deleted);

        // Dominion files a class under its identity hash. These would depend on the earlier cases.
        for (List<String> names : List.of(Claims.INTEGERS, Claims.TAGS, Claims.WIDE_INTEGERS)) {
            names.forEach(name -> System.identityHashCode(CLASSES.classOf(name)));
        }

        Claims claims = Claims.ofMavenArtifact("Dominion", "dev.dominion.ecs/dominion-ecs-engine")
                .types(Claims.INTEGERS).types(Claims.TAGS).types(Claims.WIDE_INTEGERS)
                .types(List.of("Long"))
                .features("add", "none-of", "empty-queries")
                .features("add-several", "remove-several", "write-matching")
                .games(DominionSteps.games())
                .declare("add-existing", "error",
                        "PreparedComposition: a duplicate component type is not allowed")
                .declare("set-missing", "undefined",
                        "Entity has no set: a game writes to the object that get returns")
                .declare("repeated-terms", "undefined",
                        "ClassIndex.getIndexKeyByType: duplicate object types are not allowed")
                .declare("dead-read", "ignored", "IntEntity.has and get: false and null")
                .declare("dead-write", "ignored", "IntEntity.add and removeType: return at once")
                .declare("dead-destroy", "error",
                        "Dominion.deleteEntity: false if the entity has already been deleted")
                .declare("iteration-changes", "non-structural",
                        "Results promises nothing about changes, and ResultSet walks the live compositions");
        Server.serve(claims, request -> new Adapter());
    }

    private static Cell component(Request value) {
        Cell cell = CLASSES.make(value.id());
        cell.value = value.value();
        return cell;
    }

    private static Class<?>[] classesOf(List<String> ids) {
        return ids.stream().map(CLASSES::classOf).toArray(Class<?>[]::new);
    }

    @SuppressWarnings("unchecked") // The modifiers are typed by class, and these are made at run time.
    private static Class<Cell> classOf(Cell cell) {
        return (Class<Cell>) cell.getClass();
    }

    private Entity entityOf(Request request) {
        return entities.get((int) request.entity());
    }

    public void worldFree(Request request) {
        world.close();
    }

    public long spawn(Request request) {
        Entity entity = world.createEntity(request.values().stream().map(Adapter::component).toArray());
        handles.put(entity, (long) entities.size());
        entities.add(entity);
        return handles.get(entity);
    }

    public void destroy(Request request) {
        if (!world.deleteEntity(entityOf(request))) {
            throw new Status("dead");
        }
    }

    public boolean alive(Request request) {
        return !entityOf(request).isDeleted();
    }

    public void add(Request request) {
        try {
            entityOf(request).add(component(request));
        } catch (IllegalArgumentException duplicate) {
            throw new Status("refused");
        }
    }

    public void set(Request request) {
        Cell cell = entityOf(request).get(CLASSES.classOf(request.id()));
        if (cell != null) {
            cell.value = request.value();
        }
    }

    public long get(Request request) {
        Cell cell = entityOf(request).get(CLASSES.classOf(request.id()));
        if (cell == null) {
            throw new Status("absent");
        }
        return cell.value;
    }

    public boolean has(Request request) {
        return entityOf(request).has(CLASSES.classOf(request.id()));
    }

    public void remove(Request request) {
        entityOf(request).removeType(CLASSES.classOf(request.id()));
    }

    /** Unlike an entity's own calls, a modifier says nothing of deleted entities, and throws on them. */
    private Entity modifiable(Request request) {
        if (!alive(request)) {
            throw new Status("unsupported");
        }
        return entityOf(request);
    }

    public void addSeveral(Request request) {
        Cell[] cells = request.values().stream().map(Adapter::component).toArray(Cell[]::new);
        Composition change = world.composition();
        Entity entity = modifiable(request);
        world.modifyEntity(switch (cells.length) {
            case 1 -> change.byAdding1AndRemoving(classOf(cells[0])).withValue(entity, cells[0]);
            case 2 -> change.byAdding2AndRemoving(classOf(cells[0]), classOf(cells[1]))
                    .withValue(entity, cells[0], cells[1]);
            case 3 -> change.byAdding3AndRemoving(classOf(cells[0]), classOf(cells[1]), classOf(cells[2]))
                    .withValue(entity, cells[0], cells[1], cells[2]);
            default -> throw new Status("unsupported");
        });
    }

    public void removeSeveral(Request request) {
        Composition.ByRemoving change = world.composition().byRemoving(classesOf(request.ids()));
        world.modifyEntity(change.withValue(modifiable(request)));
    }

    public List<List<Long>> query(Request request) {
        List<String> required = request.terms("all");
        List<String> columns = request.columns();
        List<List<Long>> rows = new ArrayList<>();
        findEach(request, match -> {
            List<Long> row = new ArrayList<>(List.of(handles.getOrDefault(match.entity(), 0L)));
            for (String id : columns) {
                Cell cell = match.component(required.indexOf(id), CLASSES.classOf(id));
                row.add(cell == null ? null : cell.value);
            }
            rows.add(row);
        });
        return rows;
    }

    public void iterate(Request request, LongConsumer visit) {
        findEach(request, match -> visit.accept(handles.getOrDefault(match.entity(), 0L)));
    }

    public void writeMatching(Request request) {
        List<String> required = new ArrayList<>(List.of(request.id()));
        required.addAll(request.terms("all"));
        Match.findEach(world, classesOf(required), classesOf(request.terms("none")),
                match -> match.component(0, CLASSES.classOf(request.id())).value = request.value());
    }

    private void findEach(Request request, Consumer<Match> visit) {
        Match.findEach(world, classesOf(request.terms("all")), classesOf(request.terms("none")), visit);
    }
}
