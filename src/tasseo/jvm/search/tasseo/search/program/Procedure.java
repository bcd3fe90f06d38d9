package tasseo.search.program;

import tasseo.search.value.Type;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * An idiom of several statements. It is written out in place if the method returns its value, and
 * as a helper method otherwise.
 */
public final class Procedure extends Snippet {
    /**
     * A procedure as its table has it.
     *
     * @param lines the body, indented by one level
     * @param bindings what its type variables stand for
     */
    public record Code(
            String name, List<String> parameters, List<String> lines, Map<String, Type> bindings) {}

    /** The loop turns that one call may take. A call of itself or a new array counts as several. */
    private static final int MOST_TURNS = 30_000;

    private static final int TURN_EFFORT = 25;

    /** The turns that this thread's calls have taken, and that nobody has paid for yet. */
    private static final ThreadLocal<long[]> UNPAID = ThreadLocal.withInitial(() -> new long[1]);

    public final Code code;

    /**
     * @param function takes the arguments, and then an array with the number of turns left
     */
    public Procedure(
            Code code, Function<Object[], Object> function, Type result, Type... parameters) {
        super(
                String.join("\n", code.lines),
                arguments -> metered(function, arguments),
                result,
                parameters);
        this.code = code;
    }

    public static boolean givesText(Node node) {
        return node.component instanceof Procedure && node.type == Type.STRING;
    }

    private static Object metered(Function<Object[], Object> function, Object[] arguments) {
        long[] left = {MOST_TURNS};
        Object[] all = Arrays.copyOf(arguments, arguments.length + 1);
        all[arguments.length] = left;
        try {
            return function.apply(all);
        } finally {
            UNPAID.get()[0] += MOST_TURNS - Math.max(0, left[0]);
        }
    }

    @Override
    public long takeExtraEffort() {
        long[] unpaid = UNPAID.get();
        long effort = TURN_EFFORT * unpaid[0];
        unpaid[0] = 0;
        return effort;
    }

    @Override
    boolean needsVariable(int index) {
        return false;
    }

    @Override
    boolean captures(int index) {
        return false;
    }
}
