package tasseo.search.deduction;

import tasseo.search.enumeration.Bank;
import tasseo.search.enumeration.Goal;
import tasseo.search.enumeration.Term;
import tasseo.search.program.Candidate;
import tasseo.search.program.Operator.Sign;
import tasseo.search.util.Budget;
import tasseo.search.value.Type;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Learns a condition from the rows on which it must hold and those on which it must not. */
public final class Conditions {
    /** The most tests that are joined by && and ||. */
    private static final int MOST_TESTS = 3;

    /** How many first tests are followed up, of the cheapest and of the most decisive each. */
    private static final int BREADTH = 8;

    private record Step(Term test, BitSet undecided, int gain) {}

    private final List<Term> tests;
    private final Budget budget;

    public Conditions(Bank bank, Budget budget) {
        List<Term> all = bank.terms(Type.BOOLEAN);
        this.tests = all.subList(0, (int) Math.min(all.size(), budget.limit() / 1500 + 100));
        this.budget = budget;
    }

    public List<Candidate> separating(BitSet yes, BitSet no) {
        List<Candidate> found = new ArrayList<>();
        for (Term test : tests) {
            if (found.size() < Solver.ALTERNATIVES
                    && test.isOn(yes, true)
                    && test.isOn(no, false)) {
                found.add(test.candidate());
            }
        }
        int bound = found.isEmpty() ? Integer.MAX_VALUE : found.get(0).cost();
        for (int most = 2; most <= MOST_TESTS; most++) {
            Candidate joined = find(yes, no, most, bound);
            if (joined == null) continue;
            found.add(joined);
            bound = joined.cost();
        }
        return Candidate.cheapest(found, Solver.ALTERNATIVES);
    }

    /** The cheapest condition of at most so many tests that costs less than the bound, or null. */
    private Candidate find(BitSet yes, BitSet no, int most, int bound) {
        Candidate best = null;
        for (Term test : tests) {
            if (test.cost >= bound) break;
            budget.spend(8);
            if (test.isOn(yes, true) && test.isOn(no, false)) {
                best = test.candidate();
                bound = test.cost;
            }
        }
        for (int i = 0; i < 2 && most > 1; i++) {
            boolean conjunction = i == 0;
            for (Step step :
                    firstSteps(
                            conjunction ? yes : no, conjunction ? no : yes, conjunction, bound)) {
                int cost = step.test.cost + 4;
                if (cost + 3 >= bound || !budget.hasLeft()) continue;
                Candidate rest =
                        conjunction
                                ? find(yes, step.undecided, most - 1, bound - cost)
                                : find(step.undecided, no, most - 1, bound - cost);
                if (rest == null) continue;
                bound = cost + rest.cost();
                best =
                        new Candidate(
                                (conjunction ? Sign.AND : Sign.OR).of(step.test.node, rest.node()),
                                bound);
            }
        }
        return best;
    }

    /** Tests that have the value on all the kept rows, and the opposite on some of the others. */
    private List<Step> firstSteps(BitSet kept, BitSet others, boolean value, int bound) {
        List<Step> steps = new ArrayList<>();
        Set<BitSet> seen = new HashSet<>();
        int total = others.cardinality();
        for (Term test : tests) {
            if (test.cost + 7 >= bound || !budget.spend(8) || steps.size() > 25 * BREADTH) break;
            if (!test.isOn(kept, value) || test.isOn(others, value)) continue;
            budget.spend(100);
            BitSet undecided = test.among(others, value);
            if (test.isOn(Goal.without(others, undecided), !value) && seen.add(undecided)) {
                steps.add(new Step(test, undecided, total - undecided.cardinality()));
            }
        }
        if (steps.size() <= 2 * BREADTH) return steps;
        steps.subList(BREADTH, steps.size())
                .sort(
                        Comparator.comparingDouble(
                                step -> step.test.cost - 16.0 * step.gain / total));
        return steps.subList(0, 2 * BREADTH);
    }
}
