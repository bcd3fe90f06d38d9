package tasseo.search.deduction;

import tasseo.search.enumeration.Goal;
import tasseo.search.enumeration.Term;
import tasseo.search.program.Candidate;
import tasseo.search.program.Macro;
import tasseo.search.program.Node;
import tasseo.search.program.Procedure;
import tasseo.search.util.Budget;
import tasseo.search.value.Column;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Meets a goal with a chain of if and else. Each value is right on a set of rows and each test
 * picks a set of rows, so the search is over bit sets and runs no code.
 */
public final class Branches {
    private static final int MOST_BRANCHES = 5;
    private static final int BEAM = 10;
    private static final int MOST_VALUES = 400;

    /** A branch that serves one example may be there only to fit it, so it costs this much more. */
    private static final int LONE_ROW = 2;

    /** Whether a number is even picks the right text in a few examples mostly by chance. */
    private static final int BY_PARITY = 4;

    /** Once a ladder of thresholds has begun, its next rung is this much less of a surprise. */
    private static final int NEXT_RUNG = 6;

    /** A guess at what the rows not yet served will cost, if they are all of them. */
    private static final double UNSERVED = 36;

    private record Value(Candidate candidate, BitSet right) {}

    /** The branches so far, the last one first, and the rows that they leave. */
    private record Chain(Chain before, Node test, Node value, int cost, BitSet rest) {}

    private final Solver solver;
    private final Goal goal;
    private final Budget budget;
    private final int branchCost;
    private final List<Value> values = new ArrayList<>();
    private final List<Term> tests = new ArrayList<>();
    private final List<Candidate> found = new ArrayList<>();
    private int bound;

    Branches(Solver solver, Goal goal, Budget budget) {
        this.solver = solver;
        this.goal = goal;
        this.budget = budget;
        branchCost = solver.library.costModel.of(4, "if");
    }

    /** Chains that cost less than the bound. */
    List<Candidate> search(int costOfKnown) {
        bound = costOfKnown;
        gatherValues(budget.portion(0.2));
        gatherTests();
        double total = goal.rows().cardinality();
        List<Chain> beam = List.of(new Chain(null, null, null, 0, goal.rows()));
        for (int depth = 1; depth < MOST_BRANCHES && !beam.isEmpty(); depth++) {
            Map<BitSet, Chain> longer = new LinkedHashMap<>();
            for (Chain chain : beam) extend(chain, longer, budget.portion(0.1 / beam.size()));
            beam = new ArrayList<>(longer.values());
            for (Chain chain : beam) finish(chain, valueOn(chain.rest));
            beam.removeIf(chain -> chain.cost + 2 >= bound);
            beam.sort(
                    Comparator.comparingDouble(
                            chain -> chain.cost + UNSERVED * chain.rest.cardinality() / total));
            if (depth <= 2) finishByDeduction(beam, depth);
            beam = beam.subList(0, Math.min(beam.size(), BEAM));
        }
        return found;
    }

    /** After a cheap guard, the main case may need more than one term of the bank. */
    private void finishByDeduction(List<Chain> ranked, int depth) {
        List<Chain> chosen = new ArrayList<>(ranked.subList(0, Math.min(ranked.size(), 2)));
        List<Chain> cheap = new ArrayList<>(ranked);
        cheap.sort(Comparator.comparingInt(Chain::cost));
        for (Chain chain : cheap) {
            if (chosen.size() < 6 / depth && !chosen.contains(chain)) chosen.add(chain);
        }
        for (Chain chain : chosen) {
            if (chain.cost + 9 < bound && chain.rest.cardinality() > 1) {
                finish(chain, solver.cheapest(goal.on(chain.rest), budget.portion(0.08)));
            }
        }
    }

    private void gatherValues(Budget allowance) {
        Map<BitSet, Candidate> cheapest = new LinkedHashMap<>();
        Set<Long> tried = new HashSet<>();
        for (int row : goal.rowList()) {
            Object value = goal.wanted().get(row);
            Candidate literal =
                    tried.size() < 40 && tried.add(Values.hash(value))
                            ? solver.literal(goal.type(), value)
                            : null;
            if (literal != null) {
                cheapest.put(
                        goal.rowsMetBy(Column.filled(goal.type(), goal.wanted().size, value)),
                        literal);
            }
        }
        if (goal.type() == Type.STRING) addFormats(cheapest);
        long effort = goal.rows().cardinality() * (goal.type().primitive ? 3L : 15L) + 40;
        int examined = 0;
        // A boolean's other values would only repeat what && and || can say.
        for (Term term :
                goal.type() == Type.BOOLEAN ? List.<Term>of() : solver.bank.terms(goal.type())) {
            if (!allowance.spend(effort) && ++examined > 100) break;
            BitSet right = goal.rowsMetBy(term.column);
            boolean isMinor = 2 * right.cardinality() < goal.rows().cardinality();
            if (isMinor && term.node.component instanceof Procedure) continue;
            if (!right.isEmpty()) cheapest.merge(right, term.candidate(), Candidate::cheaper);
        }
        List<Value> all = new ArrayList<>();
        cheapest.forEach((right, candidate) -> all.add(new Value(candidate, right)));
        all.sort(Comparator.comparingInt(value -> value.candidate.cost()));
        for (Value value : all) {
            if (values.size() < MOST_VALUES && valueOn(value.right) == null) values.add(value);
        }
    }

