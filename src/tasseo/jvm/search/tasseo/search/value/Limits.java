package tasseo.search.value;

/** How much a candidate may use before it counts as having failed. */
public final class Limits {
    /** The longest text, array or collection. A loop that doubles a value is stopped here. */
    public static final int LARGEST_VALUE = 20_000;

    /** The loop turns that a deduced program may take on one example. */
    public static final int MOST_TURNS = 150_000;

    /** The most digits in a decimal, and bytes in an integer. Arithmetic on more is quadratic. */
    private static final int LARGEST_NUMBER = 400;

    private Limits() {}

    /** The value, or a failure if it is too large. */
    public static Object bounded(Object value) {
        boolean large =
                value instanceof Number
                        ? Values.weight(value) > LARGEST_NUMBER
                        : Values.sizeOf(value) > LARGEST_VALUE;
        return large ? Values.FAILURE : value;
    }
}
