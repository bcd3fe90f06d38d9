package tasseo.search;

import tasseo.search.ranking.Findings.Finding;
import tasseo.search.source.JUnitWriter;
import tasseo.search.source.MethodPrinter;
import tasseo.search.source.Simplifier;
import tasseo.search.strategy.Search;
import tasseo.search.task.CompiledMethod;
import tasseo.search.task.Evaluator;
import tasseo.search.task.Javac;
import tasseo.search.task.Probes;
import tasseo.search.task.Task;
import tasseo.search.util.Json;
import tasseo.search.value.Limits;
import tasseo.search.value.Literals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** What the user is told when a search ends: the best program, and how far to trust it. */
final class Report {
    /** A solution this much dearer than the best is not a serious reading of the examples. */
    private static final int RIVAL_MARGIN = 4;

    /** If javac or the examples refuse this many of the best in a row, something else is wrong. */
    private static final int MOST_REFUSALS = 6;

    private static final int LOGGED_SOLUTIONS = 8;
    private static final int TELLING_PROBES = 150;

    private final Search search;
    private final Task task;
    private final Evaluator evaluator;
    private final boolean verify;
    private final List<String> refusals = new ArrayList<>();

    Report(Search search, boolean verify) {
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
                        .and("solved", false)
                        .and("refusals", refusals)
                        .and("defects", search.defects)
                        .and("tests", new JUnitWriter(task).write())
                        .and("driver", new JUnitWriter(task).driver());
        for (Finding finding : solutions.subList(0, Math.min(solutions.size(), MOST_REFUSALS))) {
            if (show(finding, true, report)) {
                report.putAll(
                        Json.of("solved", true).and("ambiguity", ambiguity(finding, solutions)));
                break;
            }
        }
        for (int i = 0;
                !report.containsKey("source") && i < Math.min(partials.size(), MOST_REFUSALS);
                i++) {
            show(partials.get(i), false, report);
        }
        report.put("dropped", search.library.dropped());
        if (withLog) report.put("log", log(solutions, partials));
        return report;
    }

    private MethodPrinter print(Finding finding) {
        return new MethodPrinter(
                search.library,
                new Simplifier(evaluator, finding.passed()).apply(finding.program()));
    }

    private boolean show(Finding finding, boolean mustSolve, Map<String, Object> report) {
        MethodPrinter printer = print(finding);
        List<Map<String, Object>> outcomes = new ArrayList<>();
        try {
            if (verify) outcomes = new CompiledMethod(task, printer.file()).outcomes();
        } catch (Javac.Rejection rejection) {
            refusals.add(rejection.getMessage() + "\n" + printer.method());
            return false;
        }
        for (Task.Example example : verify ? List.<Task.Example>of() : task.examples) {
            outcomes.add(
                    CompiledMethod.describe(
                            task, example, evaluator.run(finding.program(), example.arguments())));
        }
        if (mustSolve
                && outcomes.stream().anyMatch(outcome -> outcome.get("passed").equals(false))) {
            refusals.add("fails an example once compiled\n" + printer.method());
            return false;
        }
        report.putAll(
                Json.of("source", printer.file())
                        .and("method", printer.method())
                        .and("outcomes", outcomes)
                        .and("found", finding.seconds()));
        return true;
    }

    /** The shortest input on which a solution nearly as good behaves otherwise, or null. */
    private Map<String, Object> ambiguity(Finding best, List<Finding> solutions) {
        List<Object[]> inputs = Probes.make(task, TELLING_PROBES, 1);
        inputs.addAll(evaluator.probes);
        inputs.sort(Comparator.comparingInt(input -> Literals.text(input).length()));
        Evaluator wider = new Evaluator(task, inputs, Limits.MOST_TURNS);
        long[] own = null;
        for (Finding rival :
                solutions.subList(solutions.indexOf(best) + 1, Math.min(solutions.size(), 12))) {
            if (rival.score() > best.score() + RIVAL_MARGIN) break;
            if (own == null) own = wider.behaviour(best.program());
            long[] other = wider.behaviour(rival.program());
            for (int i = 0; i < own.length; i++) {
                // A rival that throws where this one answers is only a worse solution.
                if (own[i] == other[i]
                        || own[i] == Evaluator.UNKNOWN
                        || other[i] == Evaluator.UNKNOWN
                        || other[i] == Evaluator.THROWS) {
                    continue;
                }
                Evaluator.Outcome mine = evaluator.run(best.program(), inputs.get(i));
                Evaluator.Outcome theirs = evaluator.run(rival.program(), inputs.get(i));
                if (evaluator.alike(mine, theirs)) continue;
                List<String> arguments = Arrays.stream(inputs.get(i)).map(Literals::text).toList();
                return Json.of("arguments", String.join(", ", arguments))
                        .and("result", CompiledMethod.textOf(task, mine))
                        .and("other_result", CompiledMethod.textOf(task, theirs))
                        .and("other_method", print(rival).method());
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
            MethodPrinter printer = print(finding);
            int passed = finding.passed().cardinality();
            if (!seen.add(printer.method())) continue;
            log.add(
                    Json.of("method", printer.method())
                            .and("source", printer.file())
                            .and("solved", passed == task.examples.size())
                            .and("passed", passed)
                            .and("examples", task.examples.size())
                            .and("cost", Math.round(finding.score()))
                            .and("components", finding.keys())
                            .and("strategy", finding.strategy())
                            .and("seconds", Math.round(finding.seconds() * 1000) / 1000.0));
        }
        return log;
    }
}
