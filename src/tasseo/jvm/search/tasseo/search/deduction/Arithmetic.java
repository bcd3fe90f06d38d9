package tasseo.search.deduction;

import tasseo.search.enumeration.Goal;
import tasseo.search.enumeration.Term;
import tasseo.search.program.Candidate;
import tasseo.search.program.Members;
import tasseo.search.program.Node;
import tasseo.search.program.Operator;
import tasseo.search.program.Operator.Sign;
import tasseo.search.util.Budget;
import tasseo.search.util.LongTable;
import tasseo.search.value.Column;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;

/** Meets a numeric goal by undoing its last operations: if it is a + x, then x is the goal - a. */
final class Arithmetic {
    /** Terms are indexed by this many rows, and a match is then checked on all. */
    private static final int INDEXED_ROWS = 12;

    /** How many of the cheapest terms are tried as the operand of a second operation. */
    private static final int OUTER_OPERANDS = 30;

    /** How many of the cheapest terms are tried with literals that are fitted to the goal. */
    private static final int FITTED_TERMS = 400;

    /** An operation, whether the unknown is on its left, and the operation that undoes it. */
    private record Inverse(
            Operator forward,
            boolean unknownFirst,
            Operator backward,
            boolean goalFirst,
            int cost) {}

    private final Solver solver;
    private final Goal goal;
    private final Type type;
    private final Budget budget;
    private final List<Term> terms;
    private final int[] sample;
    private final List<Inverse> inverses = new ArrayList<>();
    private final LongTable<Term> index = new LongTable<>();
    private final List<Candidate> found = new ArrayList<>();
    private int bound;

    Arithmetic(Solver solver, Goal goal, Budget budget) {
        this.solver = solver;
        this.goal = goal;
        this.budget = budget;
        type = goal.type();
        sample = sampleRows();
        List<Term> all = solver.bank.terms(type);
        terms = all.subList(0, (int) Math.min(all.size(), budget.limit() / 600 + 30));
        addInverse(Sign.PLUS, true, Sign.MINUS, true);
        addInverse(Sign.MINUS, true, Sign.PLUS, true);
        addInverse(Sign.MINUS, false, Sign.MINUS, false);
        addInverse(Sign.TIMES, true, Sign.OVER, true);
        addInverse(Sign.OVER, true, Sign.TIMES, true);
        if (type == Type.DOUBLE) addInverse(Sign.OVER, false, Sign.OVER, false);
        else if (solver.library.suggested.contains(new Operator(Sign.XOR, type)))
            addInverse(Sign.XOR, true, Sign.XOR, true);
    }

    private void addInverse(Sign forward, boolean unknownFirst, Sign backward, boolean goalFirst) {
        Operator operator = new Operator(forward, type);
        inverses.add(
                new Inverse(
                        operator,
                        unknownFirst,
                        new Operator(backward, type),
                        goalFirst,
                        solver.library.costOf(operator)));
    }

    /** A product of zero says nothing about its factors, so rows that want zero are passed over. */
    private int[] sampleRows() {
        BitSet telling =
                Goal.without(goal.rows(), goal.rowsMetBy(new Column(type, goal.wanted().size)));
        int[] rows = (telling.cardinality() >= 2 ? goal.on(telling) : goal).rowList();
        int[] spread = new int[Math.min(rows.length, INDEXED_ROWS)];
        for (int i = 0; i < spread.length; i++) spread[i] = rows[i * rows.length / spread.length];
        return spread;
    }

    List<Candidate> solve(int costOfKnown) {
        bound = costOfKnown;
        long[] cells = new long[sample.length];
        for (Term term : terms) {
            for (int i = 0; i < cells.length; i++) cells[i] = term.column.bits[sample[i]];
            index.putIfAbsent(hash(cells), term);
        }
        long[] wanted = goal.wanted().select(sample).bits;
        for (Term term : terms.subList(0, Math.min(terms.size(), FITTED_TERMS))) {
            fitLiterals(term, wanted);
        }
        divideByConstants();
        undoOne(wanted, terms.size(), node -> node, 0, List.of());
        int inner = (int) Math.min(terms.size(), budget.limit() / (OUTER_OPERANDS * 4000L) + 10);
        if (type == Type.DOUBLE) undoRoot(wanted);
        for (Term outer : terms.subList(0, Math.min(terms.size(), OUTER_OPERANDS))) {
            for (Inverse inverse : inverses) {
                if (!undo(inverse, wanted, outer, cells)) continue;
                undoOne(
                        cells.clone(),
                        inner,
                        node -> apply(inverse, node, outer.node),
                        inverse.cost + outer.cost,
                        List.of(outer));
            }
        }
        return found;
    }

    private void undoRoot(long[] wanted) {
        Operator times = new Operator(Sign.TIMES, type);
        long[] squares = new long[wanted.length];
        for (int i = 0; i < squares.length; i++) squares[i] = times.compute(wanted[i], wanted[i]);
        UnaryOperator<Node> root = node -> Members.call(Math.class, "sqrt", node);
        Term whole = index.get(hash(squares));
        if (whole != null) offer(root.apply(whole.node), whole.cost + 4, List.of(whole));
        undoOne(squares, terms.size() / 2, root, 4, List.of());
    }

