package tasseo.explorer.contracts;

import tasseo.common.Json;
import tasseo.explorer.contracts.Watch.Mode;
import tasseo.explorer.findings.Usage;
import tasseo.explorer.model.Sequence;
import tasseo.explorer.model.Statement;
import tasseo.explorer.running.Execution;
import tasseo.explorer.running.Executor;
import tasseo.explorer.running.Failure;
import tasseo.explorer.running.Oracle;
import tasseo.explorer.running.Program;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;

/** Joins a {@link Watch} to the search, and replays sequences for new claims and for slips. */
public final class ContractOracle implements Oracle {
    /** A sequence, and the statement of it in which a slip would make a difference. */
    private static final class Exposure {
        final int at;
        Sequence sequence; // known once its execution is over

        Exposure(int at) {
            this.at = at;
        }
    }

    private static final int MAX_EXPOSURES = 24;

    /** A slip's replays end once this many in a row have broken no further claim. */
    private static final int IDLE_EXPOSURES = 6;

    /** What a slip has spoilt may show only in a later call. */
    private static final int STATEMENTS_AFTER = 3;

    /** New claims are tried on at most this many sequences of the corpus. */
    private static final int MAX_REVIEWED = 800;

    private final Watch watch;
    private final List<List<Exposure>> exposures;
    private final List<Exposure> unfinished = new ArrayList<>();
    private final int[] exposureCounts;
    private final List<Sequence> refutations = new ArrayList<>();
    private int explained; // of the refutations
    private final SplittableRandom random = new SplittableRandom(0);

    // The request that is being answered, and how far that has got.
    private Map<String, Object> pending;
    private long deadline;
    private final Set<Sequence> replayed = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Map<String, Object> alarms = new TreeMap<>();

    public ContractOracle(Program program, Map<String, Object> settings) {
        int slips = ((Number) settings.get("slipCount")).intValue();
        watch = new Watch(((Number) settings.get("siteCount")).intValue());
        exposures = new ArrayList<>(Collections.nCopies(slips, null));
        exposureCounts = new int[slips];
        Slips.expect(slips);
        tell(settings);
    }

    /** Replaces the definitions of the sites that are given. */
    @Override
    public void tell(Map<String, Object> settings) {
        for (Site site : watch.sites) {
            if (site != null) site.isUnderReview = false;
        }
        for (var entry : Json.object(settings.get("sites")).entrySet()) {
            int id = Integer.parseInt(entry.getKey());
            if (watch.sites[id] == null) watch.sites[id] = new Site(id);
            watch.sites[id].define((String) entry.getValue());
            watch.sites[id].isUnderReview = true;
        }
    }

    @Override
    public void begin(Execution execution) {
        watch.isMisused = false;
    }

    @Override
    public void before(Execution execution, Statement next, Object[] inputs) {
        Slips.active = Slips.NONE;
        watch.resume(execution.isSearching() ? Mode.SEARCHING : Mode.CONFIRMING, execution::reward);
    }

    /** As in JML, a stated contract takes it for granted that nothing is null. */
    @Override
    public void after(Execution execution, int at) {
        Watch.pause();
        for (int slip : Slips.take()) expose(slip, at);
        if (watch.isMisused) Usage.reject(execution);
        if (watch.breaches.isEmpty() || execution.sequence().hasNull()) return;
        for (Trial trial : watch.breaches) {
            execution.fail(Failure.of("stated " + trial.id, Json.of("id", trial.id)));
        }
    }

    /** Keeps a fair sample of the slip's exposures. */
    private void expose(int slip, int at) {
        int count = ++exposureCounts[slip];
        int place = count <= MAX_EXPOSURES ? count - 1 : random.nextInt(count);
        if (place >= MAX_EXPOSURES) return;
        if (count == 1) exposures.set(slip, new ArrayList<>());
        Exposure exposure = new Exposure(at);
        unfinished.add(exposure);
        if (count <= MAX_EXPOSURES) exposures.get(slip).add(exposure);
        else exposures.get(slip).set(place, exposure);
    }

    @Override
    public void finish(Execution execution) {
        Watch.pause();
        if (!watch.hasRefuted && unfinished.isEmpty()) return;
        Sequence sequence = execution.sequence();
        if (watch.hasRefuted) refutations.add(sequence);
        watch.hasRefuted = false;
        for (Exposure each : unfinished) each.sequence = sequence;
        unfinished.clear();
    }

