package tasseo.search.ranking;

import tasseo.search.program.Interpreter;
import tasseo.search.program.Members;
import tasseo.search.program.Node;
import tasseo.search.program.Nodes;
import tasseo.search.program.Procedure;
import tasseo.search.program.Snippet;
import tasseo.search.program.Variable;
import tasseo.search.task.Evaluator;
import tasseo.search.task.Task;
import tasseo.search.value.Copies;
import tasseo.search.value.Type;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Tells whether a program depends on the order of a set or a map, and mends it if it can. */
final class HashOrder {
    private static final long[] ORDERS = {1, -1};
    private static final int PROBES = 12;
    private static final int TURNS = 5000;
    private static final Pattern WALK = Pattern.compile("\\.(stream|entrySet)\\(\\)");
    private static final Node[] NONE = {};

    private final Evaluator evaluator;
    private final List<Object[]> inputs = new ArrayList<>();

    HashOrder(Evaluator evaluator) {
        this.evaluator = evaluator;
        for (Task.Example example : evaluator.task.examples) inputs.add(example.arguments());
        inputs.addAll(evaluator.probes.subList(0, Math.min(evaluator.probes.size(), PROBES)));
    }

    private static boolean makesHashed(Node node) {
        return node.calls("new HashSet") || node.calls("new HashMap");
    }

    /**
     * The program itself if the order of its own hash sets and maps does not matter. Otherwise the
     * same with linked or sorted ones, whichever passes more examples.
     */
    Node mended(Node program) {
        if (!program.has(HashOrder::makesHashed)) return program;
        if (!walksHashed(program) && !differs(program, false)) return program;
        Node linked = replaced(program, LinkedHashSet.class, LinkedHashMap.class);
        Node sorted = replaced(program, TreeSet.class, TreeMap.class);
        return evaluator.passed(sorted).cardinality() > evaluator.passed(linked).cardinality()
                ? sorted
                : linked;
    }

    /** The order may then decide a tie, whether or not any probe has one. */
    private static boolean walksHashed(Node program) {
        for (Node node : program.all()) {
            boolean streams =
                    node.component instanceof Procedure
                            || node.component instanceof Snippet
                                    && WALK.matcher(node.component.name).find();
            Node[] walked =
                    streams
                            ? node.parts
                            : node.kind == Node.Kind.EACH ? new Node[] {node.source()} : NONE;
            if (Arrays.stream(walked).anyMatch(part -> isHashed(part, program))) return true;
        }
        return false;
    }

    private static boolean isHashed(Node value, Node program) {
        if (value.calls("keySet") || value.calls("values"))
            return value.parts.length == 1 && isHashed(value.receiver(), program);
        if (value.kind != Node.Kind.READ) return makesHashed(value);
        return program.has(
                node ->
                        node.kind == Node.Kind.DECLARE
                                && node.variable == value.variable
                                && isHashed(node.expression(), program));
    }

    private static Node replaced(Node program, Class<?> set, Class<?> map) {
        return program.rewrite(
                node -> {
                    Class<?> made = node.type.is(Map.class) ? map : set;
                    if (!makesHashed(node) || !node.type.raw.isAssignableFrom(made)) return node;
                    Node created =
                            Members.call(
                                    Type.of(made, node.type.arguments.toArray(new Type[0])),
                                    "new",
                                    false,
                                    node.parts);
                    return created == null ? node : Nodes.seenAs(node.type, created);
                });
    }

    /**
     * Whether it matters in which order a set or map among the arguments comes, which callers
     * seldom control.
     */
    boolean dependsOnArguments(Node program) {
        return evaluator.task.parameters.stream().anyMatch(HashOrder::isUnordered)
                && differs(program, true);
    }

    private static boolean isUnordered(Variable parameter) {
        return parameter.type.raw == Set.class || parameter.type.raw == Map.class;
    }

    private boolean differs(Node program, boolean ofArguments) {
        for (Object[] input : inputs) {
            Evaluator.Outcome usual = Evaluator.run(new Interpreter(), program, input, TURNS, true);
            for (long order : ORDERS) {
                Interpreter interpreter = new Interpreter();
                Object[] given = input.clone();
                if (!ofArguments) interpreter.hashOrder = order;
                for (Variable parameter : evaluator.task.parameters) {
                    if (ofArguments && isUnordered(parameter) && given[parameter.slot] != null)
                        given[parameter.slot] = Copies.shuffled(given[parameter.slot], order);
                }
                if (!evaluator.alike(
                        usual, Evaluator.run(interpreter, program, given, TURNS, true)))
                    return true;
            }
        }
        return false;
    }
}
