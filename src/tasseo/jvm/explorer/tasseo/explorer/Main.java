package tasseo.explorer;

import tasseo.common.Json;
import tasseo.common.Server;
import tasseo.explorer.probes.Probes;
import tasseo.explorer.probes.Weaver;
import tasseo.explorer.running.Program;
import tasseo.explorer.running.Watchdog;
import tasseo.explorer.search.Share;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Answers {@code explorer/workers.py}. It holds several shares, and works on one at a time. */
public final class Main implements Server.Handler {
    private final Map<Object, Share> shares = new HashMap<>();

    /** The number of the latest request that was told to stop. */
    private volatile long stopped = -1;

    private Main() {}

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        URL jar = Path.of(System.getProperty("tasseo.weaver.jar")).toUri().toURL();
        Class<?> weaver =
                new URLClassLoader(new URL[] {jar}).loadClass(System.getProperty("tasseo.weaver"));
        Program.useWeaver((Weaver) weaver.getConstructor().newInstance());
        Probes.feed(null);
        Watchdog.holdExits();
        Server.serve(new Main(), Thread::new);
    }

    @Override
    public Map<String, Object> answer(Map<String, Object> request) throws Exception {
        if (request.get("stop") instanceof Number latest) {
            stopped = latest.longValue();
            return Json.of("event", "progress");
        }
        return work(request);
    }

    private synchronized Map<String, Object> work(Map<String, Object> request) throws Exception {
        Object number = request.get("share");
        if (request.containsKey("plan"))
            shares.put(number, new Share(Json.object(request.get("plan"))));
        Share share = shares.get(number);
        return switch ((String) request.get("command")) {
            case "explore" -> {
                // It is a time of day, so that the JVM's own start counts against it.
                long millis =
                        ((Number) request.get("until")).longValue() - System.currentTimeMillis();
                long own = ((Number) request.get("number")).longValue();
                var answer =
                        share.explore(
                                request,
                                System.nanoTime() + millis * 1_000_000,
                                () -> stopped >= own);
                if (Boolean.TRUE.equals(request.get("isLast")) && !answer.containsKey("questions"))
                    shares.remove(number);
                yield answer;
            }
            case "ask" ->
                    share.ask((String) request.get("oracle"), Json.object(request.get("request")));
            case "replay" ->
                    share.replay(
                            Json.list(request.get("sequences")), (Boolean) request.get("isFresh"));
            default -> Map.of();
        };
    }
}
