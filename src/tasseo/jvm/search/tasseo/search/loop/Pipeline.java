package tasseo.search.loop;

import tasseo.search.enumeration.Goal;
import tasseo.search.enumeration.Term;
import tasseo.search.program.Builtin;
import tasseo.search.program.Node;
import tasseo.search.program.Snippet;
import tasseo.search.program.Variable;
import tasseo.search.value.Copies;
import tasseo.search.value.Literals;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One stream pipeline. It builds its code and what that does, stage by stage. */
final class Pipeline {
    /** What each stage costs, before its lambda. */
    static final int STAGE = 2;

    /** What the stream has at first, and the parameter that stands for it in each lambda. */
    record Feed(Term source, Term element, boolean ofIndices, Variable parameter) {
        Feed(Term source, Term element, boolean ofIndices) {
            this(
                    source,
                    element,
                    ofIndices,
                    new Variable(element.type().boxed(), ofIndices ? "i" : null));
        }

        Node bodyOf(Term term) {
            return term.node.replace(element.node, parameter.read());
        }
    }

    record Key(Term term, boolean descending) {
        int cost() {
            return term.cost + (descending ? 1 : 0);
        }
    }

    /** What a test decides: each element, or only where the stream ends or begins. */
    enum Sieve {
        FILTER("filter"),
        TAKE("takeWhile"),
        DROP("dropWhile");

        final String method;

        Sieve(String method) {
            this.method = method;
        }

        <T> Stream<T> apply(Stream<T> stream, Predicate<T> test) {
            return switch (this) {
                case FILTER -> stream.filter(test);
                case TAKE -> stream.takeWhile(test);
                case DROP -> stream.dropWhile(test);
            };
        }
    }

    /** All of a pipeline but its order. The test and the limit may be null. */
    record Stages(Term item, Sieve sieve, Term test, boolean distinct, Term limit) {
        Stages(Term item, Term test, boolean distinct, Term limit) {
            this(item, Sieve.FILTER, test, distinct, limit);
        }

        int cost() {
            return item.cost
                    + (test == null ? 0 : STAGE + test.cost)
                    + (distinct ? 2 * STAGE : 0)
                    + (limit == null ? 0 : STAGE + limit.cost);
        }
    }

    private final Feed feed;
    private final Stages stages;
    private final List<Key> keys;
    private final Goal goal;
    private final String separator;
    private final List<Node> arguments = new ArrayList<>();
    private final StringBuilder code = new StringBuilder();
    private final List<BiFunction<Stream<Object>, Object[], Stream<Object>>> steps =
            new ArrayList<>();

    /**
     * @param separator what joins the items if the goal is a text, or else null
     */
    Pipeline(Feed feed, Stages stages, List<Key> keys, Goal goal, String separator) {
        this.feed = feed;
        this.stages = stages;
        this.keys = keys;
        this.goal = goal;
        this.separator = separator;
        arguments.add(feed.source.node);
    }

    @SuppressWarnings("unchecked")
    static <T> Comparator<T> order(List<Key> keys, BiFunction<Integer, T, Object> keyOf) {
        return (a, b) -> {
            for (int i = 0; i < keys.size(); i++) {
                int sign = ((Comparable<Object>) keyOf.apply(i, a)).compareTo(keyOf.apply(i, b));
                if (sign != 0) return keys.get(i).descending ? -sign : sign;
            }
            return 0;
        };
    }

    private int lambda(Term term) {
        arguments.add(Node.lambda(feed.parameter, feed.bodyOf(term)));
        return arguments.size() - 1;
    }

    @SuppressWarnings("unchecked")
    private Object apply(Object lambda, Object value) {
        return ((Function<Object, Object>) lambda).apply(value);
    }

