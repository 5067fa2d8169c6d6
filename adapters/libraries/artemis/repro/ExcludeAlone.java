import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.World;

/** A new subscription is not told of the composition that has no component. */
public final class ExcludeAlone {
    public static final class A extends Component { }

    public static void main(String[] arguments) {
        World world = new World();
        world.create();
        world.process();

        int matches = world.getAspectSubscriptionManager().get(Aspect.exclude(A.class)).getEntities().size();

        assert matches == 1 : "expected 1 match, got " + matches;
    }
}
