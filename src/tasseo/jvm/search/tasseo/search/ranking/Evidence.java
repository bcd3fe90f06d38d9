package tasseo.search.ranking;

import tasseo.common.Json;
import tasseo.search.deduction.Branches;
import tasseo.search.library.Library;
import tasseo.search.library.TypeUniverse;
import tasseo.search.program.Interpreter;
import tasseo.search.program.Macro;
import tasseo.search.program.Member;
import tasseo.search.program.Node;
import tasseo.search.program.Procedure;
import tasseo.search.program.Update;
import tasseo.search.ranking.Findings.Finding;
import tasseo.search.task.Evaluator;
import tasseo.search.task.Task;
import tasseo.search.value.Fields;
import tasseo.search.value.Optionals;
import tasseo.search.value.Temporals;
import tasseo.search.value.Values;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What speaks for and against a solution being the method that was meant. */
public final class Evidence {
    /** A solution that is dearer by one is this much less likely, as a power of two. */
    private static final double BITS_PER_COST = 0.5;

    private static final int RIVALS = 15;

    /** Objects may refer to each other in a circle. */
    private static final int DEEPEST = 4;

    private Evidence() {}

    /** Roughly how many bits of the results a method would have to get right by luck. */
    public static double bitsToExplain(Task task) {
        double bits = 0;
        for (Task.Example example : task.examples)
            bits += bitsIn(example.returns(), 0) + bitsIn(example.after().values(), 0);
        return bits;
    }

    private static double bitsIn(Object given, int depth) {
        Object value = Optionals.unwrap(given);
        if (value instanceof Boolean || value == null) return 1;
        if (value instanceof Number number) {
            double size = Math.abs(number.doubleValue());
            return size != Math.rint(size) ? 12 : Math.min(16, 1 + Math.log1p(size) / Math.log(2));
        }
        if (Temporals.includes(value.getClass())) return 12;
        List<?> parts = Values.elements(value);
        if (parts == null && !Values.isPlain(value)) parts = Fields.partsOf(value);
        double bits = parts == null ? 3 : 0;
        for (Object part : parts == null || depth == DEEPEST ? List.of() : parts)
            bits += bitsIn(part, depth + 1);
        return Math.min(bits, 24);
    }

    /** How many examples have a result of their own that the program returns as a literal. */
    static int recited(Task task, Node program) {
        Set<Long> literals = new HashSet<>();
        for (Node node : program.all()) {
            if (node.kind != Node.Kind.RETURN
                    && node.kind != Node.Kind.CHOICE
                    && node.kind != Node.Kind.DECLARE
                    && node.kind != Node.Kind.ASSIGN) continue;
            for (Node part : node.parts) {
                if (!part.has(inner -> inner.variable != null || inner.kind == Node.Kind.RECURSE)
                        && part.type == task.result)
                    literals.add(Values.hash(Interpreter.evaluate(part, new Object[0])));
            }
        }
        List<Long> results =
                task.examples.stream().map(example -> Values.hash(example.returns())).toList();
        int recited = 0;
        for (int i = 0; i < results.size(); i++) {
            if (literals.contains(results.get(i))
                    && Collections.frequency(results, results.get(i)) == 1
                    && !isDefault(task.examples.get(i).returns())) recited++;
        }
        return recited;
    }

    /** Such as people return for an edge case, which one example is enough to show. */
    private static boolean isDefault(Object result) {
        return result == null
                || result instanceof Boolean
                || Values.sizeOf(result) == 0
                || result instanceof Number number && Math.abs(number.doubleValue()) <= 1;
    }

    /**
     * Whether a program recites half the results or more. A ladder of thresholds does not count:
     * one example for each step is how people describe it.
     */
    public static boolean isMemorised(Task task, Node program) {
        int recited = recited(task, program);
        return recited >= 2 && 2 * recited >= task.examples.size() && !isLadder(program);
    }

