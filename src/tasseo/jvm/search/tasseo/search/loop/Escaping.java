package tasseo.search.loop;

import tasseo.search.deduction.Conditions;
import tasseo.search.deduction.Solver;
import tasseo.search.enumeration.Bank;
import tasseo.search.enumeration.Goal;
import tasseo.search.enumeration.Term;
import tasseo.search.program.Candidate;
import tasseo.search.program.Node;
import tasseo.search.util.Budget;
import tasseo.search.value.Type;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Finds loops that copy text but write some turns differently, as in escaping. The turns' pieces
 * differ in length, so the goal is parsed into them, and the parse says when each kind is written.
 */
final class Escaping {
    /** How many of the cheapest terms are tried as what an ordinary turn writes. */
    private static final int MOST_ORDINARY = 4;

    private final IterationSpace space;
    private final Bank bank;
    private final Goal goal;
    private final BitSet turns = new BitSet();

    Escaping(IterationSpace space, Bank bank, Goal goal) {
        this.space = space;
        this.bank = bank;
        this.goal = goal;
        for (int row : goal.rowList()) turns.set(space.starts[row], space.starts[row + 1]);
    }

    /** Choices between two pieces. Each has the type of a string, though a side may be a char. */
    List<Candidate> solve(Budget budget) {
        List<Term> ordinary = new ArrayList<>();
        for (Term term : bank.terms(Type.CHAR)) {
            if (term.varies && ordinary.size() < MOST_ORDINARY) ordinary.add(term);
        }
        List<Candidate> found = new ArrayList<>();
        for (Term special : bank.terms(Type.STRING)) {
            for (Term usual : ordinary) {
                if (!budget.spend(200) || found.size() == Solver.ALTERNATIVES) return found;
                BitSet chosen = parse(usual, special);
                if (chosen == null || chosen.isEmpty() || chosen.equals(turns)) continue;
                Conditions conditions = new Conditions(bank, budget.portion(0.2));
                Candidate test =
                        Solver.first(conditions.separating(chosen, Goal.without(turns, chosen)));
                budget.spend(budget.limit() / 10);
                if (test == null) continue;
                Node choice = Node.choice(Type.STRING, test.node(), special.node, usual.node);
                found.add(new Candidate(choice, test.cost() + special.cost + usual.cost));
            }
        }
        return found;
    }

    /** The turns that write the special piece, which is taken wherever it fits; or null. */
    private BitSet parse(Term usual, Term special) {
        BitSet chosen = new BitSet();
        for (int group = goal.rows().nextSetBit(0);
                group >= 0;
                group = goal.rows().nextSetBit(group + 1)) {
            String wanted = (String) goal.wanted().get(group);
            int at = 0;
            for (int row = space.starts[group]; row < space.starts[group + 1]; row++) {
                if (special.column.get(row) instanceof String piece
                        && piece.length() > 1
                        && wanted.startsWith(piece, at)) {
                    chosen.set(row);
                    at += piece.length();
                } else if (at == wanted.length() || wanted.charAt(at++) != usual.column.bits[row]) {
                    return null;
                }
            }
            if (at < wanted.length()) return null;
        }
        return chosen;
    }
}