    /** Looks for {@code a op x}, where a is among the first terms and x is indexed or constant. */
    private void undoOne(
            long[] wanted,
            int operands,
            UnaryOperator<Node> around,
            int costAround,
            List<Term> used) {
        long[] needed = new long[wanted.length];
        for (int i = 0; i < operands && budget.hasLeft(); i++) {
            Term known = terms.get(i);
            if (costAround + known.cost + 4 > bound) return;
            for (Inverse inverse : inverses) {
                if (!undo(inverse, wanted, known, needed)) continue;
                Term other = index.get(hash(needed));
                if (other == null && !known.constant) other = constant(needed);
                if (other == null || other.constant && known.constant) continue;
                List<Term> all = new ArrayList<>(used);
                all.addAll(List.of(known, other));
                offer(
                        around.apply(apply(inverse, other.node, known.node)),
                        costAround + inverse.cost + known.cost + other.cost,
                        all);
            }
        }
    }

    private boolean undo(Inverse inverse, long[] wanted, Term known, long[] needed) {
        for (int i = 0; i < needed.length; i++) {
            long cell = known.column.bits[sample[i]];
            needed[i] =
                    inverse.goalFirst
                            ? inverse.backward.compute(wanted[i], cell)
                            : inverse.backward.compute(cell, wanted[i]);
            if (needed[i] == Column.FAILED) return false;
            if (inverse.forward.sign == Sign.TIMES
                    && type != Type.DOUBLE
                    && needed[i] * cell != wanted[i]) {
                return false;
            }
        }
        return true;
    }

    private static Node apply(Inverse inverse, Node unknown, Node known) {
        boolean swap = inverse.forward.commutes() && unknown.kind == Node.Kind.LITERAL;
        return inverse.unknownFirst && !swap
                ? inverse.forward.of(unknown, known)
                : inverse.forward.of(known, unknown);
    }

    private long hash(long[] cells) {
        long hash = 7;
        for (long cell : cells) {
            hash =
                    Values.mix(
                            hash,
                            type == Type.DOUBLE
                                    ? Values.rounded(Double.longBitsToDouble(cell))
                                    : cell);
        }
        return hash;
    }

    private Term constant(long[] cells) {
        for (long cell : cells) {
            if (!Column.sameBits(type, cells[0], cell)) return null;
        }
        return cells.length < 2 ? null : literal(number(cells[0]));
    }

    private double number(long bits) {
        return type == Type.DOUBLE ? Double.longBitsToDouble(bits) : bits;
    }

    private Term literal(double value) {
        if (!Double.isFinite(value)) return null;
        double rounded =
                type == Type.DOUBLE
                        ? new BigDecimal(value, new MathContext(7)).doubleValue()
                        : value;
        Node node = Operator.convert(Node.literal(rounded), type);
        return solver.bank.scope.term(node, solver.library.costOfLiteral(node.value));
    }

    /** Tries {@code term * k + b} and {@code term / k} with the literals that the goal suggests. */
    private void fitLiterals(Term term, long[] wanted) {
        if (term.constant || sample.length < 3) return;
        int low = 0;
        int high = 0;
        double[] x = new double[sample.length];
        for (int i = 0; i < x.length; i++) {
            if (Column.missing(term.column.bits[sample[i]])) return;
            x[i] = number(term.column.bits[sample[i]]);
            if (x[i] < x[low]) low = i;
            if (x[i] > x[high]) high = i;
        }
        double slope = (number(wanted[high]) - number(wanted[low])) / (x[high] - x[low]);
        double offset = number(wanted[low]) - slope * x[low];
        boolean linear = Double.isFinite(slope) && Double.isFinite(offset);
        for (int i = 0; linear && i < x.length; i++) {
            linear = Values.close(number(wanted[i]), slope * x[i] + offset);
        }
        if (linear) {
            Term k = literal(slope);
            Term b = literal(Math.abs(offset));
            Node line =
                    (offset < 0 ? Sign.MINUS : Sign.PLUS)
                            .of(Sign.TIMES.of(term.node, k.node), b.node);
            offer(line, term.cost + k.cost + b.cost + 6, List.of(term));
        }
        double ratio = x[high] / number(wanted[high]);
        for (int digits = 1;
                type != Type.DOUBLE && ratio >= 2 && ratio < 1e9 && digits <= 4 && term.cost < 8;
                digits++) {
            Term k =
                    literal(
                            new BigDecimal(
                                            ratio,
                                            new MathContext(digits, java.math.RoundingMode.DOWN))
                                    .doubleValue());
            offer(Sign.OVER.of(term.node, k.node), term.cost + k.cost + 4, List.of(term));
        }
    }

    /** Whole division and remainder cannot be undone, so the usual divisors are tried forward. */
    private void divideByConstants() {
        for (Term divisor : terms) {
            if (type == Type.DOUBLE || divisor.cost > 4) return;
            for (Operator operator :
                    List.of(new Operator(Sign.OVER, type), new Operator(Sign.REMAINDER, type))) {
                for (Term term : terms) {
                    boolean fits = term.cost + 4 + divisor.cost > solver.bank.reach();
                    for (int i = sample.length - 1; fits && i >= 0; i--) {
                        int row = sample[i];
                        fits =
                                operator.compute(term.column.bits[row], divisor.column.bits[row])
                                        == goal.wanted().bits[row];
                    }
                    if (fits) {
                        offer(
                                operator.of(term.node, divisor.node),
                                term.cost + 4 + divisor.cost,
                                List.of(term, divisor));
                    }
                }
            }
        }
    }

    private void offer(Node node, int cost, List<Term> used) {
        if (cost >= bound) return;
        budget.spend(300 + 10L * goal.wanted().size);
        if (!goal.isMetBy(solver.bank.scope.term(node, cost, used.toArray(new Term[0])).column)) {
            return;
        }
        found.add(new Candidate(node, cost));
        bound = found.size() < Solver.ALTERNATIVES ? Math.min(bound, cost + 2) : cost;
    }
}
