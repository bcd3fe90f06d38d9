package tasseo.search.deduction;

import tasseo.search.enumeration.Bank;
import tasseo.search.enumeration.Goal;
import tasseo.search.enumeration.Term;
import tasseo.search.library.Library;
import tasseo.search.program.Builtin;
import tasseo.search.program.Candidate;
import tasseo.search.program.Members;
import tasseo.search.program.Node;
import tasseo.search.program.Nodes;
import tasseo.search.util.Budget;
import tasseo.search.value.Column;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.math.BigDecimal;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Finds expressions that meet a goal. It looks in the bank, and works backward from the goal to
 * smaller goals that the bank can meet, which about doubles the size of what it reaches.
 */
public final class Solver {
    /** How many ways to meet a goal are worth keeping, for ranking and for showing ambiguity. */
    public static final int ALTERNATIVES = 5;

    /** No expression put together from parts costs less than this. */
    private static final int CHEAPEST_COMPOUND = 7;

    public final Bank bank;
    public final Library library;
    private Recovery recovery;

    public Solver(Bank bank) {
        this.bank = bank;
        this.library = bank.library;
    }

    /** Expressions that meet the goal, cheapest first. */
    public List<Candidate> solve(Goal goal, Budget budget) {
        List<Candidate> found = new ArrayList<>(unbranched(goal, budget.portion(0.5)));
        int bound = found.isEmpty() ? Integer.MAX_VALUE : found.get(0).cost();
        Goal content = goal.ofContent();
        if (content != null) {
            for (Candidate value : solve(content, budget)) found.add(value.asOptional(goal.type()));
        } else if (bound > CHEAPEST_COMPOUND) {
            found.addAll(new Branches(this, goal, budget.portion(0.5)).search(bound));
        }
        return Candidate.cheapest(found, ALTERNATIVES);
    }

    /** The cheapest expression without branches, or null. */
    public Candidate cheapest(Goal goal, Budget budget) {
        return first(unbranched(goal, budget));
    }

    public static Candidate first(List<Candidate> found) {
        return found.isEmpty() ? null : found.get(0);
    }

    /** The terms and literals that meet the goal as they are. */
    List<Candidate> directly(Goal goal) {
        List<Candidate> found = new ArrayList<>();
        for (Term term : lookUp(goal, ALTERNATIVES)) found.add(term.candidate());
        int row = goal.rows().nextSetBit(0);
        Candidate literal = literal(goal.type(), goal.wanted().get(row));
        if (literal != null
                && goal.isMetBy(
                        Column.filled(goal.type(), goal.wanted().size, goal.wanted().get(row)))) {
            found.add(literal);
        }
        return Candidate.cheapest(found, ALTERNATIVES);
    }

    List<Candidate> unbranched(Goal goal, Budget budget) {
        if (goal.rows().isEmpty()) return List.of();
        List<Candidate> found = new ArrayList<>(directly(goal));
        int bound = found.isEmpty() ? Integer.MAX_VALUE : found.get(0).cost();
        Type type = goal.type();
        // A decimal that is equal to the goal may still lack its scale.
        boolean decimal = type.is(BigDecimal.class);
        if (bound <= CHEAPEST_COMPOUND && !decimal) return found;
        if (recovery == null) recovery = new Recovery(this);
        found.addAll(recovery.solve(goal, budget.portion(0.1)));
        if (goal.wantsNull()) return Candidate.cheapest(found, ALTERNATIVES);
        if (decimal || type == Type.DOUBLE)
            found.addAll(new Rounding(bank, goal, budget.portion(0.3)).solve());
        if (type == Type.BOOLEAN) {
            BitSet yes = goal.rowsMetBy(Column.filled(type, goal.wanted().size, true));
            found.addAll(
                    new Conditions(bank, budget).separating(yes, Goal.without(goal.rows(), yes)));
        } else if (type.isCommonNumber()) {
            found.addAll(new Arithmetic(this, goal, budget).solve(bound));
        } else if (type.is(Temporal.class)) {
            found.addAll(new TimeSteps(this, goal, budget).solve());
        } else if (!type.primitive) {
            found.addAll(new Concatenation(this, goal, budget.portion(0.5)).solve());
            found.addAll(new Construction(this, goal, budget.portion(0.5)).solve());
        }
        return Candidate.cheapest(found, decimal ? 2 * ALTERNATIVES : ALTERNATIVES);
    }

    /** The cheapest terms of the bank that meet the goal as they are. */
    public List<Term> lookUp(Goal goal, int most) {
        List<Term> found = new ArrayList<>();
        for (Term term : bank.terms(goal.type())) {
            if (!goal.isMetBy(term.column)) continue;
            found.add(term);
            if (found.size() == most) break;
        }
        return found;
    }

    /** A literal or an empty container that has the value, or null if there is none. */
    Candidate literal(Type type, Object value) {
        if (value == null) return new Candidate(Node.literal(type, null), 2);
        if (value instanceof Enum<?> constant) {
            return new Candidate(Members.call(constant.getDeclaringClass(), constant.name()), 4);
        }
        if (value instanceof BigDecimal number)
            return new Candidate(
                    Nodes.decimal(number), number.signum() == 0 ? 1 : library.costOfLiteral(value));
        if (Values.isPlain(value)) {
            Node node = Node.literal(value);
            return node.type.primitive || node.type == Type.STRING
                    ? new Candidate(node, library.costOfLiteral(value))
                    : null;
        }
        if (Values.sizeOf(value) != 0) return null;
        Node empty =
                type.isArray()
                        ? Builtin.newArray(type, Node.ZERO)
                        : type.isContainer() ? Nodes.create(type) : null;
        return empty == null ? null : new Candidate(empty, 3);
    }
}
