package tasseo.search;

import tasseo.common.Javac;
import tasseo.common.Json;
import tasseo.search.program.Lowering;
import tasseo.search.program.Node;
import tasseo.search.ranking.Evidence;
import tasseo.search.ranking.Findings.Finding;
import tasseo.search.source.JUnitWriter;
import tasseo.search.source.MethodPrinter;
import tasseo.search.source.Simplifier;
import tasseo.search.strategy.Guards;
import tasseo.search.strategy.Search;
import tasseo.search.task.CompiledMethod;
import tasseo.search.task.Evaluator;
import tasseo.search.task.Probes;
import tasseo.search.task.Task;
import tasseo.search.value.Limits;
import tasseo.search.value.Literals;
import tasseo.search.value.Values;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What the user is told when a search ends: the best program, and how far to trust it. */
final class Report {
    /** A solution this much dearer than the best is not a serious reading of the examples. */
    private static final int RIVAL_MARGIN = 4;

    /** If javac or the examples refuse this many of the best in a row, something else is wrong. */
    private static final int MOST_REFUSALS = 6;

    private static final int LOGGED_SOLUTIONS = 8;
    private static final int TELLING_PROBES = 150;
    private static final int SAMPLES = 3;

    private final Search search;
    private final Guards guards;
    private final Task task;
    private final Evaluator evaluator;
    private final boolean verify;
    private final List<String> refusals = new ArrayList<>();

    Report(Search search, Guards guards, boolean verify) {
        this.guards = guards;
        this.search = search;
        this.task = search.library.task;
        this.evaluator = search.evaluator;
        this.verify = verify;
    }

    Map<String, Object> report(Search.Stop stop, boolean withLog) {
        List<Finding> solutions = search.findings.solutions();
        List<Finding> partials = search.findings.partials();
        Map<String, Object> report =
                Json.of("stop", stop.name().toLowerCase(Locale.ROOT))
                        .and("searched", search.findings.seconds())
                        .and("refusals", refusals)
                        .and("defects", search.defects)
                        .and("tests", new JUnitWriter(task).write())
                        .and("driver", new JUnitWriter(task).driver());
        for (Finding finding : solutions.subList(0, Math.min(solutions.size(), MOST_REFUSALS))) {
            if (show(finding, true, report)) {
                Map<String, Object> evidence =
                        Evidence.of(
                                finding, guards.extraCost(), solutions, search.library, evaluator);

                report.putAll(
                        Json.of("memorised", Evidence.isMemorised(task, finding.program()))
                                .and("evidence", evidence)
                                .and("ambiguity", ambiguity(finding, solutions)));
                break;
            }
        }
        // A solution that no guard makes throw as it should is the best of the partial ones.
        List<Finding> others =
                new ArrayList<>(task.cases.size() > task.examples.size() ? solutions : List.of());
        others.addAll(partials);
        for (Finding other : others.subList(0, Math.min(others.size(), MOST_REFUSALS))) {
            if (report.containsKey("source")) break;
            show(other, false, report);
        }
        report.put("dropped", search.library.dropped());
        if (withLog) report.put("log", log(solutions, partials));
        return report;
    }

    private MethodPrinter print(Finding finding, Node guard) {
        Node program = Lowering.lower(Node.block(guard, finding.program()), task.parameters);
        return new MethodPrinter(
                search.library, new Simplifier(evaluator, finding.passed()).apply(program));
    }

    private boolean show(Finding finding, boolean mustSolve, Map<String, Object> report) {
        for (Node guard : guards.choices()) {
            Node program = Lowering.lower(Node.block(guard, finding.program()), task.parameters);
            List<Map<String, Object>> outcomes =
                    task.cases.stream()
                            .map(
                                    example ->
                                            CompiledMethod.describe(
                                                    task,
                                                    example,
                                                    evaluator.run(program, example.arguments())))
                            .toList();
            if (mustSolve && !allPass(outcomes)) continue;
            MethodPrinter printer = print(finding, guard);
            try {
                if (verify) outcomes = new CompiledMethod(task, printer.file()).outcomes();
            } catch (Javac.Rejection rejection) {
                refusals.add(rejection.getMessage() + "\n" + printer.method());
                return false;
            }
            if (mustSolve && !allPass(outcomes)) {
                refusals.add("fails an example once compiled\n" + printer.method());
                continue;
            }
            report.putAll(
                    Json.of("source", printer.file())
                            .and("method", printer.method())
                            .and("outcomes", outcomes)
                            .and("found", finding.seconds())
                            .and("samples", samples(program)));
            return true;
        }
        return false;
    }

