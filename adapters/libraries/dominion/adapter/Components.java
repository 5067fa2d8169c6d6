package adapter;

import dev.dominion.ecs.api.Entity;
import ecsuite.GameClasses;
import ecsuite.GameClasses.Made;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;

/** The components of games. Each type, depth and relation is a subclass of one of these. */
public final class Components {
    private static final GameClasses CLASSES = new GameClasses(MethodHandles.lookup());

    private Components() { }

    static final class Position {
        float x;
        float y;
        float z;

        Position(float x, float y, float z) {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        long sum() {
            return (long) (x + y + z);
        }
    }

    record Velocity(float x, float y, float z) { }

    static final class Parent {
        Entity entity;

        Parent(Entity entity) {
            this.entity = entity;
        }
    }

    static final class Children {
        final List<Entity> entities = new ArrayList<>();
    }

    public abstract static class Value {
        int first;
    }

    public abstract static class Tag { }

    public abstract static class Depth { }

    public abstract static class Target {
        Entity entity;
    }

    static Made<?> type(int number, int words) {
        return words == 0 ? CLASSES.subclass(Tag.class, number, 0)
                : CLASSES.subclass(Value.class, number, words - 1);
    }

    static Made<Depth> depth(int depth) {
        return CLASSES.subclass(Depth.class, depth, 0);
    }

    static Made<Target> target(int relation) {
        return CLASSES.subclass(Target.class, relation, 0);
    }
}
