package tasseo.search.program;

import tasseo.search.value.Limits;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A piece of Java that the engine does not look into: its code, with {@code $0}, {@code $1} and so
 * on for the arguments, and a function that does the same.
 */
public sealed class Snippet extends Component permits Procedure {
    /** A literal, a word, or a symbol of the code. White space is a token too. */
    public static final Pattern TOKEN =
            Pattern.compile("\"(?:[^\"\\\\]|\\\\.)*\"|'(?:[^'\\\\]|\\\\.)*'|[\\w$]+|->|::|.");

    private static final Pattern MEMBER =
            Pattern.compile("(?<=\\.)\\w+(?=\\()|(?<=::)\\w+|new \\w+");

    /** Code whose time or memory grows with a number, or with the distance between two dates. */
    private static final Pattern GROWS =
            Pattern.compile(
                    "repeat|range|nCopies|pow|iterate|Scale|divide|datesUntil|new \\w+\\[|\"%[-0.]?\"|MathContext|copyOf|movePoint");

    private static final int LARGEST_SIZE = 1000;
    private static final Pattern SLOW =
            Pattern.compile("[fF]ormat|Normalizer|URL|Pattern|replaceAll|matches|split");

    /** The types of the parameters as they are written, so possibly boxes. */
    public final Type[] declaredParameters;

    private final Function<Object[], Object> function;
    private final Type declared;
    private final boolean grows;
    private final int effort;
    private List<String> tokens;

    public Snippet(
            String code, Function<Object[], Object> function, Type result, Type... parameters) {
        super(code, result, parameters);
        this.function = function;
        declared = result;
        declaredParameters = parameters;
        grows = GROWS.matcher(code).find();
        effort =
                SLOW.matcher(code).find()
                        ? 400
                        : code.contains("tream") ? 200 : result.primitive ? 25 : 60;
    }

    /** A call of a snippet that is made for these arguments. */
    public static Node call(
            String code, Type result, Function<Object[], Object> function, Node... arguments) {
        Type[] types = Arrays.stream(arguments).map(argument -> argument.type).toArray(Type[]::new);
        return new Snippet(code, function, result, types).of(arguments);
    }

    /** The same, as a statement that changes its first argument. */
    public static Node action(String code, Consumer<Object[]> action, Node... arguments) {
        Node call =
                call(
                        code,
                        Type.VOID,
                        values -> {
                            action.accept(values);
                            return null;
                        },
                        arguments);
        call.component.changes = 0;
        return call;
    }

    public List<String> tokens() {
        if (tokens == null) tokens = TOKEN.matcher(name).results().map(MatchResult::group).toList();
        return tokens;
    }

    /** The names of the members that some code calls. */
    public static List<String> membersIn(String code) {
        return MEMBER.matcher(code).results().map(MatchResult::group).distinct().toList();
    }

    /** Whether the code has an argument twice or in a lambda, where it must be a variable. */
    boolean needsVariable(int index) {
        return Collections.frequency(tokens(), "$" + index) > 1 || captures(index);
    }

    boolean captures(int index) {
        int depth = 0;
        int lambdaDepth = -1;
        for (String token : tokens()) {
            if (token.equals("(")) depth++;
            if (token.equals(")")) depth--;
            if (depth < lambdaDepth || depth == lambdaDepth && token.equals(",")) lambdaDepth = -1;
            if (token.equals("->") && lambdaDepth < 0) lambdaDepth = depth;
            if (token.equals("$" + index) && lambdaDepth >= 0) return true;
        }
        return false;
    }

    @Override
    public Object apply(Object[] arguments) {
        if (grows && isLarge(arguments)) return Values.FAILURE;
        try {
            Object value = function.apply(arguments);
            return Limits.bounded(changes < 0 ? value : arguments[changes]) == Values.FAILURE
                    ? Values.FAILURE
                    : value;
        } catch (RuntimeException | StackOverflowError thrown) {
            return Values.FAILURE;
        }
    }

    private static boolean isLarge(Object[] arguments) {
        LocalDate other = null;
        for (int i = 0; i < arguments.length; i++) {
            Object argument = arguments[i];
            boolean isSubject = i == 0 && arguments.length > 1;
            if (!isSubject
                    && argument instanceof Integer size
                    && Math.abs((long) size) > LARGEST_SIZE) return true;
            if (!(argument instanceof LocalDate date)) continue;
            if (other != null && Math.abs(date.toEpochDay() - other.toEpochDay()) > LARGEST_SIZE)
                return true;
            other = date;
        }
        return false;
    }

    @Override
    public int effort() {
        return effort;
    }

    @Override
    public boolean givesBox() {
        return declared != result;
    }
}
