package tasseo.search.ranking;

import tasseo.search.library.CostModel;
import tasseo.search.program.Candidate;
import tasseo.search.program.Lowering;
import tasseo.search.program.Macro;
import tasseo.search.program.Member;
import tasseo.search.program.Node;
import tasseo.search.program.Snippet;
import tasseo.search.program.Variable;
import tasseo.search.task.Evaluator;
import tasseo.search.task.Task;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The solutions and partial successes of a search. What it holds does not depend on their order.
 */
public final class Findings {
    /**
     * A body, its lowered program, and how that did.
     *
     * @param score its cost, plus penalties for what makes it unlikely to be what the user meant
     */
    public record Finding(
            Node body,
            Node program,
            BitSet passed,
            double score,
            Set<String> keys,
            String strategy,
            double seconds) {}

    private static final int MOST_SOLUTIONS = 30;
    private static final int MOST_PARTIALS = 20;

    private static final int UNUSED_PARAMETER = 9;

    /** For using nothing of a sequence but its length; twice as much in a program that loops. */
    private static final int UNREAD_ELEMENTS = 3;

    /** For only returning a parameter or a literal, which nobody needs a method for. */
    private static final int DOES_NOTHING = 8;

    /** For such as {@code 100 / n}, which fits examples by chance more often than by design. */
    private static final int DIVIDES_CONSTANT = 3;

    /** A bonus: whoever gives a constant expects it to be needed. */
    private static final double USES_CONSTANT = 1.5;

    private static final int DISTURBS_ARGUMENT = 12;
    private static final int DEPENDS_ON_ORDER = 3;

    /** For searching a text that was only just put together. */
    private static final int UNDOES_JOINING = 4;

    /** For moving a month's last day by months, which gives the 28th of January from February. */
    private static final int LOSES_END_OF_MONTH = 6;

    /** For each example whose result is returned as a literal. */
    private static final int RECITES = 2;

    /**
     * For a decimal that is equal to an example's, but has more or fewer digits after the point.
     */
    private static final int OTHER_SCALE = 8;

    /** To break a tie: people pass their parameters on in the order in which they came. */
    private static final double REORDERS = 0.1;

    /** For throwing on every probe; a few throws may only be the method's preconditions. */
    private static final double THROWING = 10;

    /** Simpler first: by score, then size, and last by anything that is the same in every run. */
    private static final Comparator<Finding> SIMPLER =
            Comparator.comparingDouble(Finding::score)
                    .thenComparingInt(finding -> finding.program.size())
                    .thenComparingInt(finding -> finding.program.hashCode());

    private final Evaluator evaluator;
    private final HashOrder hashOrder;
    private final long started = System.nanoTime();
    private final Set<Candidate> offered = ConcurrentHashMap.newKeySet();
    private final List<Finding> solutions = new ArrayList<>();
    private final Map<BitSet, Finding> partials = new HashMap<>();

    public Findings(Evaluator evaluator) {
        this.evaluator = evaluator;
        hashOrder = new HashOrder(evaluator);
    }

    public void offer(Node body, int cost, String strategy) {
        if (!offered.add(new Candidate(body, cost))) return;
        Node program = hashOrder.mended(Lowering.lower(body, evaluator.task.parameters));
        BitSet passed = evaluator.passed(program);
        if (passed.isEmpty()) return;
        boolean solves = passed.cardinality() == evaluator.task.examples.size();
        Finding finding =
                new Finding(
                        body,
                        program,
                        passed,
                        cost + (solves ? penalties(program) : 0),
                        CostModel.keysOf(Macro.expanded(body)),
                        strategy,
                        seconds());
        synchronized (this) {
            if (!solves) {
                partials.merge(passed, finding, (a, b) -> SIMPLER.compare(a, b) <= 0 ? a : b);
                return;
            }
            if (solutions.stream().anyMatch(known -> SIMPLER.compare(known, finding) == 0)) return;
            solutions.add(finding);
            solutions.sort(SIMPLER);
            if (solutions.size() > MOST_SOLUTIONS) solutions.remove(MOST_SOLUTIONS);
        }
    }

