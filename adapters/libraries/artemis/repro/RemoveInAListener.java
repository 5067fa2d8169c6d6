import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.EntitySubscription.SubscriptionListener;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.utils.IntBag;

/** A component that a listener removes is purged before the listeners hear of its removal. */
public final class RemoveInAListener {
    public static final class A extends Component { }

    public static void main(String[] arguments) {
        WorldConfiguration configuration = new WorldConfiguration();
        configuration.setAlwaysDelayComponentRemoval(true);
        World world = new World(configuration);
        SubscriptionListener listener = new SubscriptionListener() {
            @Override
            public void inserted(IntBag entities) {
                world.getMapper(A.class).remove(entities.get(0));
            }

            @Override
            public void removed(IntBag entities) {
                assert world.getMapper(A.class).get(entities.get(0)) != null : "it was not kept";
            }
        };
        world.getAspectSubscriptionManager().get(Aspect.all(A.class)).addSubscriptionListener(listener);

        world.getMapper(A.class).create(world.create());
        world.process();
    }
}
