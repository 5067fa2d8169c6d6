package ecsuite;

/** An answer other than "ok": throw new Status("absent"). */
public final class Status extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Status(String name) {
        super(name, null, false, false);
    }
}
