package tasseo.search.strategy;

import java.util.List;

/**
 * One way to look for the method. Its jobs may run at once and in any order, so they share nothing
 * that changes but the {@link Blackboard}, and they stop when their budget is spent.
 */
interface Strategy {
    /** The jobs of one round, which together spend about this share of its work. */
    List<Runnable> jobs(Round round, double share);
}