    private double penalties(Node program) {
        double penalty = evaluator.disturbs(program) ? DISTURBS_ARGUMENT : 0;
        boolean validates = evaluator.task.cases.size() > evaluator.task.examples.size();
        if (!validates && program.size() == 3 && program.last().kind == Node.Kind.RETURN)
            penalty += DOES_NOTHING;
        if (hashOrder.dependsOnArguments(program)) penalty += DEPENDS_ON_ORDER;
        penalty += RECITES * Evidence.recited(evaluator.task, program);
        if (program.has(Findings::searchesJoinedText)) penalty += UNDOES_JOINING;
        if (program.has(Findings::shiftsEndOfMonth)) penalty += LOSES_END_OF_MONTH;
        if (program.has(Findings::reordersParameters)) penalty += REORDERS;
        if (missesScale(program)) penalty += OTHER_SCALE;
        penalty += DIVIDES_CONSTANT * program.countOf(Findings::dividesConstant);
        for (Object constant : evaluator.task.constants) {
            if (hasLiteral(program, String.valueOf(constant))) penalty -= USES_CONSTANT;
        }
        for (Variable parameter :
                evaluator.task.isGuard ? List.<Variable>of() : evaluator.task.parameters) {
            if (!program.mentions(parameter)) {
                penalty += UNUSED_PARAMETER;
            } else if (onlyMeasures(program, parameter)) {
                penalty += UNREAD_ELEMENTS * (program.has(Node::isLoop) ? 2 : 1);
            }
        }
        for (long behaviour : evaluator.behaviour(program)) {
            if (behaviour == Evaluator.THROWS) penalty += THROWING / evaluator.probes.size();
        }
        return penalty;
    }

    private static boolean hasLiteral(Node program, String text) {
        return program.has(
                node -> node.kind == Node.Kind.LITERAL && text.equals(String.valueOf(node.value)));
    }

    private boolean missesScale(Node program) {
        for (Task.Example example : evaluator.task.examples) {
            if (example.returns() instanceof BigDecimal wanted
                    && !wanted.equals(evaluator.run(program, example.arguments()).returned()))
                return true;
        }
        return false;
    }

    private static boolean reordersParameters(Node node) {
        for (int i = 1; node.component instanceof Snippet && i < node.parts.length; i++) {
            Node before = node.parts[i - 1];
            Node after = node.parts[i];
            if (before.kind == Node.Kind.READ
                    && after.kind == Node.Kind.READ
                    && before.type == after.type
                    && before.variable.slot > after.variable.slot) return true;
        }
        return false;
    }

    private static boolean searchesJoinedText(Node node) {
        return (node.calls("indexOf") || node.calls("lastIndexOf")) && node.receiver().calls("+");
    }

    private static boolean shiftsEndOfMonth(Node node) {
        return (node.calls("plusMonths") || node.calls("minusMonths"))
                && CostModel.keysOf(node.receiver()).contains("lastDayOfMonth");
    }

    private static boolean dividesConstant(Node node) {
        return (node.calls("/") || node.calls("%"))
                && !node.type.isFloating()
                && node.left().kind == Node.Kind.LITERAL;
    }

    private static boolean onlyMeasures(Node program, Variable sequence) {
        int measured =
                program.countOf(
                        node ->
                                (node.calls("length") || node.calls("size"))
                                        && node.receiver().reads(sequence));
        return measured == program.countOf(node -> node.reads(sequence));
    }

    public double seconds() {
        return (System.nanoTime() - started) / 1e9;
    }

    private static boolean usesDroppedMember(Finding finding) {
        return finding.program.has(
                node -> node.component instanceof Member member && member.fault != null);
    }

    public synchronized List<Finding> solutions() {
        solutions.removeIf(Findings::usesDroppedMember);
        return new ArrayList<>(solutions);
    }

    /** Those that pass most examples first. */
    public synchronized List<Finding> partials() {
        partials.values().removeIf(Findings::usesDroppedMember);
        List<Finding> best = new ArrayList<>(partials.values());
        best.sort(
                Comparator.<Finding>comparingInt(finding -> -finding.passed.cardinality())
                        .thenComparing(SIMPLER));
        return best.subList(0, Math.min(best.size(), MOST_PARTIALS));
    }

    public synchronized int mostPassed() {
        int most = solutions.isEmpty() ? 0 : evaluator.task.examples.size();
        for (BitSet passed : partials.keySet()) most = Math.max(most, passed.cardinality());
        return most;
    }
}
