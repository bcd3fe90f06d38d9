package tasseo.search.loop;

import tasseo.search.deduction.Solver;
import tasseo.search.enumeration.Bank;
import tasseo.search.enumeration.Goal;
import tasseo.search.enumeration.Scope;
import tasseo.search.enumeration.Term;
import tasseo.search.library.Library;
import tasseo.search.program.Candidate;
import tasseo.search.util.Budget;
import tasseo.search.value.Type;

import java.util.ArrayList;
import java.util.List;

/** The search for bodies of one loop: it builds the bank of the loop's turns and puts it to use. */
public final class LoopSearch {
    /** The most rows of a loop at the top of a method, and of one inside it. */
    public static final int MOST_ROWS = 900;

    private static final int MOST_INNER_ROWS = 4000;

    /** With less work than this to spend, a loop does not look at inner loops. */
    private static final long NESTING_EFFORT = 8_000_000;

    private final IterationSpace space;
    private final Budget budget;
    private final boolean outermost;
    private final Bank bank;
    private final Folds folds;
    private Bank smallBank;

    public LoopSearch(Library library, IterationSpace space, Budget budget, boolean outermost) {
        this.space = space;
        this.budget = budget;
        this.outermost = outermost;
        Scope scope = space.inner();
        if (outermost) {
            smallBank =
                    new Bank(
                            library,
                            scope,
                            budget.of(Math.max(budget.limit() / 50, 2000L * scope.rows())));
            List<Term> more = Accumulators.addTo(space, smallBank);
            if (budget.limit() >= NESTING_EFFORT) {
                more.addAll(innerFolds(library, budget.portion(0.2)));
            }
            scope = scope.with(more);
        }
        bank = new Bank(library, scope, budget.portion(0.4));
        folds = new Folds(space, bank);
    }

    /** How much of a budget each loop gets: half as much for every two units of cost. */
    public static double[] shares(List<IterationSpace> spaces) {
        double[] shares = new double[spaces.size()];
        double total = 0;
        for (int i = 0; i < shares.length; i++) {
            shares[i] = Math.pow(2, -spaces.get(i).cost / 2.0);
            total += shares[i];
        }
        for (int i = 0; i < shares.length; i++) shares[i] /= total;
        return shares;
    }

    private List<IterationSpace> innerSpaces(List<Goal> goals, Budget allowance) {
        int count = allowance.limit() > 10 * NESTING_EFFORT ? 12 : 4;
        List<IterationSpace> inner =
                new IterationSpaces(smallBank, MOST_INNER_ROWS, true).list(goals, count);
        inner.removeIf(loop -> !loop.unknown.get(0, loop.outer.counted()).isEmpty());
        return inner;
    }

    private List<Term> innerFolds(Library library, Budget allowance) {
        List<Term> terms = new ArrayList<>();
        List<IterationSpace> inner = innerSpaces(List.of(), allowance);
        double[] shares = shares(inner);
        for (int i = 0; i < shares.length && allowance.hasLeft(); i++) {
            for (Term fold :
                    new LoopSearch(library, inner.get(i), allowance.portion(shares[i]), false)
                            .export()) {
                terms.add(fold.costing(fold.cost + 1));
            }
        }
        return terms;
    }

    /** The cheapest folds of this loop, for the scope around it to build on. */
    public List<Term> export() {
        return folds.export(
                (int) (20 + Math.sqrt(budget.limit()) / 20),
                budget.portion(outermost ? 0.08 : 0.5));
    }

    /**
     * Loops that meet a goal of the scope around this one. Those of an outermost loop may be wrong
     * where the loop has no turns, or too many to lay out.
     */
    public List<Candidate> solve(Goal goal, Solver outside) {
        List<Candidate> found = new ArrayList<>();
        Type type = goal.type();
        Goal content = goal.ofContent();
        if (content != null)
            return solve(content, outside).stream().map(value -> value.asOptional(type)).toList();
        if (outermost && space.key.equals("loop:each"))
            found.addAll(Pipelines.solve(space, bank, goal, budget.portion(0.15)));
        if (outermost && budget.limit() >= NESTING_EFFORT / 2) {
            found.addAll(new Scans(space, bank.library, goal).solve(budget.portion(0.3)));
            found.addAll(new SumTables(space, bank.library, goal).solve(budget.portion(0.1)));
        }
        if (goal.base() == null) {
            found.addAll(
                    folds.solve(
                            goal, outside, outermost, budget.portion(type.primitive ? 0.4 : 0.1)));
        }
        if (type.element() != null) {
            found.addAll(
                    new Collector(space, bank, goal, this::solveInside, budget.portion(0.4))
                            .solve(outermost));
        }
        return found;
    }

    private List<Candidate> solveInside(Goal goal, Budget allowance) {
        Solver solver = new Solver(bank);
        List<Candidate> found = new ArrayList<>(solver.solve(goal, allowance));
        if (!outermost || !found.isEmpty() && found.get(0).cost() <= 12) return found;
        List<IterationSpace> inner = innerSpaces(List.of(goal), allowance);
        double[] shares = shares(inner);
        for (int i = 0; i < shares.length && allowance.hasLeft(); i++) {
            found.addAll(
                    new LoopSearch(bank.library, inner.get(i), allowance.portion(shares[i]), false)
                            .solve(goal, solver));
        }
        return Candidate.cheapest(found, Solver.ALTERNATIVES);
    }
}
