package adapter;

import com.artemis.Component;
import com.artemis.annotations.EntityId;
import com.artemis.utils.IntBag;
import ecsuite.ComponentClasses;
import ecsuite.GameClasses;
import java.lang.invoke.MethodHandles;

/** The components of games. Each type, depth and relation is a subclass of one of these. */
public final class Components {
    private static final GameClasses CLASSES = new GameClasses(MethodHandles.lookup());
    private static final ComponentClasses<Target> LINKS =
            new ComponentClasses<>(MethodHandles.lookup(), Target.class, Link.class);

    private Components() { }

    public static final class Position extends Component {
        float x;
        float y;
        float z;

        long sum() {
            return (long) (x + y + z);
        }
    }

    public static final class Velocity extends Component {
        float x;
        float y;
        float z;
    }

    public static final class Parent extends Component {
        int entity;
    }

    public static final class Children extends Component {
        final IntBag entities = new IntBag(4);
    }

    public abstract static class Value extends Component {
        int first;
    }

    public abstract static class Tag extends Component { }

    public abstract static class Depth extends Component { }

    public abstract static class Target extends Component {
        abstract int get();

        abstract void set(int target);
    }

    /** EntityLinkManager sees only the fields that a class declares, so each relation has a copy. */
    public static final class Link extends Target {
        @EntityId
        public int entity = -1;

        @Override
        int get() {
            return entity;
        }

        @Override
        void set(int target) {
            entity = target;
        }
    }

    static Class<? extends Component> type(int number, int words) {
        return words == 0 ? CLASSES.subclass(Tag.class, number, 0).type()
                : CLASSES.subclass(Value.class, number, words - 1).type();
    }

    static Class<? extends Depth> depth(int depth) {
        return CLASSES.subclass(Depth.class, depth, 0).type();
    }

    static Class<? extends Target> target(int relation) {
        return LINKS.classOf("relation " + relation);
    }
}
