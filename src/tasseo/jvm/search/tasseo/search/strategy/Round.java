package tasseo.search.strategy;

import tasseo.search.loop.IterationSpace;
import tasseo.search.util.Budget;

import java.util.List;

/**
 * One pass of all the strategies. A round builds its banks afresh.
 *
 * @param loops the loops that are worth trying with this much work
 */
record Round(int number, Budget budget, List<IterationSpace> loops) {}
