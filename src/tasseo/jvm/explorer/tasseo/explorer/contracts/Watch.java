package tasseo.explorer.contracts;

import tasseo.explorer.contracts.Trial.Verdict;
import tasseo.explorer.probes.Probes;
import tasseo.explorer.probes.Stop;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongConsumer;

/** What the probes at each method's entry and exit call. One search has one. */
public final class Watch {
    enum Mode {
        /** Samples values and tests claims, and tells the search what is new. */
        SEARCHING,
        /** Tests the claims of the sites that have just been given new ones, at every visit. */
        REVIEWING,
        /** Samples the visits that have refuted a claim, so that a better one can be mined. */
        EXPLAINING,
        /** Notes which claims the active slip breaks. */
        SLIPPING,
        /** Tests only the stated contracts, while a witness is shrunk or replayed. */
        CONFIRMING
    }

    /** A helper in a loop is looked at this often in one statement, and then ever more rarely. */
    private static final int VISITS_IN_FULL = 4;

    /** After this many looks that showed nothing new, only every other visit is looked at. */
    private static final int DULL_LOOKS = 60;

    /** The same in the last search, which samples nothing and has few claims left to test. */
    private static final int DULL_TESTS = 2_000;

    /** A sequence that shows a claim a new state is worth keeping, until it has seen this many. */
    private static final int STATES_SOUGHT = 24;

    /** A state with this many characters or elements is looked at only every other time. */
    private static final int BULK = 300;

    private static final Object[] NO_ARGUMENTS = {};

    private static Watch current;
    private static Thread thread;

    final Site[] sites;

    /** The claims that the active slip has broken. */
    final BitSet alarms = new BitSet();

    /** The stated contracts that the current statement has broken. */
    final List<Trial> breaches = new ArrayList<>();

    /** Whether the current execution has refuted a claim. */
    boolean hasRefuted;

    /** Whether the current execution has made a call against a stated precondition. */
    boolean isMisused;

    /** Hashes of the states that have been looked at. Most visits repeat one. */
    private final long[] seen = new long[1 << 16];

    private final SplittableRandom random = new SplittableRandom(0);
    private Mode mode;
    private LongConsumer reward;
    private boolean isEvaluating;
    private int depth;
    private long statement;

    Watch(int siteCount) {
        sites = new Site[siteCount];
    }

    /** Watches this thread's next statement, until {@link #pause}. */
    void resume(Mode mode, LongConsumer reward) {
        this.mode = mode;
        this.reward = reward;
        current = isMisused ? null : this;
        thread = Thread.currentThread();
        statement++;
        depth = 0;
        isEvaluating = false;
        breaches.clear();
        Slips.isNoting = mode == Mode.SEARCHING && !isMisused;
    }

    static void pause() {
        current = null;
        Slips.isNoting = false;
    }

    /** {@code whole} is the site of the object's invariants, or -1. */
    public static Visit enter(int site, int whole, Class<?> owner, Object self, Object[] args) {
        Visit visit = new Visit();
        Watch watch = current;
        if (watch != null && !watch.isEvaluating && thread == Thread.currentThread()) {
            visit.owner = owner;
            visit.self = self;
            visit.arguments = args;
            visit.depth = watch.depth++;
            visit.whole = whole < 0 ? null : watch.sites[whole];
            if (watch.isDue(watch.sites[site], visit)) watch.aside(() -> watch.begin(visit));
            if (self != null) watch.lookAtObject(visit);
        }
        return visit;
    }

    public static void leave(Visit visit, Object self, Object result) {
        Watch watch = current;
        if (watch == null || visit.owner == null) return;
        watch.depth = visit.depth;
        if (visit.thrown instanceof Stop || visit.thrown instanceof VirtualMachineError) return;
        visit.self = self;
        visit.result = result;
        if (visit.values != null) watch.aside(() -> watch.look(visit));
        if (visit.thrown == null) watch.lookAtObject(visit);
    }

    /** Decides whether the visit is looked at, and whether it is sampled too. */
    private boolean isDue(Site site, Visit visit) {
        if (site == null) return false;
        visit.site = site.read();
        if (site.statement != statement) {
            site.statement = statement;
            site.visits = 0;
        }
        boolean hasTurn = ++site.visits <= VISITS_IN_FULL || Integer.bitCount(site.visits) == 1;
        boolean hasColumns = site.columns.length > 0;
        boolean isTested =
                switch (mode) {
                    case SEARCHING -> {
                        int patience = hasColumns ? DULL_LOOKS : DULL_TESTS;
                        boolean isDrawn = random.nextInt(1 + site.dullLooks / patience) == 0;
                        visit.isSampled = hasTurn && hasColumns && isDrawn;
                        yield isDrawn;
                    }
                    case REVIEWING -> site.isUnderReview;
                    case EXPLAINING -> visit.isSampled = hasColumns && site.unexplained > 0;
                    case SLIPPING -> true;
                    case CONFIRMING -> false;
                };
        return visit.isSampled || (isTested && hasTurn && site.live > 0) || !site.stated.isEmpty();
    }

