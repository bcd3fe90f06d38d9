package tasseo.search.loop;

import tasseo.search.deduction.Solver;
import tasseo.search.enumeration.Bank;
import tasseo.search.enumeration.Goal;
import tasseo.search.enumeration.Term;
import tasseo.search.loop.Fold.Kind;
import tasseo.search.program.Candidate;
import tasseo.search.program.Node;
import tasseo.search.util.Budget;
import tasseo.search.util.LongTable;
import tasseo.search.value.Column;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Goes through a loop's folds, each with every test and term of its bank, in order of cost. */
final class Folds {
    /** For having an if in the loop. */
    private static final int FILTER = 2;

    private static final int IDLE = 3;
    private static final int HIGHEST_COST = 60;

    /** Once a fold meets the goal, dearer ones are looked at only this much further. */
    private static final int MARGIN = 3;

    private interface Visitor {
        /** Whether to go on. */
        boolean visit(Fold fold, Term test, Term term, int cost);
    }

    private final IterationSpace space;
    private final Bank bank;
    private final List<Fold> folds = new ArrayList<>();
    private final Map<Type, List<List<Term>>> termsByCost = new HashMap<>();

    Folds(IterationSpace space, Bank bank) {
        this.space = space;
        this.bank = bank;
        for (Kind kind : List.of(Kind.COUNT, Kind.ANY, Kind.ALL)) add(kind, Type.BOOLEAN, null);
        for (Type type : bank.library.types) {
            if (type.isCommonNumber()) {
                for (Kind kind :
                        List.of(Kind.SUM, Kind.PRODUCT, Kind.MAX, Kind.MIN, Kind.MAX_FROM_ZERO)) {
                    add(kind, type, null);
                }
                if (type != Type.DOUBLE) add(Kind.XOR, type, null);
                if (type != Type.DOUBLE && space.key.equals("loop:digits")) {
                    add(Kind.DECIMAL, type, null);
                }
                for (Term kept : space.own) {
                    if (kept.cost > 2 || !kept.varies || type == Type.LONG) continue;
                    add(Kind.HIGHEST, type, kept);
                    add(Kind.LOWEST, type, kept);
                }
            }
            if (type.is(BigDecimal.class)) add(Kind.AMOUNT, type, null);
            if (type == Type.BOOLEAN) continue;
            add(Kind.FIRST, type, null);
            add(Kind.LAST, type, null);
            boolean wantsText =
                    bank.library.task.signature().stream()
                            .anyMatch(own -> own.is(CharSequence.class));
            if (type == Type.CHAR || type.is(CharSequence.class) || type == Type.INT && wantsText) {
                add(Kind.TEXT, type, null);
                for (Term leaf : space.outer.leaves()) {
                    if (type != Type.CHAR
                            && leaf.node.kind == Node.Kind.READ
                            && leaf.node.variable.slot >= 0
                            && leaf.type() == Type.STRING) {
                        add(Kind.JOINED, type, leaf);
                    }
                }
            }
            if (bank.library.types.contains(Type.of(List.class, type))) add(Kind.LIST, type, null);
            if (bank.library.types.contains(Type.of(java.util.Set.class, type))) {
                add(Kind.SET, type, null);
            }
        }
    }

    private void add(Kind kind, Type operand, Term kept) {
        folds.add(new Fold(kind, operand, kept, space, bank.library.costModel));
    }

    /** The cheapest folds that differ, as terms of the outer scope. */
    List<Term> export(int count, Budget budget) {
        List<Fold> collecting = new ArrayList<>(folds);
        collecting.removeIf(fold -> fold.kind.compareTo(Kind.TEXT) < 0);
        List<Fold> others = new ArrayList<>(folds);
        others.removeAll(collecting);
        // Folds of the result's kind get most of the room, or numbers would crowd out the rest.
        double share =
                bank.library.task.result.primitive && bank.library.task.result != Type.VOID
                        ? 0.12
                        : 0.7;
        List<Term> exported =
                export(others, (int) (count * (1 - share)), budget.portion(1 - share));
        exported.addAll(export(collecting, (int) (count * share), budget.portion(share)));
        return exported;
    }

    private List<Term> export(List<Fold> chosen, int count, Budget budget) {
        List<Term> exported = new ArrayList<>();
        LongTable<Term> seen = new LongTable<>();
        int rows = space.outer.rows();
        if (!space.unknown.get(0, space.outer.counted()).isEmpty()
                && space.unknown.cardinality() > rows / 2) {
            return exported;
        }
        enumerate(
                chosen,
                (fold, test, term, cost) -> {
                    boolean searches = fold.kind == Kind.FIRST || fold.kind == Kind.LAST;
                    if (searches && (term.cost > 2 || !term.varies)) return budget.spend(10);
                    Node start = fold.kind.onlyTests() ? Node.ZERO : fold.usualStart(term);
                    Column column = new Column(fold.result, rows);
                    for (int row = 0; row < rows; row++) {
                        Object value =
                                space.unknown.get(row)
                                        ? Values.FAILURE
                                        : fold.valueAt(row, test, term);
                        column.set(row, value == Fold.NOTHING ? start.value : value);
                    }
                    long fingerprint =
                            Values.mix(column.fingerprint(), System.identityHashCode(fold.result));
                    if (seen.get(fingerprint) == null) {
                        // A fold that is built on costs a little more than one that ends the
                        // method.
                        exported.add(
                                new Term(
                                        fold.write(test, term, start),
                                        cost + 1,
                                        column,
                                        false,
                                        true));
                        seen.putIfAbsent(fingerprint, exported.get(exported.size() - 1));
                        budget.spend(1500);
                    }
                    return budget.spend(
                                    space.rows() * (fold.result.primitive ? 4L : 30L) + 20L * rows)
                            && exported.size() < count;
                });
        return exported;
    }

