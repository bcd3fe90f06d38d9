package tasseo.search.strategy;

import tasseo.search.loop.Recurrences;
import tasseo.search.util.Budget;

import java.util.List;

/** Looks for a loop that steps numbers until the result turns up. */
record RecurrenceStrategy(Blackboard board) implements Strategy {
    @Override
    public List<Runnable> jobs(Round round, double share) {
        if (board.goals.size() != 1 || !Recurrences.suits(board.task, board.goals.get(0)))
            return List.of();
        return List.of(board.job(job -> solve(round.budget(), share, job)));
    }

    private void solve(Budget round, double share, int job) {
        Recurrences search =
                new Recurrences(board.smallSolver(round), board.goals.get(0), round.portion(share));
        board.weigh(0, search.solve(), round, job, "recurrence");
    }
}