    /**
     * Takes in new "sites" and tests their claims on the sequences so far, or tries the "slips"
     * that are listed, until the "seconds" are up. If a call blocks for good, the same request
     * comes again on another thread, and the work goes on after that call. A request for "turns"
     * gets only those of the loops.
     */
    @Override
    public Map<String, Object> answer(
            Map<String, Object> request, List<Sequence> corpus, Executor executor) {
        if (request.containsKey("turns")) return Turns.toJson();
        Slips.active = Slips.NONE;
        if (request != pending) {
            pending = request;
            alarms.clear();
            replayed.clear();
            double seconds = ((Number) request.get("seconds")).doubleValue();
            deadline = System.nanoTime() + (long) (seconds * 1e9);
            if (request.containsKey("sites")) tell(request);
        }
        if (request.containsKey("sites")) {
            List<Sequence> all = new ArrayList<>(refutations);
            int stride = 1 + corpus.size() / MAX_REVIEWED;
            for (int at = 0; at < corpus.size(); at += stride) all.add(corpus.get(at));
            for (Sequence each : all) {
                if (System.nanoTime() < deadline && replayed.add(each)) {
                    replay(each, 0, Mode.REVIEWING, executor);
                    if (watch.hasRefuted) replay(each, 0, Mode.EXPLAINING, executor);
                    watch.hasRefuted = false;
                }
            }
        }
        while (explained < refutations.size()) {
            replay(refutations.get(explained++), 0, Mode.EXPLAINING, executor);
        }
        watch.hasRefuted = false;
        for (Number slip : Json.<Number>list(request.get("slips"))) {
            if (System.nanoTime() < deadline
                    && alarms.putIfAbsent(slip.toString(), List.of()) == null) {
                alarms.put(slip.toString(), alarms(slip.intValue(), executor));
            }
        }
        return news().and("alarms", alarms);
    }

    /** The claims that the slip breaks. */
    private List<Integer> alarms(int slip, Executor executor) {
        watch.alarms.clear();
        int stops = 0, idle = 0;
        for (Exposure each : exposures.get(slip)) {
            if (each.sequence == null || each.at >= each.sequence.size()) continue;
            int known = watch.alarms.cardinality();
            int end = Math.min(each.sequence.size(), each.at + 1 + STATEMENTS_AFTER);
            Slips.active = slip;
            if (!replay(each.sequence.prefix(end), each.at, Mode.SLIPPING, executor)) stops++;
            idle = known > 0 && watch.alarms.cardinality() == known ? idle + 1 : 0;
            // A slip that keeps a loop from ending would do so in most sequences, at great cost.
            if (stops > 1 || idle == IDLE_EXPOSURES || System.nanoTime() > deadline) break;
        }
        Slips.active = Slips.NONE;
        return watch.alarms.stream().boxed().toList();
    }

    /** Watches the statements from that one on, and says whether the sequence ran to its end. */
    private boolean replay(Sequence sequence, int from, Mode mode, Executor executor) {
        int slip = Slips.active;
        try (Execution execution = executor.start()) {
            begin(execution);
            for (int at = 0; at < sequence.size(); at++) {
                Slips.active = at < from ? Slips.NONE : slip;
                watch.resume(at < from ? Mode.CONFIRMING : mode, feature -> {});
                execution.run(sequence.get(at));
            }
            return !execution.isOver();
        } finally {
            Watch.pause();
        }
    }

    /** The rows kept since the last answer, and how each claim has fared since it was given. */
    private Json.Entries news() {
        Map<String, Object> rows = new TreeMap<>();
        List<Object> trials = new ArrayList<>();
        for (Site site : watch.sites) {
            if (site == null) continue;
            if (!site.sampler.isEmpty()) rows.put(String.valueOf(site.id), site.sampler.take());
            for (Trial trial : site.trials) {
                boolean hasNews = trial.held > 0 || trial.isRefuted || trial.isUnreadable;
                if (hasNews) trials.add(trial.toJson());
                trial.held = 0;
            }
        }
        Map<String, Object> exposed = new TreeMap<>();
        for (int slip = 0; slip < exposureCounts.length; slip++) {
            if (exposureCounts[slip] > 0) exposed.put(String.valueOf(slip), exposureCounts[slip]);
        }
        return Json.of("samples", rows).and("trials", trials).and("exposed", exposed);
    }
}
