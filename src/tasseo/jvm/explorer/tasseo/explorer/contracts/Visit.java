package tasseo.explorer.contracts;

/** One call of a watched method, from its entry to its exit. */
public final class Visit {
    /** Which of its exits the method took, or a negative number if it threw. */
    public int exit;

    /** What it threw, if it did. */
    public Throwable thrown;

    Site site;
    boolean isSampled;
    Site whole; // where its object's invariants are stated, if they must hold after it
    Class<?> owner;
    Object self;
    Object[] arguments;
    Object result;
    long state; // a hash of the receiver and the arguments on entry
    int depth; // how many watched calls are under way around it
    Object[] values; // of the site's formulas so far; null if the visit is not looked at

    Visit() {}
}
