package tasseo.explorer.search;

import tasseo.explorer.making.CallGraph;
import tasseo.explorer.making.Dice;
import tasseo.explorer.making.Ledger;
import tasseo.explorer.making.Maker;
import tasseo.explorer.making.Trial;
import tasseo.explorer.model.Operation;
import tasseo.explorer.model.Sequence;
import tasseo.explorer.probes.Coverage;
import tasseo.explorer.probes.Probes;
import tasseo.explorer.probes.Routine;
import tasseo.explorer.probes.Sites;
import tasseo.explorer.running.Audience;
import tasseo.explorer.running.Execution;
import tasseo.explorer.running.Executor;
import tasseo.explorer.running.Failure;
import tasseo.explorer.running.Oracle;
import tasseo.explorer.running.Program;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** The loop. It runs trials, and keeps those that come nearer to a branch or do anything new. */
final class Search implements Audience, Trial.Listener {
    /** The work that one class gets at a time. */
    private static final int SLICE = 2_000;

    private static final int MAX_WAITING = 1_000;

    /**
     * Code can hand out objects that fail whoever looks at them, such as a string that no
     * constructor made. That costs one trial. If it happens more often than this, the defect is
     * ours.
     */
    private static final int FREE_MISHAPS = 50;

    private static final int TRIALS_PER_MISHAP = 20;

    final Coverage coverage = new Coverage();
    final Ledger ledger;
    final Witnesses witnesses;
    final Scope scope;
    private final Program program;
    private final CallGraph graph;
    private final List<Oracle> oracles;
    private final Dice dice;
    private final Maker maker;
    private final List<Campaign> campaigns = new ArrayList<>();
    private final Set<Long> features = new HashSet<>();
    private final Deque<Sequence> waiting = new ArrayDeque<>();
    private Campaign[] campaignOf;
    private List<Campaign> active = campaigns;
    private Campaign current;
    private long trials;
    private long mishaps;
    private boolean isRewarded;
    private boolean isReplaying;
    private Executor executor;

    Search(
            Program program,
            List<Oracle> oracles,
            List<String> targets,
            long seed,
            Maker.Settings settings) {
        this.program = program;
        this.oracles = oracles;
        graph = new CallGraph(program);
        dice = new Dice(seed);
        ledger = new Ledger(program, graph);
        witnesses = new Witnesses(program, oracles);
        scope = new Scope(program, graph, targets);
        maker = new Maker(program.catalogue(), dice, ledger, settings, scope.classes());
        executor = new Executor(program);
        campaignOf = new Campaign[Sites.branchCount()];
        for (Scope.Group group : scope.groups.values()) campaigns.add(enlist(group));
    }

    /** Another version's branches in the same methods guide the search as well. */
    private Campaign enlist(Scope.Group group) {
        Campaign campaign = new Campaign(group, coverage, ledger, dice);
        for (Program version : Program.all()) {
            for (Routine own : group.routines()) {
                Routine routine = version.routines().get(own.name);
                for (var branch : routine == null ? List.<Routine.Branch>of() : routine.branches) {
                    if (branch.id() >= campaignOf.length || campaignOf[branch.id()] != null)
                        continue;
                    campaignOf[branch.id()] = campaign;
                    coverage.watch(branch.id());
                }
            }
        }
        return campaign;
    }

    Executor executor() {
        return executor;
    }

    /** After a call has taken its thread or the heap with it. The classes cannot be trusted. */
    void recover() {
        if (current != null) current.workSinceNews += ledger.blameLatest();
        executor = new Executor(program);
    }

    /** Renews the patience. If there are aims, only the classes that have them go on. */
    void renew(List<String> aims) {
        active = new ArrayList<>();
        for (Scope.Group group : new Scope(program, graph, aims).groups.values()) {
            List<Operation> ours = new ArrayList<>(group.operations());
            ours.removeIf(each -> campaigns.stream().noneMatch(it -> it.operations.contains(each)));
            if (ours.isEmpty()) continue;
            Campaign aimed =
                    new Campaign(new Scope.Group(group.routines(), ours), coverage, ledger, dice);
            for (Campaign each : campaigns) {
                for (Campaign.Entry entry : each.entries) {
                    Sequence sequence = entry.sequence;
                    if (ours.contains(sequence.get(sequence.size() - 1).operation()))
                        aimed.keep(sequence, false);
                }
            }
            active.add(aimed);
        }
        if (aims.isEmpty()) active = campaigns;
        for (Campaign each : campaigns) each.workSinceNews = 0;
    }

    Questions questions() {
        List<Campaign.Frontier> open = new ArrayList<>();
        for (Campaign each : active) open.addAll(each.frontiers());
        return new Questions(open, executor);
    }

    void seed(Sequence sequence) {
        waiting.add(sequence);
    }