    /** Texts with numbers in them may come in a few shapes, each with a format of its own. */
    private void addFormats(Map<BitSet, Candidate> cheapest) {
        Map<String, BitSet> shapes = new LinkedHashMap<>();
        for (int row : goal.rowList()) {
            String shape =
                    goal.wanted().get(row) instanceof String text ? Formats.shapeOf(text) : "";
            if (shape.contains("0")) shapes.computeIfAbsent(shape, unused -> new BitSet()).set(row);
        }
        if (shapes.size() >= MOST_BRANCHES) return;
        for (BitSet rows : shapes.values()) {
            Candidate format =
                    rows.equals(goal.rows())
                            ? null
                            : Solver.first(
                                    new Concatenation(solver, goal.on(rows), budget.portion(0.2))
                                            .solve());
            if (format == null) continue;
            cheapest.keySet().removeIf(rows::intersects);
            cheapest.put(rows, format);
        }
    }

    private void gatherTests() {
        Set<List<Object>> seen = new HashSet<>();
        long most = budget.limit() / 20_000 + 60;
        int examined = 0;
        for (Term test : solver.bank.terms(Type.BOOLEAN)) {
            if (tests.size() > most || ++examined > 10 * most) break;
            BitSet yes = test.among(goal.rows(), true);
            BitSet no = test.among(goal.rows(), false);
            if (yes.isEmpty() || no.isEmpty()) continue;
            if (seen.add(List.of(yes, no, luckOf(test.node)))) tests.add(test);
        }
    }

    private int luckOf(Node test) {
        if (goal.type() != Type.STRING) return 0;
        boolean asksParity =
                Macro.expanded(test).all().stream()
                        .filter(node -> node.calls("%"))
                        .anyMatch(node -> "2".equals(String.valueOf(node.right().value)));
        return asksParity ? BY_PARITY : 0;
    }

    /** The cheapest value that is right on all these rows, or null. */
    private Candidate valueOn(BitSet rows) {
        int first = rows.nextSetBit(0);
        next:
        for (Value value : values) {
            for (int row = first; row >= 0; row = rows.nextSetBit(row + 1)) {
                if (!value.right.get(row)) continue next;
            }
            return value.candidate;
        }
        return null;
    }

    private void extend(Chain chain, Map<BitSet, Chain> longer, Budget allowance) {
        for (int i = 0;
                i < tests.size() && (allowance.spend(60 + 3L * values.size()) || i < 40);
                i++) {
            Term test = tests.get(i);
            if (chain.cost + test.cost + branchCost + 4 >= bound) break;
            BitSet taken = test.among(chain.rest, true);
            if (test.isOn(Goal.without(chain.rest, taken), false)) {
                add(chain, test.candidate(), taken, longer);
            }
        }
        if (chain.before != null) return;
        // The values that serve most rows deserve a condition of several tests, if they need one.
        List<Value> broad = new ArrayList<>(values.subList(0, Math.min(values.size(), 12)));
        Map<Value, BitSet> wrong = new HashMap<>();
        for (Value value : broad) wrong.put(value, Goal.without(chain.rest, value.right));
        broad.sort(Comparator.comparingInt(value -> wrong.get(value).cardinality()));
        for (Value value : broad.subList(0, Math.min(broad.size(), 3))) {
            BitSet taken = Goal.without(chain.rest, wrong.get(value));
            Candidate test =
                    Solver.first(
                            new Conditions(solver.bank, budget.portion(0.05))
                                    .separating(taken, wrong.get(value)));
            if (test != null) add(chain, test, taken, longer);
        }
    }

    private void add(Chain chain, Candidate test, BitSet taken, Map<BitSet, Chain> longer) {
        BitSet rest = Goal.without(chain.rest, taken);
        Candidate value = taken.isEmpty() || rest.isEmpty() ? null : valueOn(taken);
        if (value == null) return;
        int cost = chain.cost + branchCost + test.cost() + luckOf(test.node()) + value.cost();
        if (taken.cardinality() == 1) cost += isEdgeCase(test.node()) ? -1 : LONE_ROW;
        if (isNextRung(chain.test, test.node()) && isFixed(chain.value) == isFixed(value.node())) {
            // A round number begins the higher band, so `1000 < n` is the less likely test.
            boolean endsBand = test.node().calls("<") && isFixed(test.node().left());
            cost -= NEXT_RUNG - (endsBand ? 2 : 0);
        }
        longer.merge(
                rest,
                new Chain(chain, test.node(), value.node(), cost, rest),
                (a, b) -> b.cost < a.cost ? b : a);
    }

    /** Whether two tests compare one value in one way, each with a number of its own. */
    private static boolean isNextRung(Node last, Node next) {
        if (last == null || last.kind != Node.Kind.CALL || last.parts.length != 2) return false;
        if (!last.component.name.contains("<") || !next.calls(last.component.name)) return false;
        int bound = isFixed(last.left()) ? 0 : 1;
        return isFixed(last.parts[bound])
                && next.parts.length == 2
                && isFixed(next.parts[bound])
                && next.parts[1 - bound].equals(last.parts[1 - bound]);
    }

    private static boolean isFixed(Node value) {
        return !value.has(node -> node.variable != null);
    }

    /** Tests for null and for nothing are expected to serve few examples. */
    public static boolean isEdgeCase(Node test) {
        Node node = test.component instanceof Macro macro ? macro.expand(test.parts) : test;
        return node.calls("==null")
                || node.calls("isEmpty")
                || node.calls("==")
                        && node.left().calls("length")
                        && node.right().equals(Node.ZERO);
    }

    private void finish(Chain chain, Candidate last) {
        if (last == null) return;
        int cost = chain.cost + last.cost() + (chain.rest.cardinality() == 1 ? LONE_ROW : 0);
        if (cost >= bound) return;
        Node node = last.node();
        for (Chain link = chain; link.before != null; link = link.before) {
            node = Node.choice(goal.type(), link.test, link.value, node);
        }
        found.add(new Candidate(node, cost));
        bound = Math.min(bound, cost + 3);
    }
}
