package adapter;

import com.artemis.EntitySubscription.SubscriptionListener;
import com.artemis.utils.IntBag;
import java.util.function.IntConsumer;

/** Passes on the entities that join a subscription, or else those that leave it. */
final class Listener implements SubscriptionListener {
    private final boolean hearsGains;
    private final IntConsumer report;

    Listener(boolean hearsGains, IntConsumer report) {
        this.hearsGains = hearsGains;
        this.report = report;
    }

    @Override
    public void inserted(IntBag entities) {
        if (hearsGains) {
            reportEach(entities);
        }
    }

    @Override
    public void removed(IntBag entities) {
        if (!hearsGains) {
            reportEach(entities);
        }
    }

    private void reportEach(IntBag entities) {
        for (int i = 0; i < entities.size(); i++) {
            report.accept(entities.get(i));
        }
    }
}
