package tasseo.common;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ThreadFactory;
import tasseo.sandbox.Attempts;

/**
 * The loop of every JVM that {@code runtime/client.py} drives.
 *
 * <p>A request is a line of JSON on standard input. It is answered on standard output by any number
 * of {@code progress} events and then one other. Each event has a mark before it, since the JVM and
 * the user's code can write there too.
 */
public final class Server {
    /** Answers a request. An answer without an {@code event} is {@code done}. */
    public interface Handler {
        Map<String, Object> answer(Map<String, Object> request) throws Exception;
    }

    private static final String MARK = "\ntasseo-event ";
    private static final PrintStream CLIENT = System.out;

    private Server() {}

    /** Each request gets a thread, so that a client's end is seen even during an endless call. */
    public static void serve(Handler handler, ThreadFactory threads) throws IOException {
        var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        System.setIn(InputStream.nullInputStream());
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        System.setErr(System.out);
        try {
            for (String line = requests.readLine(); line != null; line = requests.readLine()) {
                String request = line;
                Attempts.tellAgain();
                threads.newThread(() -> send(answer(handler, request))).start();
            }
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    public static void send(Map<String, Object> event) {
        byte[] line = (MARK + Json.write(event) + "\n").getBytes(StandardCharsets.US_ASCII);
        synchronized (Attempts.class) { // which writes to the same pipe
            CLIENT.write(line, 0, line.length);
            CLIENT.flush();
        }
    }

    private static Map<String, Object> answer(Handler handler, String request) {
        try {
            var answer = new LinkedHashMap<>(handler.answer(Json.object(Json.parse(request))));
            answer.putIfAbsent("event", "done");
            return answer;
        } catch (Exception | Error defect) {
            StringWriter trace = new StringWriter();
            defect.printStackTrace(new PrintWriter(trace));
            return Json.of("event", "crashed").and("message", trace.toString());
        }
    }
}