    /** The program's methods that a claim calls are no visits, and give the search no feedback. */
    private void aside(Runnable looking) {
        boolean wasMuted = Probes.isMuted, wasNoting = Slips.isNoting;
        isEvaluating = Probes.isMuted = true;
        Slips.isNoting = false;
        try {
            looking.run();
        } finally {
            isEvaluating = false;
            Probes.isMuted = wasMuted;
            Slips.isNoting = wasNoting && current != null;
        }
    }

    private void begin(Visit visit) {
        Site site = visit.site;
        Fingerprint print = Fingerprint.of(visit.self, visit.arguments);
        boolean isWanted = isFresh(site, print) && random.nextLong(1 + print.bulk / BULK) == 0;
        if (!isWanted && mode != Mode.EXPLAINING && site.stated.isEmpty()) return;
        visit.state = print.hash;
        visit.values = new Object[site.formulaCount];
        if (visit.isSampled) {
            for (Formula old : site.oldPartsOfColumns) old.outcome(visit);
        }
        for (Trial trial : site.trials) {
            if (!isOpen(trial)) continue;
            for (Formula old : trial.oldParts) old.outcome(visit);
        }
        for (Trial trial : site.stated) {
            if (trial.isPrecondition() && trial.test(visit) == Verdict.BROKEN) {
                if (visit.depth > 0) breaches.add(trial);
                isMisused = visit.depth == 0;
                pause();
                return;
            }
        }
    }

    private void lookAtObject(Visit around) {
        if (around.whole == null || current == null) return;
        Visit visit = new Visit();
        visit.owner = around.owner;
        visit.self = around.self;
        visit.arguments = NO_ARGUMENTS;
        if (!isDue(around.whole, visit)) return;
        aside(
                () -> {
                    begin(visit);
                    if (visit.values != null) look(visit);
                });
    }

    /** A state that is only partly known may be a new one, so now and then it is taken for one. */
    private boolean isFresh(Site site, Fingerprint print) {
        long key = Fingerprint.mix(Fingerprint.mix(print.hash, site.edition), Slips.active);
        int slot = (int) (key >>> 20) & (seen.length - 1);
        boolean isNew = seen[slot] != key;
        seen[slot] = key;
        return isNew || (!print.isWhole && random.nextInt(4) == 0);
    }

    private boolean isOpen(Trial trial) {
        if (mode == Mode.CONFIRMING) return trial.isStated;
        if (mode == Mode.EXPLAINING) return trial.isRefuted && !trial.isExplained;
        return !trial.isRefuted && !(mode == Mode.SLIPPING && alarms.get(trial.id));
    }

    private void look(Visit visit) {
        Site site = visit.site;
        boolean isRefuting = false;
        for (Trial trial : site.trials) {
            Verdict verdict = isOpen(trial) ? trial.test(visit) : Verdict.SILENT;
            if (verdict == Verdict.SILENT) continue;
            if (mode == Mode.SLIPPING) {
                if (verdict == Verdict.BROKEN) alarms.set(trial.id);
            } else if (verdict == Verdict.HELD) {
                if (mode == Mode.SEARCHING || mode == Mode.REVIEWING) aimAt(trial, visit);
            } else if (trial.isStated) {
                breaches.add(trial);
            } else {
                site.refute(trial, visit.isSampled);
                isRefuting = hasRefuted = true;
            }
        }
        boolean isNews = isRefuting;
        if (visit.isSampled && (isRefuting || mode == Mode.SEARCHING)) {
            isNews |= site.sampler.offer(visit, isRefuting, each -> reward(site.id, each));
        }
        if (mode == Mode.SEARCHING) site.dullLooks += isNews ? -site.dullLooks / 8 : 1;
    }

    /** Steers the search to more states that the claim speaks of, and to those that strain it. */
    private void aimAt(Trial trial, Visit visit) {
        int states = trial.support(visit);
        if (mode != Mode.SEARCHING || visit.site.columns.length > 0) return;
        if (states <= STATES_SOUGHT) reward(-1 - trial.id, states / 4);
        int slack = trial.slack(visit);
        if (slack >= 0 && slack < 4) reward(-1 - trial.id, -1 - slack);
    }

    private void reward(long place, long feature) {
        reward.accept(Fingerprint.mix(Fingerprint.mix(place, 0xC0FFEE), feature));
    }
}
