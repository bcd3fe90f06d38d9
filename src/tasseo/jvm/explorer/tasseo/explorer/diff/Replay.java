package tasseo.explorer.diff;

import tasseo.common.Json;
import tasseo.common.Server;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Runs a witness, compiled from the Java that the user is shown, on classes without probes.
 *
 * <p>A witness's class has {@code static Object run(Runnable ready)}, which calls {@code ready}
 * before its last expression.
 */
public final class Replay {
    private static final long STACK_BYTES = 64L << 20;

    private Replay() {}

    public static void main(String[] arguments) throws IOException {
        Server.serve(Replay::answer, Thread::new);
    }

    private static Map<String, Object> answer(Map<String, Object> request) throws Exception {
        if (request.get("resource") instanceof String name) { // of java.util
            try (var bytes = List.class.getResourceAsStream(name)) {
                return Json.of("hex", HexFormat.of().formatHex(bytes.readAllBytes()));
            }
        }
        List<URL> urls = new ArrayList<>();
        for (String each : Json.<String>list(request.get("classpath"))) {
            urls.add(Path.of(each).toUri().toURL());
        }
        ClassLoader platform = ClassLoader.getPlatformClassLoader();
        try (var loader = new URLClassLoader(urls.toArray(URL[]::new), platform)) {
            loader.setDefaultAssertionStatus(true);
            Class<?> witness = loader.loadClass((String) request.get("witness"));
            var task = new FutureTask<>(() -> run(witness, (Boolean) request.get("isSorted")));
            Thread thread = new Thread(null, task, "main", STACK_BYTES);
            thread.setContextClassLoader(loader);
            thread.start();
            return task.get(((Number) request.get("millis")).longValue(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException late) {
            return Json.of("ending", "endless");
        } catch (ExecutionException failed) {
            return Json.of("ending", "unknown");
        }
    }

    private static Map<String, Object> run(Class<?> witness, boolean isSorted) throws Exception {
        Printed printed = Printed.fromNowOn();
        boolean[] isReady = {false};
        Runnable ready =
                () -> {
                    printed.take();
                    isReady[0] = true;
                };
        Throwable thrown;
        try {
            Object value = witness.getMethod("run", Runnable.class).invoke(null, ready);
            String output = Show.quoted(printed.take(), '"');
            return Json.of("ending", "returned")
                    .and("text", new Show(isSorted).of(value))
                    .and("type", value == null ? "" : value.getClass().getName())
                    .and("output", output);
        } catch (InvocationTargetException wrapper) {
            thrown = wrapper.getCause();
        } catch (RuntimeException | Error whileShowing) {
            thrown = whileShowing;
        }
        if (!isReady[0]) return Json.of("ending", "unknown");
        if (thrown instanceof OutOfMemoryError) return Json.of("ending", "endless");
        return Json.of("ending", "threw")
                .and("type", Answer.named(thrown).getCanonicalName())
                .and("text", Show.quoted(String.valueOf(thrown.getMessage()), '"'))
                .and("output", Show.quoted(printed.take(), '"'));
    }
}
