package tasseo.search.strategy;

import tasseo.search.library.Library;
import tasseo.search.local.HillClimber;
import tasseo.search.program.Syntax;
import tasseo.search.ranking.Findings;
import tasseo.search.util.Weighted;
import tasseo.search.value.Values;

import java.util.ArrayList;
import java.util.List;

/** Fills sketches at random and improves them. Its climbers keep their best from round to round. */
final class LocalSearch implements Strategy {
    private static final int CLIMBERS = 4;

    private final List<HillClimber> climbers = new ArrayList<>();

    LocalSearch(Library library, Findings findings, Weighted<Syntax> sketches, long seed) {
        for (int i = 0; i < CLIMBERS; i++)
            climbers.add(new HillClimber(library, findings, sketches, Values.mix(seed, i)));
    }

    @Override
    public List<Runnable> jobs(Round round, double share) {
        List<Runnable> jobs = new ArrayList<>();
        for (HillClimber climber : climbers)
            jobs.add(() -> climber.climb(round.budget().portion(share / CLIMBERS)));
        return jobs;
    }
}