    /**
     * True if every class ran out of patience, or has had the effort for each of its operations,
     * and false if it was told to stop first.
     */
    boolean run(double patience, double effort, BooleanSupplier mustStop) {
        Probes.feed(coverage);
        try {
            while (true) {
                current = null;
                for (Campaign each : active) {
                    boolean isOwed = !waiting.isEmpty() && !each.operations.isEmpty();
                    if (each.isDone(patience, effort) && !isOwed) continue;
                    if (current == null || each.lateness() < current.lateness()) current = each;
                }
                if (current == null) return true;
                current.refresh();
                for (long end = ledger.work() + SLICE; ledger.work() < end; ) {
                    if (mustStop.getAsBoolean()) return false;
                    step();
                }
            }
        } finally {
            Probes.feed(null);
        }
    }

    private void step() {
        long before = ledger.work();
        ledger.charge(1);
        int roll = current.isSweeping() ? 0 : dice.below(100);
        Campaign.Frontier frontier = roll >= 60 ? current.nextFrontier() : null;
        Campaign.Entry entry =
                roll >= 35 && frontier == null && roll < 85 ? current.nextEntry() : null;
        int operation = frontier == null && entry == null ? current.nextOperation() : -1;
        Execution execution = executor.start(this);
        try (execution) {
            Trial trial = new Trial(execution, ledger, this);
            // An oracle that suggests more for what it suggested could keep the search from ending.
            isReplaying = !waiting.isEmpty() && !current.isSweeping();
            if (isReplaying) {
                trial.splice(waiting.remove());
            } else if (frontier != null) {
                maker.vary(trial, frontier.sequence, frontier.miss);
            } else if (entry != null) {
                maker.vary(trial, entry.sequence, null);
            } else {
                maker.compose(trial, current.operations.get(operation), current.operations);
            }
        } catch (RuntimeException | LinkageError unforeseen) {
            if (++mishaps > FREE_MISHAPS + trials / TRIALS_PER_MISHAP) throw unforeseen;
            coverage.hits.clear();
            coverage.misses.clear();
        }
        trials++;
        if (isRewarded && execution.size() > 0) keepRewarded(execution.sequence());
        long units = ledger.work() - before;
        if (frontier != null) frontier.work += units;
        else if (entry != null) entry.work += units;
        else current.charge(operation, units);
        current.work += units;
        current.workSinceNews += units;
    }

    private void keepRewarded(Sequence sequence) {
        isRewarded = false;
        current.keep(sequence, false);
        current.workSinceNews = 0;
    }

    @Override
    public void ran(Trial trial, int at) {
        boolean isNews = !coverage.hits.isEmpty() || !coverage.misses.isEmpty();
        if (isRewarded) keepRewarded(trial.execution.sequence());
        maker.remember(trial, at, isNews && learn(trial, at));
    }

    /** Whether the statement covered a branch for the first time. */
    private boolean learn(Trial trial, int at) {
        Sequence slice = trial.slice(at);
        Campaign keeper = null;
        boolean coversBranch = false;
        // How far a call got before it was broken off is no achievement, and it is dear to repeat.
        boolean isWhole = !trial.execution.outcome(at).isFinal();
        // New branches elsewhere only matter on the way to or from a target.
        boolean isOnTarget = false;
        for (int each : trial.execution.branches(at)) isOnTarget |= ownerOf(each) != null;
        for (Coverage.Hit hit : coverage.hits) {
            Campaign owner = ownerOf(hit.branch());
            if (hit.isFirst() && isOnTarget || owner != null && isWhole) {
                coversBranch |= hit.isFirst();
                if (owner != null)
                    owner.workSinceNews = hit.isFirst() ? 0 : owner.workSinceNews / 2;
                if (keeper == null || owner == current) keeper = owner != null ? owner : current;
            }
        }
        if (keeper != null) keeper.keep(slice, coversBranch);
        for (Coverage.Miss miss : coverage.misses) {
            if (!coverage.isCovered(miss.branch())) ownerOf(miss.branch()).approach(miss, slice);
        }
        coverage.hits.clear();
        coverage.misses.clear();
        return coversBranch;
    }

    private Campaign ownerOf(int branch) {
        return branch < campaignOf.length ? campaignOf[branch] : null;
    }

    List<Sequence> corpus(boolean isWhole) {
        List<Sequence> sequences = new ArrayList<>();
        for (Campaign campaign : campaigns) {
            for (Campaign.Entry each : campaign.entries) {
                if (isWhole || each.coversBranch) sequences.add(each.sequence);
            }
        }
        return sequences;
    }

    @Override
    public List<Oracle> oracles() {
        return oracles;
    }

    @Override
    public boolean isSearching() {
        return true;
    }

    @Override
    public void fail(Execution execution, Oracle oracle, Failure failure) {
        isRewarded |= witnesses.add(failure.key(), execution);
    }

    @Override
    public void reward(long feature) {
        isRewarded |= features.add(feature);
    }

    @Override
    public void suggest(Sequence sequence) {
        if (waiting.size() < MAX_WAITING && !isReplaying) seed(sequence);
    }
}
