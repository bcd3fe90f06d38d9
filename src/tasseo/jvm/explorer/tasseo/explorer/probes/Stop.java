package tasseo.explorer.probes;

/** Unwinds a call that must not go on. If the code catches it, the next probe throws it again. */
public final class Stop extends Error {
    private static final long serialVersionUID = 1;

    public enum Reason {
        ENDLESS,
        STUCK,
        EXHAUSTED,
        EXITED
    }

    public final Reason reason;

    public Stop(Reason reason) {
        super(reason.name(), null, false, true);
        this.reason = reason;
    }
}