    private static boolean allPass(List<Map<String, Object>> outcomes) {
        return outcomes.stream().allMatch(outcome -> outcome.get("passed").equals(true));
    }

    private static String textOf(Object[] arguments) {
        return Arrays.stream(arguments).map(Literals::text).collect(Collectors.joining(", "));
    }

    /** What the program does on a few fresh inputs, with as many different results as it can. */
    private List<Map<String, Object>> samples(Node program) {
        Map<String, Map<String, Object>> byResult = new LinkedHashMap<>();
        for (Object[] input : Probes.realistic(task, 4 * SAMPLES)) {
            Evaluator.Outcome outcome = evaluator.run(program, input);
            String result = CompiledMethod.textOf(task, outcome);
            if (outcome.returned() != Values.FAILURE && byResult.size() < SAMPLES)
                byResult.putIfAbsent(
                        result, Json.of("arguments", textOf(input)).and("result", result));
        }
        return List.copyOf(byResult.values());
    }

    /**
     * A realistic or else a short input on which a solution nearly as good behaves otherwise, or
     * null.
     */
    private Map<String, Object> ambiguity(Finding best, List<Finding> solutions) {
        List<Object[]> inputs = Probes.make(task, TELLING_PROBES, 1);
        inputs.addAll(evaluator.probes);
        inputs.sort(Comparator.comparingInt(input -> Literals.text(input).length()));
        inputs.addAll(0, Probes.realistic(task, TELLING_PROBES / 5));
        Evaluator wider = new Evaluator(task, inputs, Limits.MOST_TURNS);
        long[] own = null;
        for (Finding rival :
                solutions.subList(solutions.indexOf(best) + 1, Math.min(solutions.size(), 12))) {
            if (rival.score() > best.score() + RIVAL_MARGIN) break;
            if (own == null) own = wider.behaviour(best.program());
            long[] other = wider.behaviour(rival.program());
            for (int i = 0; i < own.length; i++) {
                if (!Evaluator.contradicts(other[i], own[i])) continue;
                Evaluator.Outcome mine = evaluator.run(best.program(), inputs.get(i));
                Evaluator.Outcome theirs = evaluator.run(rival.program(), inputs.get(i));
                if (evaluator.alike(mine, theirs)) continue;
                return Json.of("arguments", textOf(inputs.get(i)))
                        .and("result", CompiledMethod.textOf(task, mine))
                        .and("other_result", CompiledMethod.textOf(task, theirs))
                        .and("other_method", print(rival, Node.NOTHING).method());
            }
        }
        return null;
    }

    private List<Map<String, Object>> log(List<Finding> solutions, List<Finding> partials) {
        List<Finding> all =
                new ArrayList<>(solutions.subList(0, Math.min(solutions.size(), LOGGED_SOLUTIONS)));
        all.addAll(partials.subList(0, Math.min(partials.size(), LOGGED_SOLUTIONS)));
        List<Map<String, Object>> log = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (Finding finding : all) {
            MethodPrinter printer = print(finding, Node.NOTHING);
            int passed = finding.passed().cardinality();
            if (!seen.add(printer.method())) continue;
            log.add(
                    Json.of("method", printer.method())
                            .and("source", printer.file())
                            .and("solved", passed == task.cases.size())
                            .and("passed", passed)
                            .and("examples", task.cases.size())
                            .and("cost", Math.round(finding.score()))
                            .and("components", finding.keys())
                            .and("strategy", finding.strategy())
                            .and("seconds", Math.round(finding.seconds() * 1000) / 1000.0));
        }
        return log;
    }
}
