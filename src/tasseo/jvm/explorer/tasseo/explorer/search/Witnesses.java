package tasseo.explorer.search;

import tasseo.common.Json;
import tasseo.explorer.model.Sequence;
import tasseo.explorer.printing.Listing;
import tasseo.explorer.running.Execution;
import tasseo.explorer.running.Executor;
import tasseo.explorer.running.Failure;
import tasseo.explorer.running.Oracle;
import tasseo.explorer.running.Outcome.Ending;
import tasseo.explorer.running.Program;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * For each key that an oracle reported, the shortest sequence that fails in newly loaded classes.
 */
final class Witnesses {
    private static final int SHRINKING_RUNS = 1_500;

    /** Enough to get rid of most statements. */
    private static final int HURRIED_RUNS = 60;

    /** A run costs far more if the classes must be loaded anew for it, or if a call breaks off. */
    private static final int RELOAD_COST = 40;

    private static final int ENDLESS_COST = 10;
    private static final int STUCK_COST = 400;

    private static final class Witness {
        /** The shortest may owe its failure to static state that other sequences left behind. */
        final List<Sequence> candidates = new ArrayList<>();

        int shortest = Integer.MAX_VALUE;
        long count;
        boolean isPending;
        Map<String, Object> json;
    }

    private final Program program;
    private final List<Oracle> oracles;
    private final Map<String, Witness> byKey = new LinkedHashMap<>();
    private int pending;
    private Executor fresh;

    Witnesses(Program program, List<Oracle> oracles) {
        this.program = program;
        this.oracles = oracles;
    }

    /** How many have yet to be shrunk. */
    int pending() {
        return pending;
    }

    /** Whether the key is new. */
    boolean add(String key, Execution execution) {
        Witness witness = byKey.get(key);
        if (witness == null) byKey.put(key, witness = new Witness());
        boolean isShorter = execution.size() < witness.shortest;
        if (isShorter || witness.json == null && Long.bitCount(witness.count) == 1) {
            List<Sequence> candidates = witness.candidates;
            candidates.add(isShorter ? 0 : Math.min(1, candidates.size()), execution.sequence());
            // The last is the first that was found, when the static state was at its freshest.
            if (candidates.size() > 3) candidates.remove(2);
            witness.shortest = Math.min(witness.shortest, execution.size());
            if (!witness.isPending) pending++;
            witness.isPending = true;
        }
        return witness.count++ == 0;
    }

    /**
     * Shrinks and confirms those that are pending. Once it must hurry, it shrinks only a little.
     */
    void settle(Executor warm, BooleanSupplier mustHurry, BooleanSupplier mustStop) {
        for (var entry : byKey.entrySet()) {
            Witness witness = entry.getValue();
            if (mustStop.getAsBoolean()) return;
            while (witness.isPending && !witness.candidates.isEmpty()) {
                // It is removed first, since this thread may be abandoned in one of its calls.
                Sequence candidate = witness.candidates.remove(0);
                if (settle(entry.getKey(), witness, candidate, warm, mustHurry))
                    witness.candidates.clear();
            }
            if (witness.isPending) pending--;
            witness.isPending = false;
        }
    }

    private boolean settle(
            String key, Witness witness, Sequence found, Executor warm, BooleanSupplier mustHurry) {
        Sequence small = shrink(key, found, () -> warm, 1, mustHurry);
        Verdicts run = new Verdicts(fresh(), small, oracles);
        if (!run.byKey.containsKey(key)) {
            if (small == found || !new Verdicts(fresh(), found, oracles).byKey.containsKey(key))
                return false;
            small = shrink(key, found, this::fresh, RELOAD_COST, mustHurry);
            run = new Verdicts(fresh(), small, oracles);
            if (!run.byKey.containsKey(key)) return false;
        }
        Failure failure = run.byKey.get(key).failure();
        witness.shortest = small.size();
        witness.json =
                Json.of("key", key)
                        .and("oracle", run.byKey.get(key).oracle())
                        .and("detail", failure.detail())
                        .and("sequence", run.execution.sequence().toJson())
                        .and("listing", Listing.of(run.execution, failure.named()).toJson());
        return true;
    }

    private Executor fresh() {
        if (fresh != null && !fresh.isUsed()) return fresh;
        if (fresh != null) fresh.discard();
        return fresh = new Executor(program);
    }

    private Sequence shrink(
            String key,
            Sequence found,
            Supplier<Executor> executor,
            int cost,
            BooleanSupplier mustHurry) {
        int[] budget = {SHRINKING_RUNS};
        return new Shrinker(
                        found,
                        () ->
                                budget[0]
                                        <= (mustHurry.getAsBoolean()
                                                ? SHRINKING_RUNS - HURRIED_RUNS
                                                : 0),
                        candidate -> {
                            Verdicts run = new Verdicts(executor.get(), candidate, oracles);
                            budget[0] -= cost;
                            for (int at = 0;
                                    run.execution.isOver() && at < candidate.size();
                                    at++) {
                                var outcome = run.execution.outcome(at);
                                if (outcome.isFinal())
                                    budget[0] -=
                                            outcome.ending() == Ending.STUCK
                                                    ? STUCK_COST
                                                    : ENDLESS_COST;
                            }
                            Verdicts.Verdict verdict = run.byKey.get(key);
                            return verdict == null
                                    ? null
                                    : candidate.prefix(Math.min(verdict.size(), candidate.size()));
                        })
                .shrink();
    }

    List<Object> toJson() {
        List<Object> confirmed = new ArrayList<>();
        for (Witness each : byKey.values()) {
            if (each.json == null) continue;
            each.json.put("count", each.count);
            confirmed.add(each.json);
        }
        return confirmed;
    }
}
