package tasseo.explorer.search;

import tasseo.explorer.making.Dice;
import tasseo.explorer.making.Ledger;
import tasseo.explorer.model.Operation;
import tasseo.explorer.model.Sequence;
import tasseo.explorer.probes.Coverage;
import tasseo.explorer.probes.Coverage.Miss;
import tasseo.explorer.probes.Routine;
import tasseo.explorer.probes.Routine.Branch;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The search's state for one class: its corpus, the branches that it is close to, its patience. */
final class Campaign {
    /** The work without news after which a class is done: a base, and more for each branch. */
    private static final long PATIENCE = 200_000;

    private static final long PATIENCE_PER_BRANCH = 2_000;
    private static final int MAX_ENTRIES = 4_000;

    /** After this many tries from one near miss, the next one is taken however far off it is. */
    private static final int RESTART_TRIES = 96;

    /** A distance can shrink for a long time without ever getting there. */
    private static final int MAX_RENEWALS = 12;

    /** A sequence that did something new in its last statement. */
    static final class Entry {
        final Sequence sequence;
        final boolean coversBranch;
        long work;

        Entry(Sequence sequence, boolean coversBranch) {
            this.sequence = sequence;
            this.coversBranch = coversBranch;
        }
    }

    /** A branch that is not covered, with the sequence that came nearest to it. */
    static final class Frontier {
        Sequence sequence;
        Miss miss;
        long work;
        private double record = Double.POSITIVE_INFINITY;
        private int renewals;
        private int tries;
    }

    final List<Operation> operations;
    final List<Entry> entries = new ArrayList<>();
    private final List<Routine> routines;
    private final List<Frontier> frontiers = new ArrayList<>();
    private final Map<Integer, Frontier> byBranch = new HashMap<>();
    private final Coverage coverage;
    private final Ledger ledger;
    private final Dice dice;
    private final long[] spent;
    private final int[] needs;
    private int branches;
    private int uncovered;
    private boolean areNeedsStale = true;
    private int swept;
    long work;
    long workSinceNews;

    Campaign(Scope.Group group, Coverage coverage, Ledger ledger, Dice dice) {
        operations = group.operations();
        routines = List.copyOf(group.routines());
        this.coverage = coverage;
        this.ledger = ledger;
        this.dice = dice;
        spent = new long[operations.size()];
        needs = new int[operations.size()];
        for (Routine each : routines) branches += each.branches.size();
        uncovered = branches;
    }

    boolean isDone(double patience, double effort) {
        return operations.isEmpty()
                || work > effort * operations.size()
                || workSinceNews > patience * (PATIENCE + PATIENCE_PER_BRANCH * branches);
    }

    /** The lowest goes next. A class with much left to cover, or with recent news, gets more. */
    double lateness() {
        return (workSinceNews + work / 4.0) / (10 + uncovered + branches / 4.0);
    }

    /** Counts what is left to cover, if that has changed. */
    void refresh() {
        if (!areNeedsStale) return;
        areNeedsStale = false;
        uncovered = uncovered(routines);
        for (int at = 0; at < needs.length; at++) {
            List<Routine> near = ledger.of(operations.get(at)).routines;
            int own = uncovered(near.subList(0, Math.min(1, near.size())));
            needs[at] = 2 + Math.min(40, 3 * own) + Math.min(20, uncovered(near));
        }
        frontiers.removeIf(each -> coverage.isCovered(each.miss.branch()));
    }

    List<Frontier> frontiers() {
        return frontiers.stream().filter(each -> !coverage.isCovered(each.miss.branch())).toList();
    }

    private int uncovered(List<Routine> among) {
        int count = 0;
        for (Routine routine : among) {
            for (Branch each : routine.branches) {
                if (!each.isHidden() && !coverage.isCovered(each.id())) count++;
            }
        }
        return count;
    }

    /** Whether some operations have yet to get their first turns. */
    boolean isSweeping() {
        return swept < 2 * operations.size();
    }

    /** The number of an operation that has had little for what it has left to cover. */
    int nextOperation() {
        if (isSweeping()) return swept++ % operations.size();
        int best = dice.below(needs.length);
        for (int round = 0; round < 3; round++) {
            int other = dice.below(needs.length);
            if (spent[other] * needs[best] < spent[best] * needs[other]) best = other;
        }
        return best;
    }

    void charge(int operation, long units) {
        spent[operation] += units;
    }

    /** Null if there is none. */
    Entry nextEntry() {
        if (entries.isEmpty()) return null;
        Entry best = dice.pick(entries);
        for (int round = 0; round < 2; round++) {
            Entry other = dice.pick(entries);
            if (other.work * (best.coversBranch ? 4 : 1) < best.work * (other.coversBranch ? 4 : 1))
                best = other;
        }
        return best;
    }

    /** Null if there is none. */
    Frontier nextFrontier() {
        if (frontiers.isEmpty()) return null;
        Frontier best = dice.pick(frontiers);
        for (int round = 0; round < 2; round++) {
            Frontier other = dice.pick(frontiers);
            if (other.work < best.work) best = other;
        }
        if (++best.tries % RESTART_TRIES == 0) coverage.watch(best.miss.branch());
        return best;
    }

    void keep(Sequence sequence, boolean coversBranch) {
        areNeedsStale |= coversBranch;
        if (entries.size() < MAX_ENTRIES || coversBranch) {
            entries.add(new Entry(sequence, coversBranch));
            return;
        }
        int at = dice.below(entries.size());
        if (!entries.get(at).coversBranch) entries.set(at, new Entry(sequence, false));
    }

    void approach(Miss miss, Sequence sequence) {
        Frontier frontier = byBranch.get(miss.branch());
        if (frontier == null) {
            byBranch.put(miss.branch(), frontier = new Frontier());
            frontiers.add(frontier);
        }
        frontier.sequence = sequence;
        frontier.miss = miss;
        frontier.tries = 0;
        if (miss.distance() < frontier.record) {
            frontier.record = miss.distance();
            frontier.work /= 2;
            if (frontier.renewals++ < MAX_RENEWALS) workSinceNews /= 2;
        }
    }
}
