package tasseo.search.strategy;

import tasseo.search.deduction.Solver;
import tasseo.search.loop.IterationSpace;
import tasseo.search.loop.LoopSearch;
import tasseo.search.util.Budget;

import java.util.ArrayList;
import java.util.List;

/** Looks for the body of each of a round's loops, with most work for the cheapest. */
record LoopStrategy(Blackboard board) implements Strategy {
    /** However dear a loop is, it gets this much work for each of its turns. */
    private static final long LEAST_PER_TURN = 1500;

    @Override
    public List<Runnable> jobs(Round round, double share) {
        double[] shares = LoopSearch.shares(round.loops());
        List<Runnable> jobs = new ArrayList<>();
        for (int i = 0; i < shares.length; i++) {
            IterationSpace space = round.loops().get(i);
            long work = round.budget().portion(share * shares[i]).limit();
            Budget budget = round.budget().of(Math.max(work, LEAST_PER_TURN * space.rows()));
            jobs.add(board.job(job -> solve(space, budget, job)));
        }
        return jobs;
    }

    private void solve(IterationSpace space, Budget budget, int job) {
        if (!budget.hasLeft()) return;
        LoopSearch loop = new LoopSearch(board.library, space, budget, true);
        Solver outside = board.smallSolver(budget);
        for (int i = 0; i < board.goals.size(); i++) {
            board.weigh(i, loop.solve(board.goals.get(i), outside), budget, job, "loop");
        }
        board.export(job, loop.export());
    }
}