    private static boolean isLadder(Node program) {
        Set<Node> compared = new HashSet<>();
        for (Node node : program.all()) {
            if (node.kind != Node.Kind.IF && node.kind != Node.Kind.CHOICE) continue;
            Node test = node.condition();
            if (!test.calls("<") && !test.calls("<=")) return false;
            for (Node side : test.parts) {
                if (side.kind != Node.Kind.LITERAL) compared.add(side);
            }
        }
        return compared.size() == 1 && compared.iterator().next().size() <= 2;
    }

    /**
     * The measures from which the driver works out the chance that the best solution is right.
     *
     * @param guardCost what the tests before its body, which throw, cost beyond plain ones
     */
    public static Map<String, Object> of(
            Finding best,
            int guardCost,
            List<Finding> solutions,
            Library library,
            Evaluator evaluator) {
        Node program = best.program();
        Node body = best.body();
        double cost = best.score() + guardCost;
        int fixedText = recited(library.task, program) > 0 ? 0 : costOfText(body, library);
        boolean isNamedProcedure =
                body.has(node -> node.component instanceof Procedure && isSuggested(node, library));
        return Json.of("cost", cost)
                .and("log_cost", Math.log(Math.max(1, cost)))
                .and("bits", Math.log1p(bitsToExplain(library.task)) / Math.log(2))
                .and("operators", Macro.expanded(body).countOf(Evidence::isArithmetic))
                .and("picks", Macro.expanded(body).countOf(Evidence::picksFixedPlace))
                .and("fixed_text", fixedText)
                .and("object_calls", Math.min(program.countOf(Evidence::isObjectCall), 2))
                .and("named", body.has(node -> isSuggested(node, library)) ? 1 : 0)
                .and("procedure", isNamedProcedure ? 1 : 0)
                .and("lone_branches", loneBranches(program, evaluator))
                .and("agreement", agreement(best, solutions, evaluator));
    }

    /**
     * How many tests only one example needs. A test for null or for nothing is expected to be such.
     */
    private static int loneBranches(Node program, Evaluator evaluator) {
        int lone = 0;
        for (Node node : program.all()) {
            if (node.kind != Node.Kind.IF && node.kind != Node.Kind.CHOICE
                    || Branches.isEdgeCase(node.condition())) continue;
            int passed = 0;
            for (boolean outcome : new boolean[] {true, false}) {
                Node decided = program.replace(node, node.withPart(0, Node.literal(outcome)));
                passed = Math.max(passed, evaluator.passed(decided).cardinality());
            }
            if (passed >= evaluator.task.examples.size() - 1) lone++;
        }
        return lone;
    }

    private static boolean picksFixedPlace(Node node) {
        return Stream.of("[]", "get", "charAt", "subList").anyMatch(node::calls)
                && node.last().kind == Node.Kind.LITERAL;
    }

    private static boolean isArithmetic(Node node) {
        return Stream.of("%", "*", "/", "-", "^", "&", "sqrt", "bitCount").anyMatch(node::calls);
    }

    private static boolean isObjectCall(Node node) {
        return node.component instanceof Member member && !TypeUniverse.isEveryday(member.owner);
    }

    private static boolean isSuggested(Node node, Library library) {
        return library.suggested.contains(
                node.component instanceof Update update ? update.change : node.component);
    }

    /** Text that the results share makes a method dear, but no less likely. */
    private static int costOfText(Node body, Library library) {
        return body.all().stream()
                .filter(node -> node.isLeaf() && node.value instanceof String)
                .mapToInt(node -> library.costOfLiteral(node.value))
                .sum();
    }

    /** The share of the likely solutions that do on the probes what the best does. */
    private static double agreement(Finding best, List<Finding> solutions, Evaluator evaluator) {
        long[] own = evaluator.behaviour(best.program());
        double agreeing = 0;
        double total = 0;
        for (Finding rival : solutions.subList(0, Math.min(solutions.size(), RIVALS))) {
            long[] other = evaluator.behaviour(rival.program());
            boolean agrees =
                    IntStream.range(0, own.length)
                            .noneMatch(i -> Evaluator.contradicts(other[i], own[i]));
            double weight = Math.pow(2, BITS_PER_COST * (best.score() - rival.score()));
            total += weight;
            if (agrees) agreeing += weight;
        }
        return agreeing / total;
    }
}
