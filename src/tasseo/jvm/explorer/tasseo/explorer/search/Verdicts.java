package tasseo.explorer.search;

import tasseo.explorer.model.Sequence;
import tasseo.explorer.running.Audience;
import tasseo.explorer.running.Execution;
import tasseo.explorer.running.Executor;
import tasseo.explorer.running.Failure;
import tasseo.explorer.running.Oracle;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One run of a finished sequence, and what the oracles said of it. */
final class Verdicts implements Audience {
    /** The failure came after that many statements. */
    record Verdict(Failure failure, int size, String oracle) {}

    final Map<String, Verdict> byKey = new LinkedHashMap<>();
    final Execution execution;
    private final List<Oracle> oracles;

    Verdicts(Executor executor, Sequence sequence, List<Oracle> oracles) {
        this.oracles = oracles;
        execution = executor.run(sequence, this);
    }

    @Override
    public List<Oracle> oracles() {
        return oracles;
    }

    @Override
    public void fail(Execution failed, Oracle oracle, Failure failure) {
        byKey.putIfAbsent(
                failure.key(),
                new Verdict(
                        failure, failed.size(), oracle == null ? "" : oracle.getClass().getName()));
    }
}
