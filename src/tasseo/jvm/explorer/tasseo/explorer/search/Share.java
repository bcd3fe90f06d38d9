package tasseo.explorer.search;

import tasseo.common.Json;
import tasseo.explorer.making.Maker;
import tasseo.explorer.model.Sequence;
import tasseo.explorer.printing.Listing;
import tasseo.explorer.probes.Probes;
import tasseo.explorer.probes.Surroundings;
import tasseo.explorer.running.Executor;
import tasseo.explorer.running.Oracle;
import tasseo.explorer.running.Program;
import tasseo.explorer.running.Watchdog;

import java.lang.reflect.InvocationTargetException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** A search for some of the targets, with its oracles, as {@code explorer/search.py} drives it. */
public final class Share {
    private static final long NANOS = 1_000_000_000;

    /**
     * What is kept back for shrinking: this much work for each witness, up to a part of the whole.
     */
    private static final long WORK_PER_WITNESS = 5_000;

    private static final double MOST_FOR_SHRINKING = 0.35;

    /** Past its deadline, a round takes this long at most to confirm the witnesses that it has. */
    private static final long GRACE_NANOS = 2 * NANOS;

    /** Threads that cannot be stopped use up the cores, so the JVM is given up after these. */
    private static final int MAX_BUSY_THREADS = 2;

    /** A branch resists if it outlasts this part of the patience. */
    private static final double PATIENCE_BEFORE_SOLVING = 0.3;

    private final Program program;
    private final Map<String, Oracle> oracles = new LinkedHashMap<>();
    private final Search search;
    private final long seed;
    private final double effort;
    private boolean isComplete;
    private Questions questions;

    public Share(Map<String, Object> plan) throws ReflectiveOperationException {
        program = Program.read(plan.get("program"));
        for (var each : Json.object(plan.get("oracles")).entrySet()) {
            var constructor =
                    program.catalogue()
                            .load(each.getKey())
                            .getConstructor(Program.class, Map.class);
            try {
                oracles.put(
                        each.getKey(), (Oracle) constructor.newInstance(program, each.getValue()));
            } catch (InvocationTargetException e) {
                throw new IllegalStateException(e.getCause());
            }
        }
        List<Object> literals = new ArrayList<>();
        for (Object each : Json.list(plan.get("literals"))) {
            if (!(each instanceof BigDecimal number)) literals.add(each);
            else if (number.scale() == 0) literals.add(number.longValue());
            else literals.add(number.doubleValue());
        }
        var settings =
                new Maker.Settings(
                        ((Number) plan.get("nulls")).doubleValue(),
                        literals,
                        Boolean.TRUE.equals(plan.get("disturbs")),
                        Boolean.TRUE.equals(Json.object(plan.get("program")).get("isPackageOpen")));
        seed = ((Number) plan.get("seed")).longValue();
        effort = plan.get("effort") instanceof Number most ? most.doubleValue() : Double.MAX_VALUE;
        search =
                new Search(
                        program,
                        List.copyOf(oracles.values()),
                        Json.list(plan.get("targets")),
                        seed,
                        settings);
        for (Object each : Json.list(plan.get("seeds"))) {
            Sequence sequence = program.catalogue().sequence(each);
            if (sequence != null) search.seed(sequence);
        }
    }

