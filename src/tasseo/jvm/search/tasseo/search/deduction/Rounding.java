package tasseo.search.deduction;

import tasseo.search.enumeration.Bank;
import tasseo.search.enumeration.Goal;
import tasseo.search.enumeration.Term;
import tasseo.search.program.Candidate;
import tasseo.search.program.Members;
import tasseo.search.program.Node;
import tasseo.search.program.Nodes;
import tasseo.search.program.Operator;
import tasseo.search.program.Operator.Sign;
import tasseo.search.program.Snippet;
import tasseo.search.util.Budget;
import tasseo.search.value.Type;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Meets a goal for a decimal or a double whose values all stop at the same decimal place. */
final class Rounding {
    /** The likeliest first. Each costs one more than the last. */
    private static final List<RoundingMode> MODES =
            List.of(
                    RoundingMode.HALF_UP,
                    RoundingMode.DOWN,
                    RoundingMode.HALF_EVEN,
                    RoundingMode.CEILING,
                    RoundingMode.FLOOR,
                    RoundingMode.UP);

    private static final Type DECIMAL = Type.of(BigDecimal.class);
    private static final int ROUNDING = 3;
    private static final int MOST_PLACES = 4;

    /** How many of the cheapest terms are tried as a divisor, and with a fitted factor. */
    private static final int CHEAP_TERMS = 20;

    private final Bank bank;
    private final Goal goal;
    private final Budget budget;
    private final int[] rows;
    private final double[] wanted;
    private final List<Candidate> found = new ArrayList<>();
    private int places;

    Rounding(Bank bank, Goal goal, Budget budget) {
        this.bank = bank;
        this.goal = goal;
        this.budget = budget;
        rows = goal.rowList();
        wanted = new double[rows.length];
    }

    List<Candidate> solve() {
        for (int i = 0; i < rows.length; i++) {
            Number value = (Number) goal.wanted().get(rows[i]);
            wanted[i] = value.doubleValue();
            if (!Double.isFinite(wanted[i])) return found;
            places =
                    Math.max(
                            places,
                            value instanceof BigDecimal decimal
                                    ? decimal.scale()
                                    : BigDecimal.valueOf(wanted[i]).stripTrailingZeros().scale());
        }
        boolean exact = goal.type() == DECIMAL;
        if (!exact && (places == 0 || places > MOST_PLACES)) return found;
        List<Term> terms = bank.terms(goal.type());
        List<Term> cheap = terms.subList(0, Math.min(terms.size(), CHEAP_TERMS));
        for (int i = 0;
                i < terms.size()
                        && budget.spend(exact ? 1000 : 30)
                        && found.size() < Solver.ALTERNATIVES;
                i++) {
            Term term = terms.get(i);
            if (isNear(term, row -> 1)) round(term);
            if (i < CHEAP_TERMS && !term.constant) scale(term);
            for (Term divisor : exact ? cheap : List.<Term>of()) {
                if (isNear(term, row -> 1 / valueOf(divisor, row))) divide(term, divisor);
            }
        }
        return found;
    }

    private static double valueOf(Term term, int row) {
        return term.column.get(row) instanceof Number number ? number.doubleValue() : Double.NaN;
    }

    private boolean isNear(Term term, java.util.function.IntToDoubleFunction factor) {
        double step = 1.001 / Math.pow(10, places);
        for (int i = 0; i < rows.length; i++) {
            if (!(Math.abs(valueOf(term, rows[i]) * factor.applyAsDouble(rows[i]) - wanted[i])
                    < step)) return false;
        }
        return true;
    }

    /** Tries the shortest factor that the largest value suggests, such as a rate of tax. */
    private void scale(Term term) {
        int largest = 0;
        for (int i = 0; i < rows.length; i++) {
            if (Math.abs(wanted[i]) > Math.abs(wanted[largest])) largest = i;
        }
        double ratio = wanted[largest] / valueOf(term, rows[largest]);
        if (goal.type() == DECIMAL && rows.length > 2 && ratio > 1e-6 && ratio < 0.4)
            share(term, 1 / ratio);
        for (int digits = 1;
                digits <= 6 && rows.length > 2 && Double.isFinite(ratio) && ratio != 0;
                digits++) {
            BigDecimal factor = new BigDecimal(ratio, new MathContext(digits)).stripTrailingZeros();
            if (!isNear(term, row -> factor.doubleValue())) continue;
            Node product =
                    goal.type() == DECIMAL
                            ? Members.call(
                                    term.node,
                                    "multiply",
                                    Nodes.decimal(new BigDecimal(factor.toPlainString())))
                            : Sign.TIMES.of(term.node, Node.literal(factor.doubleValue()));
            round(bank.scope.term(product, term.cost + 4 + 2 * digits, term));
            return;
        }
    }

    /** A twelfth has no short factor, and one that is close fits only a few examples. */
    private void share(Term term, double parts) {
        for (int digits = 1; digits <= 3; digits++) {
            int whole = new BigDecimal(parts, new MathContext(digits)).intValue();
            if (!isNear(term, row -> 1.0 / whole)) continue;
            Node divisor = Nodes.decimal(BigDecimal.valueOf(whole));
            divide(term, bank.scope.term(divisor, 3 + 2 * digits));
            return;
        }
    }

    private void round(Term term) {
        if (goal.type() == DECIMAL) {
            offer(
                    "$0.setScale(",
                    mode -> given -> ((BigDecimal) given[0]).setScale(places, mode),
                    term);
            return;
        }
        int unit = (int) Math.pow(10, places);
        Node scaled = Sign.TIMES.of(term.node, Nodes.number(Type.DOUBLE, unit));
        Node node =
                Sign.OVER.of(
                        Operator.convert(Members.call(Math.class, "round", scaled), Type.DOUBLE),
                        Nodes.number(Type.DOUBLE, unit));
        // Values that need no rounding are no sign of it.
        if (!goal.isMetBy(term.column) && goal.isMetBy(bank.scope.term(node, 0, term).column))
            found.add(new Candidate(node, term.cost + ROUNDING + 2));
    }

    private void divide(Term term, Term divisor) {
        offer(
                "$0.divide($1, ",
                mode ->
                        given ->
                                ((BigDecimal) given[0]).divide((BigDecimal) given[1], places, mode),
                term,
                divisor);
    }

    private void offer(
            String opening,
            Function<RoundingMode, Function<Object[], Object>> function,
            Term... terms) {
        Node[] arguments = Arrays.stream(terms).map(term -> term.node).toArray(Node[]::new);
        int cost = ROUNDING + Arrays.stream(terms).mapToInt(term -> term.cost).sum();
        for (RoundingMode mode : MODES) {
            Node node =
                    Snippet.call(
                            opening + places + ", RoundingMode." + mode + ")",
                            DECIMAL,
                            function.apply(mode),
                            arguments);
            budget.spend(3000);
            if (goal.isMetBy(bank.scope.term(node, 0, terms).column)) {
                found.add(new Candidate(node, cost + MODES.indexOf(mode)));
                return;
            }
        }
    }
}
