package tasseo.search.strategy;

import tasseo.search.deduction.Solver;
import tasseo.search.enumeration.Bank;
import tasseo.search.enumeration.Goal;
import tasseo.search.enumeration.Scope;
import tasseo.search.enumeration.Term;
import tasseo.search.program.Candidate;
import tasseo.search.util.Budget;
import tasseo.search.value.Type;

import java.util.ArrayList;
import java.util.List;

/** Looks for an expression, perhaps with branches, over the parameters or over loops just found. */
final class ExpressionSearch {
    /** With so many folds to test, some test of one fits a few booleans by luck. */
    private static final int LUCKY_TEST = 3;

    private static final int LOOKED_UP = 100;

    /** With no loop to try, an expression gets the work that the loops would have had. */
    private static final double WITHOUT_LOOPS = 0.85;

    private final Blackboard board;

    ExpressionSearch(Blackboard board) {
        this.board = board;
    }

    List<Runnable> overParameters(Round round, double share) {
        Budget budget = round.budget().portion(round.loops().isEmpty() ? WITHOUT_LOOPS : share);
        return List.of(board.job(job -> solveIn(board.entry, budget, job, "expression")));
    }

    List<Runnable> overChains(Round round, double share) {
        Budget budget = round.budget().portion(share);
        return List.of(
                board.job(
                        job ->
                                solveIn(
                                        Bank.ofChains(
                                                board.library, board.entry, budget.portion(0.8)),
                                        budget.portion(0.4),
                                        job,
                                        "chain")));
    }

    /** Guards, joins and converts the loops of the stage before. */
    List<Runnable> overLoops(Round round, double share) {
        List<Term> folds = board.exported();
        if (folds.isEmpty()) return List.of();
        Budget budget = round.budget().portion(share);
        return List.of(
                board.job(job -> solveIn(board.entry.with(folds), budget, job, "composition")));
    }

    private void solveIn(Scope scope, Budget budget, int job, String strategy) {
        solveIn(new Bank(board.library, scope, budget.portion(0.6)), budget, job, strategy);
    }

    private void solveIn(Bank bank, Budget budget, int job, String strategy) {
        Solver solver = new Solver(bank);
        for (int i = 0; i < board.goals.size() && budget.hasLeft(); i++) {
            List<Candidate> found =
                    new ArrayList<>(solver.solve(board.goals.get(i), budget.portion(0.5)));
            if (!found.isEmpty()) found.addAll(usingEveryParameter(solver, board.goals.get(i)));
            int luck =
                    bank.scope != board.entry && board.goals.get(i).type() == Type.BOOLEAN
                            ? LUCKY_TEST
                            : 0;
            for (Candidate answer : found) board.accept(i, answer.plus(luck), job, strategy);
            if (found.isEmpty() && board.goals.size() == 1) offerNearMisses(solver.bank, strategy);
        }
    }

    /** The cheapest answers may all ignore a parameter, and so rank below these dearer ones. */
    private List<Candidate> usingEveryParameter(Solver solver, Goal goal) {
        return solver.lookUp(goal, LOOKED_UP).stream()
                .filter(term -> board.task.parameters.stream().allMatch(term.node::mentions))
                .limit(Solver.ALTERNATIVES)
                .map(Term::candidate)
                .toList();
    }

    /** The cheapest terms that are right on ever more examples, as partial successes. */
    private void offerNearMisses(Bank bank, String strategy) {
        int most = 0;
        List<Term> terms = bank.terms(board.goals.get(0).type());
        for (Term term : terms.subList(0, Math.min(terms.size(), 5000))) {
            int right = board.goals.get(0).rowsMetBy(term.column).cardinality();
            if (right > most) board.offer(List.of(term.candidate()), strategy);
            most = Math.max(most, right);
        }
    }
}
