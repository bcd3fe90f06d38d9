package tasseo.search.value;

/** How much a candidate may use before it counts as having failed. */
public final class Limits {
    /** The longest text, array or collection. A loop that doubles a value is stopped here. */
    public static final int LARGEST_VALUE = 20_000;

    /** The loop turns that a deduced program may take on one example. */
    public static final int MOST_TURNS = 150_000;

    private Limits() {}

    /** The value, or a failure if it is too large. */
    public static Object bounded(Object value) {
        boolean large =
                value instanceof Number
                        ? Values.weight(value) > LARGEST_VALUE / 10
                        : Values.sizeOf(value) > LARGEST_VALUE;
        return large ? Values.FAILURE : value;
    }
}
