package tasseo.search.strategy;

import tasseo.search.deduction.Solver;
import tasseo.search.enumeration.Bank;
import tasseo.search.loop.Grids;
import tasseo.search.util.Budget;

import java.util.List;

/** Looks for two loops that fill a new array of arrays, cell by cell. */
record GridStrategy(Blackboard board) implements Strategy {
    @Override
    public List<Runnable> jobs(Round round, double share) {
        if (board.goals.size() != 1 || !Grids.suits(board.goals.get(0))) return List.of();
        return List.of(board.job(job -> solve(round.budget().portion(share), job)));
    }

    private void solve(Budget budget, int job) {
        Solver sizes = new Solver(new Bank(board.library, board.entry, budget.portion(0.2)));
        Grids grids = new Grids(sizes, board.goals.get(0), budget);
        board.weigh(0, grids.solve(), budget.portion(1), job, "grid");
    }
}
