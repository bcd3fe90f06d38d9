package tasseo.explorer.replay;

import tasseo.common.Json;
import tasseo.common.Server;
import tasseo.explorer.findings.Stacks;
import tasseo.sandbox.Attempts;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;

/** Runs methods of one class in turn, in a loader of their own, for {@code findings/replay.py}. */
public final class Replayer implements Server.Handler {
    private static final long SAMPLE_MILLIS = 25;

    private final Threads threads = new Threads();

    private Replayer() {}

    public static void main(String[] arguments) throws IOException {
        Replayer replayer = new Replayer();
        Server.serve(replayer, replayer.threads);
    }

    /** It stops at a method that leaves a thread at work, after which the JVM is of no more use. */
    @Override
    public synchronized Map<String, Object> answer(Map<String, Object> request) throws Exception {
        if (request.get("trial") instanceof Number trial) Circumstances.vary(trial.intValue());
        List<URL> urls = new ArrayList<>();
        for (String entry : Json.<String>list(request.get("classpath"))) {
            urls.add(Path.of(entry).toUri().toURL());
        }
        long samples = ((Number) request.get("millis")).longValue() / SAMPLE_MILLIS;
        List<Map<String, Object>> endings = new ArrayList<>();
        try (var loader =
                new URLClassLoader(urls.toArray(URL[]::new), Replayer.class.getClassLoader())) {
            loader.setDefaultAssertionStatus(true);
            Class<?> type = loader.loadClass((String) request.get("class"));
            for (String name : Json.<String>list(request.get("methods"))) {
                int attempts = Attempts.count();
                Json.Entries ending = run(type, name, samples);
                boolean isSpent = ending.containsKey("frames") || !threads.settle();
                endings.add(
                        ending.and("isSpent", isSpent)
                                .and("hasAttempt", Attempts.count() != attempts));
                if (isSpent) break;
            }
        }
        return Json.of("endings", endings);
    }

    private Json.Entries run(Class<?> type, String name, long samples) throws Exception {
        Constructor<?> constructor = type.getDeclaredConstructor();
        Method method = type.getDeclaredMethod(name);
        constructor.setAccessible(true);
        method.setAccessible(true);
        Assertions.RESULTS.clear();
        FutureTask<Object> call = new FutureTask<>(() -> method.invoke(constructor.newInstance()));
        Thread thread = threads.newThread(call);
        thread.setContextClassLoader(type.getClassLoader());
        thread.start();
        List<StackTraceElement> shared = null;
        for (long left = samples; left > 0; left--) {
            try {
                call.get(SAMPLE_MILLIS, TimeUnit.MILLISECONDS);
                return ended(null);
            } catch (ExecutionException failure) {
                Throwable thrown = failure.getCause();
                return ended(
                        thrown instanceof InvocationTargetException ? thrown.getCause() : thrown);
            } catch (TimeoutException stillRunning) {
                // By the second half, its classes have loaded and it is in its loop.
                if (left <= samples / 2)
                    shared = outerPart(shared, Arrays.asList(thread.getStackTrace()));
            }
        }
        boolean isBusy = thread.getState() == Thread.State.RUNNABLE;
        return Json.of("frames", Stacks.frames(isBusy && shared != null ? shared : List.of()));
    }

    private static Json.Entries ended(Throwable thrown) {
        List<Boolean> results = Assertions.RESULTS;
        List<Integer> failed =
                IntStream.range(0, results.size()).filter(at -> !results.get(at)).boxed().toList();
        return Json.of("thrown", thrown == null ? null : thrown.getClass().getName())
                .and("failed", failed);
    }

    /** The outermost calls that both stacks have. The innermost of them holds the endless loop. */
    private static List<StackTraceElement> outerPart(
            List<StackTraceElement> earlier, List<StackTraceElement> now) {
        if (earlier == null) return now;
        int count = 0;
        while (count < Math.min(earlier.size(), now.size())) {
            StackTraceElement a = earlier.get(earlier.size() - 1 - count);
            StackTraceElement b = now.get(now.size() - 1 - count);
            if (!a.getMethodName().equals(b.getMethodName())) break;
            count++;
            if (!a.equals(b)) break;
        }
        return earlier.subList(earlier.size() - count, earlier.size());
    }
}