    /**
     * One round, up to a deadline that is a reading of {@link System#nanoTime}. If the request says
     * that there is a solver, it may stop part of the way with questions, and is then resumed.
     */
    public Map<String, Object> explore(
            Map<String, Object> request, long deadline, BooleanSupplier isInterrupted)
            throws InterruptedException {
        if (request.containsKey("solutions")) {
            for (Object each : Json.list(request.get("solutions")))
                search.seed(questions.solved(Json.object(each)));
        } else {
            Json.object(request.get("tell"))
                    .forEach((name, news) -> oracles.get(name).tell(Json.object(news)));
            search.renew(Json.list(request.get("aims")));
            Surroundings.reseed(seed + search.ledger.work());
            isComplete = true;
        }
        double patience = ((Number) request.get("patience")).doubleValue();
        long start = System.nanoTime();
        if (Boolean.TRUE.equals(request.get("hasSolver"))) {
            search(
                    patience * PATIENCE_BEFORE_SOLVING,
                    start + (deadline - start) / 2,
                    isInterrupted);
            boolean isPrompt = System.nanoTime() < deadline && !isInterrupted.getAsBoolean();
            if (isPrompt
                    && persist(() -> questions = search.questions(), 1)
                    && !questions.toJson().isEmpty()) {
                return Json.of("questions", questions.toJson());
            }
        }
        search(patience, deadline, isInterrupted);
        long hurry = isInterrupted.getAsBoolean() ? System.nanoTime() + NANOS / 2 : deadline;
        long end = Math.max(hurry, System.nanoTime()) + GRACE_NANOS;
        persist(
                () ->
                        search.witnesses.settle(
                                search.executor(),
                                () -> System.nanoTime() > hurry,
                                () -> System.nanoTime() > end),
                Integer.MAX_VALUE);
        Map<String, Object> results = new LinkedHashMap<>();
        oracles.forEach((name, oracle) -> results.put(name, oracle.results()));
        boolean wantsCorpus = Boolean.TRUE.equals(request.get("wantsCorpus"));
        return Json.of("witnesses", search.witnesses.toJson())
                .and("results", results)
                .and(
                        "corpus",
                        (wantsCorpus ? search.corpus(false) : List.<Sequence>of())
                                .stream().map(Sequence::toJson).toList())
                .and("methods", Reaches.of(search, program.catalogue()))
                .and("calls", search.ledger.calls())
                .and("isComplete", isComplete && System.nanoTime() <= hurry)
                .and("isSpoiled", isSpoiled());
    }

    private static boolean isSpoiled() {
        return Watchdog.busyThreads() >= MAX_BUSY_THREADS;
    }

    private void search(double patience, long deadline, BooleanSupplier isInterrupted)
            throws InterruptedException {
        long start = System.nanoTime();
        long workAtStart = search.ledger.work();
        long most = (long) (MOST_FOR_SHRINKING * (deadline - start));
        BooleanSupplier mustStop =
                () -> {
                    long now = System.nanoTime();
                    long pace = (now - start) / (search.ledger.work() - workAtStart + 1);
                    long kept =
                            Math.min(most, pace * WORK_PER_WITNESS * search.witnesses.pending());
                    return now + kept > deadline || isInterrupted.getAsBoolean() || isSpoiled();
                };
        persist(
                () -> {
                    if (!search.run(patience, effort, mustStop)) isComplete = false;
                },
                Integer.MAX_VALUE);
    }

    /** Starts the work again, in new classes, whenever its thread is lost or the heap is full. */
    private boolean persist(Runnable work, int tries) throws InterruptedException {
        for (int left = tries; left > 0; left--) {
            try {
                if (Watchdog.run(work, search.executor().loader())) return true;
            } catch (OutOfMemoryError heldByStaticState) {
                Surroundings.onField = null;
            }
            Surroundings.end();
            Probes.isMuted = false;
            Probes.feed(null);
            search.recover();
        }
        return false;
    }

    public Map<String, Object> ask(String oracle, Map<String, Object> request)
            throws InterruptedException {
        Map<String, Object> answer = new LinkedHashMap<>();
        persist(
                () ->
                        answer.putAll(
                                oracles.get(oracle)
                                        .answer(request, search.corpus(true), search.executor())),
                2);
        return Json.of("answer", answer);
    }

    /** Runs each sequence, in newly loaded classes if they must be fresh. */
    public Map<String, Object> replay(List<Object> sequences, boolean isFresh)
            throws InterruptedException {
        List<Object> replays = new ArrayList<>();
        for (Object json : sequences) {
            Sequence sequence = program.catalogue().sequence(json);
            Executor executor = isFresh ? new Executor(program) : search.executor();
            Verdicts[] run = new Verdicts[1];
            if (sequence != null) {
                List<Oracle> all = List.copyOf(oracles.values());
                persist(() -> run[0] = new Verdicts(executor, sequence, all), 1);
            }
            replays.add(run[0] == null ? null : describe(run[0]));
            if (isFresh) executor.discard();
        }
        return Json.of("replays", replays);
    }

    private static Map<String, Object> describe(Verdicts run) {
        Map<String, Object> failures = new LinkedHashMap<>();
        run.byKey.forEach((key, verdict) -> failures.put(key, verdict.failure().detail()));
        List<String> endings = new ArrayList<>();
        for (int at = 0; at < run.execution.size(); at++)
            endings.add(run.execution.outcome(at).ending().name());
        return Json.of("failures", failures)
                .and("endings", endings)
                .and("listing", Listing.of(run.execution, List.of()).toJson());
    }
}
