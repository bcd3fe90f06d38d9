package tasseo.explorer.running;

/**
 * How one call ended.
 *
 * @param thrown what it threw, or else where it was stopped
 * @param varies whether it read a clock or random numbers, or has a note
 * @param note null, or what it did that depends on the machine, as in "reads a system property"
 */
public record Outcome(
        Ending ending, Object value, Throwable thrown, boolean varies, long steps, String note) {
    public static final String STARTS_THREAD = "starts a thread";

    public enum Ending {
        RETURNED,
        THREW,
        /** An input's statement had no result, or the receiver was null. */
        SKIPPED,
        /** This version has no such operation. */
        MISSING,
        /** It passed the limit of steps. */
        ENDLESS,
        /** It was blocked, or busy where there are no probes, and the watchdog stopped it. */
        STUCK,
        /** It ran out of memory, or asked for a huge array. */
        EXHAUSTED,
        EXITED,
        /** The sandbox stopped something that it tried. */
        FORBIDDEN
    }

    static Outcome notRun(Ending ending) {
        return new Outcome(ending, null, null, false, 0, null);
    }

    /** Whether the call was broken off at some point of its work, so that nothing may follow it. */
    public boolean isFinal() {
        return ending.compareTo(Ending.ENDLESS) >= 0 || thrown instanceof StackOverflowError;
    }
}
