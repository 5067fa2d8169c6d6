package adapter;

import com.artemis.Component;

/** What every component class here extends. A tag leaves its value at 0. */
public abstract class Cell extends Component {
    long value;

    /** Each catalogue type is a copy of this class. */
    public static final class Template extends Cell { }
}
