package tasseo.search.loop;

import tasseo.search.deduction.Conditions;
import tasseo.search.deduction.Solver;
import tasseo.search.enumeration.Bank;
import tasseo.search.enumeration.Goal;
import tasseo.search.enumeration.Term;
import tasseo.search.program.Candidate;
import tasseo.search.util.Budget;
import tasseo.search.value.Column;
import tasseo.search.value.Type;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Works out on which turns a term must be given out, if it is to make up an output. */
final class Selection {
    private final IterationSpace space;
    private final Output output;
    private final int[] groups;
    private final Column column;

    /** Turns that must be taken, turns that must not, and one full choice that works. */
    private final BitSet needed = new BitSet();

    private final BitSet barred = new BitSet();
    private final BitSet earliest = new BitSet();
    private final BitSet all = new BitSet();

    private Selection(IterationSpace space, Output output, int[] groups, Column column) {
        this.space = space;
        this.output = output;
        this.groups = groups;
        this.column = column;
    }

    /** Null if no choice of turns will do. */
    static Selection of(IterationSpace space, Output output, int[] groups, Term term) {
        for (int group : groups) {
            Column items = output.items[group];
            int row = space.starts[group];
            for (int i = 0; i < items.size; i++, row++) {
                if (output.order != Output.Order.EXACT) row = space.starts[group];
                while (row < space.starts[group + 1] && !items.matches(i, term.column, row)) row++;
                if (row >= space.starts[group + 1]) return null;
            }
        }
        Selection selection = new Selection(space, output, groups, term.column);
        for (int group : groups) selection.align(group);
        return selection;
    }

    private void align(int group) {
        Column items = output.items[group];
        int start = space.starts[group];
        int end = space.starts[group + 1];
        boolean exact = output.order == Output.Order.EXACT;
        all.set(start, end);
        barred.set(start, end);
        int[] last = new int[items.size];
        for (int i = items.size - 1, row = end - 1; i >= 0; i--, row--) {
            if (!exact) row = end - 1;
            while (!items.matches(i, column, row)) row--;
            last[i] = row;
        }
        for (int i = 0, first = start; i < items.size; i++, first++) {
            if (!exact) first = start;
            while (!items.matches(i, column, first)) first++;
            earliest.set(first);
            if (first == last[i]) needed.set(first);
            for (int row = first; row <= last[i]; row++) {
                if (items.matches(i, column, row)) barred.clear(row);
            }
        }
    }

    boolean takesEveryTurn() {
        return barred.isEmpty() && works(all);
    }

    BitSet turnsTaken(Term test) {
        return test == null ? all : test.among(all, true);
    }

    /** Tests of the bank that choose the right turns. */
    List<Term> tests(Bank bank, Budget budget) {
        List<Term> found = new ArrayList<>();
        for (Term test : bank.terms(Type.BOOLEAN)) {
            if (!budget.spend(20)
                    || !found.isEmpty() && test.cost > found.get(0).cost + 2
                    || found.size() == Solver.ALTERNATIVES) {
                break;
            }
            if (!test.isOn(needed, true) || !test.isOn(barred, false)) continue;
            budget.spend(20L * space.rows());
            BitSet taken = turnsTaken(test);
            if (test.isOn(Goal.without(all, taken), false) && works(taken)) found.add(test);
        }
        return found;
    }

    /** Conditions of several tests. They take an item wherever it may stand, or else at once. */
    List<Candidate> conditions(Bank bank, Budget budget) {
        BitSet allowed = Goal.without(all, barred);
        BitSet taken = works(allowed) ? allowed : earliest;
        return works(taken)
                ? new Conditions(bank, budget).separating(taken, Goal.without(all, taken))
                : List.of();
    }

    private boolean works(BitSet taken) {
        for (int group : groups) {
            Column items = output.items[group];
            boolean[] used = new boolean[items.size];
            int count = 0;
            for (int row = taken.nextSetBit(space.starts[group]);
                    row >= 0 && row < space.starts[group + 1];
                    row = taken.nextSetBit(row + 1)) {
                int i = output.order == Output.Order.EXACT ? count : 0;
                while (output.order != Output.Order.EXACT
                        && i < items.size
                        && (used[i] && output.order == Output.Order.ANY
                                || !items.matches(i, column, row))) {
                    i++;
                }
                if (i == items.size || !items.matches(i, column, row)) return false;
                if (!used[i]) count++;
                used[i] = true;
            }
            if (count < items.size) return false;
        }
        return true;
    }
}
