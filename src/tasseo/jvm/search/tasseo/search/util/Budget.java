package tasseo.search.util;

/**
 * An allowance of work. Work is counted rather than timed, so that a seed repeats a run whatever
 * else the machine is doing. One unit is meant to be about a nanosecond.
 */
public final class Budget {
    private final Budget parent;
    private final long limit;
    private long spent;
    private volatile boolean cancelled;

    public Budget(long limit) {
        this(null, limit);
    }

    private Budget(Budget parent, long limit) {
        this.parent = parent == null || parent.parent == null ? parent : parent.parent;
        this.limit = limit;
    }

    /** A separate allowance that ends when the search does. */
    public Budget portion(double share) {
        return new Budget(this, (long) (limit * share));
    }

    public Budget of(long work) {
        return new Budget(this, work);
    }

    public long limit() {
        return limit;
    }

    /** Records work, and says whether any allowance is left. */
    public boolean spend(long work) {
        spent += work;
        return hasLeft();
    }

    public boolean hasLeft() {
        return spent < limit && !(parent == null ? this : parent).cancelled;
    }

    /** Ends this allowance and all that were made from it. */
    public void cancel() {
        cancelled = true;
    }
}