    /**
     * Folds that meet a goal of the outer scope.
     *
     * @param lenient whether to excuse rows on which the loop has no turns, for a guard to handle
     */
    List<Candidate> solve(Goal goal, Solver outside, boolean lenient, Budget budget) {
        List<Fold> fitting = new ArrayList<>(folds);
        fitting.removeIf(
                fold ->
                        !goal.type().accepts(fold.result)
                                || fold.kind == Kind.LIST
                                || fold.kind == Kind.SET);
        int[] rows = mostTellingFirst(goal.on(Goal.without(goal.rows(), space.unknown)));
        if (!lenient && goal.rows().intersects(space.unknown)) return List.of();
        List<Candidate> found = new ArrayList<>();
        Map<BitSet, Candidate> starts = new HashMap<>();
        int[] bound = {Integer.MAX_VALUE};
        enumerate(
                fitting,
                (fold, test, term, cost) -> {
                    BitSet unselected = null;
                    int excused = 0;
                    for (int row : rows) {
                        budget.spend(15 + (fold.result.primitive ? 3L : 12L) * space.turnsAt(row));
                        Object value = fold.valueAt(row, test, term);
                        if (value == Fold.NOTHING) {
                            if (unselected == null) unselected = new BitSet();
                            unselected.set(row);
                        } else if (!Values.same(goal.wanted().get(row), value)) {
                            if (!lenient || space.turnsAt(row) > 0) {
                                return budget.hasLeft() && cost <= bound[0];
                            }
                            excused++;
                        }
                    }
                    if (excused + (unselected == null ? 0 : unselected.cardinality())
                            > rows.length * 2 / 3) {
                        return budget.hasLeft();
                    }
                    Candidate start =
                            new Candidate(
                                    fold.kind.onlyTests() ? Node.ZERO : fold.usualStart(term), 0);
                    if (unselected != null
                            && !goal.on(unselected)
                                    .isMetBy(
                                            Column.filled(
                                                    fold.result,
                                                    goal.wanted().size,
                                                    start.node().value))) {
                        if (!starts.containsKey(unselected)) {
                            starts.put(
                                    unselected,
                                    outside.cheapest(goal.on(unselected), budget.portion(0.002)));
                        }
                        start = starts.get(unselected);
                        if (start == null || !fold.result.accepts(start.node().type)) {
                            return budget.hasLeft();
                        }
                    }
                    found.add(
                            new Candidate(
                                    fold.write(test, term, start.node()), cost + start.cost()));
                    if (excused == 0 && rows.length == goal.rows().cardinality()) {
                        bound[0] = Math.min(bound[0], cost + start.cost() + MARGIN);
                    }
                    return found.size() < 5 * Solver.ALTERNATIVES && cost <= bound[0];
                });
        return Candidate.cheapest(found, 3 * Solver.ALTERNATIVES);
    }

    /** A wrong fold is soonest caught on a short loop that is not trivial. */
    private int[] mostTellingFirst(Goal goal) {
        return goal.rowsRankedBy(
                row -> {
                    boolean dull =
                            space.turnsAt(row) < 3
                                    || goal.type().isNumber() && goal.wanted().bits[row] == 0;
                    return space.turnsAt(row) + (dull ? 1000 : 0);
                });
    }

    private void enumerate(List<Fold> chosen, Visitor visitor) {
        int filter = bank.library.costModel.of(FILTER, "if");
        for (int cost = 1; cost <= HIGHEST_COST; cost++) {
            for (Fold fold : chosen) {
                int left = cost - fold.cost;
                if (fold.kind.onlyTests()) {
                    for (Term test : termsAt(Type.BOOLEAN, left)) {
                        if (!visitor.visit(fold, test, null, cost)) return;
                    }
                    continue;
                }
                for (Term term :
                        fold.kind.needsTest() ? List.<Term>of() : termsAt(fold.operand, left)) {
                    // A loop over what never changes is fair only if no operator does as much.
                    boolean repeats =
                            fold.kind == Kind.PRODUCT || fold.kind.compareTo(Kind.TEXT) > 0;
                    int idle = term.varies || repeats ? 0 : IDLE;
                    if (!visitor.visit(fold, null, term, cost + idle)) return;
                }
                left -= fold.kind.needsTest() ? 0 : filter;
                for (int termCost = 1; termCost < left; termCost++) {
                    List<Term> tests = termsAt(Type.BOOLEAN, left - termCost);
                    for (Term term : tests.isEmpty() ? tests : termsAt(fold.operand, termCost)) {
                        for (Term test : tests) {
                            if (!visitor.visit(fold, test, term, cost)) return;
                        }
                    }
                }
            }
        }
    }

    /** The terms of just this type and cost that are worth a loop. */
    private List<Term> termsAt(Type type, int cost) {
        List<List<Term>> byCost = termsByCost.get(type);
        if (byCost == null) {
            byCost = new ArrayList<>();
            for (Term term : bank.terms(type)) {
                if (term.type() != type
                        || !term.varies && (type == Type.BOOLEAN || term.cost > 3)) {
                    continue;
                }
                while (byCost.size() <= term.cost) byCost.add(new ArrayList<>());
                byCost.get(term.cost).add(term);
            }
            termsByCost.put(type, byCost);
        }
        return cost > 0 && cost < byCost.size() ? byCost.get(cost) : List.of();
    }
}
