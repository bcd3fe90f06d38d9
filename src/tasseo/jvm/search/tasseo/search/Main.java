package tasseo.search;

import tasseo.common.Javac;
import tasseo.common.Json;
import tasseo.common.Server;
import tasseo.search.library.Library;
import tasseo.search.program.Snippet;
import tasseo.search.program.Watchdog;
import tasseo.search.program.Worker;
import tasseo.search.strategy.Guards;
import tasseo.search.strategy.Search;
import tasseo.search.task.CompiledMethod;
import tasseo.search.task.Task;
import tasseo.search.util.BadInput;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Answers the driver's requests, one line of JSON each way, until its input closes. */
public final class Main {

    private static final String WARMING_SOURCE =
"""
class Warm { static int f(java.util.List<String> l) {
    int n = 0; for (String s : l) n += s.length(); return n; } }
""";

    private Main() {}

    public static void main(String[] arguments) throws IOException {
        Watchdog.start(
                (member, why) ->
                        Server.send(
                                Json.of("event", "stuck")
                                        .and("member", member.id())
                                        .and("why", why)));
        warmCompiler();
        Server.serve(Main::answer, Worker::new);
    }

    private static Map<String, Object> answer(Map<String, Object> request)
            throws InterruptedException {
        try {
            Task task = new Task(Json.object(request.get("task")));
            Map<String, Object> answer =
                    switch ((String) request.get("command")) {
                        case "search" -> search(task, request);
                        case "components" -> components(task);
                        default ->
                                Json.of(
                                        "outcomes",
                                        new CompiledMethod(task, (String) request.get("source"))
                                                .outcomes());
                    };

            answer.put(
                    "cpu",
                    ProcessHandle.current()
                            .info()
                            .totalCpuDuration()
                            .map(time -> time.toMillis() / 1e3)
                            .orElse(0.0));
            return answer;
        } catch (BadInput | Javac.Rejection fault) {
            return Json.of("event", "refused").and("message", fault.getMessage());
        } catch (LinkageError missing) {
            return Json.of("event", "refused")
                    .and(
                            "message",
                            "A class cannot be loaded: "
                                    + missing
                                    + ". Is all that it needs on --classpath?");
        }
    }

    private static Map<String, Object> search(Task task, Map<String, Object> request)
            throws InterruptedException {
        // The driver gives a time of day, so that starting the JVM counts against the timeout.
        long deadline =
                System.nanoTime()
                        + (((Number) request.get("deadline")).longValue()
                                        - System.currentTimeMillis())
                                * 1_000_000;
        task.requireConsistency();
        boolean verify = Boolean.TRUE.equals(request.get("verify"));

        Search search = new Search(task, request, deadline);
        Runnable progress =
                () ->
                        Server.send(
                                Json.of("event", "progress")
                                        .and("passed", search.findings.mostPassed()));
        progress.run();
        int rounds =
                request.get("rounds") instanceof Number given
                        ? given.intValue()
                        : Integer.MAX_VALUE;
        Guards guards = new Guards(task, request, deadline, rounds);
        Search.Stop stop = search.run(rounds, progress);
        return new Report(search, guards, verify)
                .report(stop, Boolean.TRUE.equals(request.get("log")));
    }

    /**
     * javac's first run takes half a second, which is best spent while the driver asks its models.
     */
    private static void warmCompiler() {
        new Worker(
                        () -> {
                            try {
                                Task.compile(
                                        "Warm",
                                        WARMING_SOURCE,
                                        List.of(),
                                        Main.class.getClassLoader());
                            } catch (Javac.Rejection impossible) {
                                throw new AssertionError(impossible);
                            }
                        })
                .start();
    }

    private static Map<String, Object> components(Task task) {
        Library library = new Library(task, "", Map.of(), List.of());
        List<Library.Entry> entries = new ArrayList<>(library.functions);
        entries.addAll(library.actions);
        Map<String, Integer> costs = new TreeMap<>();
        for (Library.Entry entry : entries) {
            if (!(entry.component() instanceof Snippet))
                costs.merge(entry.component().name, entry.cost(), Math::min);
        }
        return Json.of("components", costs);
    }
}
