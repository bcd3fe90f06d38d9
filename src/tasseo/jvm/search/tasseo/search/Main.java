package tasseo.search;

import tasseo.search.library.CostModel;
import tasseo.search.library.Library;
import tasseo.search.program.Watchdog;
import tasseo.search.program.Worker;
import tasseo.search.strategy.Search;
import tasseo.search.task.CompiledMethod;
import tasseo.search.task.Javac;
import tasseo.search.task.Task;
import tasseo.search.util.BadInput;
import tasseo.search.util.Json;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Answers the driver's requests, one line of JSON each way, until its input closes. */
public final class Main {
    private static final PrintStream DRIVER = System.out;
    private static boolean compilerIsWarm;

    private Main() {}

    /** With an argument, answers that one request and ends. */
    public static void main(String[] arguments) throws IOException {
        if (arguments.length > 0) {
            send(answer(arguments[0]));
            return;
        }
        BufferedReader requests =
                new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        // The user's classes may print or read, and must not be heard by the driver.
        System.setIn(InputStream.nullInputStream());
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        System.setErr(System.out);
        Watchdog.start(
                (member, why) ->
                        send(Json.of("event", "stuck").and("member", member.id()).and("why", why)));
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            String request = line;
            new Worker(() -> send(answer(request))).start();
        }
        Runtime.getRuntime().halt(0);
    }

    private static void send(Map<String, Object> event) {
        DRIVER.println(Json.write(event));
        DRIVER.flush();
    }

    private static Map<String, Object> answer(String line) {
        try {
            Map<String, Object> request = Json.object(Json.parse(line));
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
            answer.put("event", "done");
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
        } catch (InterruptedException | RuntimeException | Error defect) {
            StringWriter trace = new StringWriter();
            defect.printStackTrace(new PrintWriter(trace));
            return Json.of("event", "crashed").and("message", trace.toString());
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
        if (verify && !compilerIsWarm) warmCompiler(task);
        Search search = new Search(task, request, deadline);
        Runnable progress =
                () ->
                        send(
                                Json.of("event", "progress")
                                        .and("passed", search.findings.mostPassed()));
        progress.run();
        Search.Stop stop =
                search.run(
                        request.get("rounds") instanceof Number rounds
                                ? rounds.intValue()
                                : Integer.MAX_VALUE,
                        progress);
        return new Report(search, verify).report(stop, Boolean.TRUE.equals(request.get("log")));
    }

    /** javac's first run takes half a second, which is best spent while the search goes on. */
    private static void warmCompiler(Task task) {
        compilerIsWarm = true;
        new Worker(
                        () -> {
                            try {
                                Javac.load(
                                        "Warm",
                                        "class Warm { static int f(java.util.List<String> l) { int"
                                                + " n = 0; for (String s : l) n += s.length(); return"
                                                + " n; } }",
                                        task);
                            } catch (Javac.Rejection impossible) {
                                throw new AssertionError(impossible);
                            }
                        })
                .start();
    }

    private static Map<String, Object> components(Task task) {
        Library library = new Library(task, new CostModel("", Map.of()));
        List<Library.Entry> entries = new ArrayList<>(library.functions);
        entries.addAll(library.actions);
        Map<String, Integer> costs = new TreeMap<>();
        for (Library.Entry entry : entries) {
            costs.merge(entry.component().name, entry.cost(), Math::min);
        }
        return Json.of("components", costs);
    }
}