    Node write() {
        Type source = feed.source.type();
        Term element = feed.element;
        boolean onlySorts =
                !feed.ofIndices && stages.cost() == element.cost && stages.item == element;
        if (onlySorts
                && goal.base() != null
                && goal.base().node.equals(feed.source.node)
                && !source.element().primitive) return sortInPlace();
        code.append(opening(source));
        if (stages.test != null) {
            int test = lambda(stages.test);
            code.append('.').append(stages.sieve.method).append("($").append(test).append(')');
            steps.add(
                    (stream, given) ->
                            stages.sieve.apply(
                                    stream, value -> (Boolean) apply(given[test], value)));
        }
        boolean sortsItems = keys.size() == 1 && keys.get(0).term == stages.item;
        if (!sortsItems) sort(element);
        if (stages.item != element) {
            int item = lambda(stages.item);
            code.append(".map($").append(item).append(')');
            steps.add((stream, given) -> stream.map(value -> apply(given[item], value)));
        }
        if (stages.distinct) {
            code.append(".distinct()");
            steps.add((stream, given) -> stream.distinct());
        }
        if (sortsItems) sort(stages.item);
        if (stages.limit != null) {
            int limit = arguments.size();
            arguments.add(stages.limit.node);
            code.append(".limit($").append(limit).append(')');
            steps.add((stream, given) -> stream.limit((Integer) given[limit]));
        }
        return collect();
    }

    private String opening(Type source) {
        if (feed.ofIndices)
            return "IntStream.range(0, $0."
                    + (source.isArray() ? "length" : "size()")
                    + ").boxed()";
        if (source.isArray())
            return "Arrays.stream($0)" + (source.element().primitive ? ".boxed()" : "");
        return source.is(Map.class) ? "$0.keySet().stream()" : "$0.stream()";
    }

    private void sort(Term streamed) {
        if (keys.isEmpty()) return;
        StringBuilder comparator = new StringBuilder();
        Function<Object[], Comparator<Object>> order = comparator(streamed, comparator);
        code.append(".sorted(")
                .append(
                        comparator.toString().equals("Comparator.naturalOrder()")
                                ? ""
                                : comparator)
                .append(')');
        steps.add((stream, given) -> stream.sorted(order.apply(given)));
    }

    private Function<Object[], Comparator<Object>> comparator(
            Term streamed, StringBuilder text) {
        int[] places = new int[keys.size()];
        for (int i = 0; i < places.length; i++) {
            Key key = keys.get(i);
            places[i] = key.term == streamed ? -1 : lambda(key.term);
            String direction =
                    key.descending ? "Comparator.reverseOrder()" : "Comparator.naturalOrder()";
            String own = places[i] < 0 ? direction : "$" + places[i];
            if (i > 0)
                text.append(".thenComparing(")
                        .append(own)
                        .append(places[i] >= 0 && key.descending ? ", " + direction : "")
                        .append(')');
            else
                text.append(
                        places[i] < 0
                                ? own
                                : "Comparator.comparing("
                                        + own
                                        + (key.descending ? ").reversed()" : ")"));
        }
        return given ->
                order(
                        keys,
                        (i, value) -> places[i] < 0 ? value : apply(given[places[i]], value));
    }

    @SuppressWarnings("unchecked")
    private Node sortInPlace() {
        Function<Object[], Comparator<Object>> order = comparator(feed.element, code);
        Node subject = feed.source.node;
        Node sorting =
                Snippet.action(
                        (subject.type.isArray() ? "Arrays.sort($0, " : "$0.sort(") + code + ")",
                        given ->
                                (given[0] instanceof Object[] array
                                                ? Arrays.asList(array)
                                                : (List<Object>) given[0])
                                        .sort(order.apply(given)),
                        arguments.toArray(new Node[0]));
        return Node.routine(subject, sorting);
    }

    private Node collect() {
        Type type = goal.type();
        Type item = type.element();
        code.append(
                separator != null
                        ? ".collect(Collectors.joining(" + Literals.java(separator) + "))"
                        : type.isArray()
                                ? item.primitive
                                        ? Builtin.unboxingToArray(item)
                                        : ".toArray(" + type + "::new)"
                                : ".toList()");
        return Snippet.call(
                code.toString(),
                type,
                given -> {
                    Stream<Object> stream =
                            feed.ofIndices
                                    ? IntStream.range(0, Values.sizeOf(given[0]))
                                            .mapToObj(index -> index)
                                    : new ArrayList<Object>(Values.elements(given[0])).stream();
                    for (BiFunction<Stream<Object>, Object[], Stream<Object>> step : steps)
                        stream = step.apply(stream, given);
                    if (separator != null)
                        return stream.map(String::valueOf).collect(Collectors.joining(separator));
                    return type.isArray()
                            ? Copies.arrayOf(item.raw, stream.toList())
                            : stream.toList();
                },
                arguments.toArray(new Node[0]));
    }
}
