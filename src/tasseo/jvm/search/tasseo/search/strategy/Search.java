package tasseo.search.strategy;

import tasseo.common.Json;
import tasseo.search.library.Library;
import tasseo.search.local.HillClimber;
import tasseo.search.program.Syntax;
import tasseo.search.program.Variable;
import tasseo.search.program.Worker;
import tasseo.search.ranking.Evidence;
import tasseo.search.ranking.Findings;
import tasseo.search.task.Evaluator;
import tasseo.search.task.Probes;
import tasseo.search.task.Task;
import tasseo.search.util.Budget;
import tasseo.search.util.Weighted;
import tasseo.search.value.Limits;
import tasseo.search.value.Type;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The schedule. A search is a series of rounds, each with more work than the last. It ends between
 * rounds or at the deadline, so a run that ends before its deadline is the same every time.
 */
public final class Search {
    public enum Stop {
        SOLVED,
        TIMEOUT,
        ROUNDS,
        MEMORY
    }

    /** A strategy, and its share of a round's work. */
    private record Step(Strategy strategy, double share) {}

    private static final long FIRST_ROUND = 12_000_000;
    private static final double GROWTH = 3;

    /** After this round, work grows no more per bank than memory allows, and no count overflows. */
    private static final int LAST_GROWTH = 10;

    private static final int PROBES = 40;

    /**
     * By the end of round r, a solution cheaper than SEEN + r * SEEN_PER_ROUND has most likely been
     * met if there is one. A dearer solution may only fit the examples by chance, so the search
     * goes on.
     */
    private static final int SEEN = 7;

    private static final int SEEN_PER_ROUND = 3;

    public final Library library;
    public final Evaluator evaluator;
    public final Findings findings;

    /** What jobs threw. One job's failure costs only what it would have found, and is reported. */
    public final Set<String> defects = new ConcurrentSkipListSet<>();

    private final Blackboard board;
    private final List<List<Step>> schedule;
    private final Budget whole = new Budget(Long.MAX_VALUE);
    private final int threads;
    private final long deadline;
    private volatile boolean exhausted;

    public Search(Task task, Map<String, Object> request, long deadline) {
        this.deadline = deadline;
        long seed = ((Number) request.get("seed")).longValue();
        threads =
                request.get("threads") instanceof Number given
                        ? given.intValue()
                        : Runtime.getRuntime().availableProcessors();
        library =
                new Library(
                        task,
                        task.name,
                        Json.object(request.get("costs")),
                        Json.list(request.get("tables")));
        evaluator = new Evaluator(task, Probes.make(task, PROBES, seed), Limits.MOST_TURNS);
        findings = new Findings(evaluator);
        board = new Blackboard(library, evaluator, findings);
        Weighted<Syntax> sketches = HillClimber.sketches(Json.list(request.get("sketches")));
        schedule = schedule(new LocalSearch(library, findings, sketches, seed));
    }

    /**
     * The stages of a round. The steps of a stage run side by side, and see what earlier ones
     * found.
     */
    private List<List<Step>> schedule(Strategy localSearch) {
        ExpressionSearch expressions = new ExpressionSearch(board);
        return List.of(
                List.of(
                        new Step(expressions::overParameters, 0.2),
                        new Step(expressions::overChains, 0.15),
                        new Step(new IdiomStrategy(board), 0.2),
                        new Step(new GridStrategy(board), 0.4),
                        new Step(new RecurrenceStrategy(board), 0.08),
                        new Step(new RecursionStrategy(board), 0.05),
                        new Step(new LoopStrategy(board), 0.45)),
                List.of(
                        new Step(expressions::overLoops, 0.2),
                        // Deduction is weak where objects change, and local search makes up for it.
                        new Step(localSearch, hasState() ? 0.8 : 0.1)));
    }

    public Stop run(int mostRounds, Runnable onProgress) throws InterruptedException {
        for (int number = 0; number < mostRounds; number++) {
            long work = (long) (FIRST_ROUND * Math.pow(GROWTH, Math.min(number, LAST_GROWTH)));
            Round round = board.begin(whole.of(work), number);
            for (List<Step> stage : schedule) {
                List<Runnable> jobs = new ArrayList<>();
                for (Step step : stage) jobs.addAll(step.strategy.jobs(round, step.share));
                Stop stop = runAll(jobs, onProgress);
                board.combine();
                if (stop != null) return stop;
            }
            if (isSettled(number)) return Stop.SOLVED;
        }
        return Stop.ROUNDS;
    }

    private boolean hasState() {
        Task task = library.task;
        for (Variable parameter : task.parameters) {
            if (task.changes(parameter)) return true;
        }
        for (Type type : task.signature()) {
            if (!type.primitive && type.element() == null) return true;
        }
        return false;
    }

    private boolean isSettled(int round) {
        List<Findings.Finding> solutions = findings.solutions();
        if (solutions.isEmpty()) return false;
        // Long outputs are hard to fit by chance, so they vouch for a dearer solution.
        double evidence = Evidence.bitsToExplain(library.task);
        return solutions.get(0).score()
                <= SEEN + SEEN_PER_ROUND * round + Math.min(evidence / 6, 1 + 4.0 * round);
    }

    /** Runs jobs on all threads. Null if they finish; otherwise why the search must stop. */
    private Stop runAll(List<Runnable> jobs, Runnable onProgress) throws InterruptedException {
        AtomicInteger next = new AtomicInteger();
        int count = Math.min(threads, jobs.size());
        CountDownLatch done = new CountDownLatch(count);
        for (int i = 0; i < count; i++) {
            new Worker(() -> work(jobs, next, done)).start();
        }
        while (!done.await(
                        Math.min(200_000_000, deadline - System.nanoTime()), TimeUnit.NANOSECONDS)
                && System.nanoTime() < deadline) {
            onProgress.run();
        }
        if (exhausted) return Stop.MEMORY;
        if (System.nanoTime() < deadline) return null;
        whole.cancel();
        done.await(100, TimeUnit.MILLISECONDS);
        return Stop.TIMEOUT;
    }

    private void work(List<Runnable> jobs, AtomicInteger next, CountDownLatch done) {
        for (int job = next.getAndIncrement();
                job < jobs.size() && whole.hasLeft();
                job = next.getAndIncrement()) {
            try {
                jobs.get(job).run();
            } catch (OutOfMemoryError full) {
                exhausted = true;
                whole.cancel();
            } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError defect) {
                defects.add(
                        defect
                                + " "
                                + java.util.Arrays.stream(defect.getStackTrace())
                                        .limit(4)
                                        .toList());
            }
        }
        done.countDown();
    }
}
