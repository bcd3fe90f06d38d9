package tasseo.testgen;

import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import tasseo.common.Json;
import tasseo.common.Server;
import tasseo.sandbox.Attempts;

/** Calls the code under test, and tries the tests that are written for it, for `runner.py`. */
public final class Runner implements Server.Handler {
    private static final int MAX_FRAMES = 32;

    private final Threads threads = new Threads();
    private List<String> classpath = List.of();
    private URLClassLoader loader;

    /**
     * The count of attempts when the loader was made. Static state may keep what a later one got.
     */
    private int attemptsAtLoad;

    private Runner() {}

    public static void main(String[] args) throws IOException {
        Runner runner = new Runner();
        Server.serve(runner, runner.threads);
    }

    @Override
    public synchronized Map<String, Object> answer(Map<String, Object> request)
            throws IOException, InterruptedException {
        List<String> entries = Json.list(request.get("classpath"));
        boolean isStale = !entries.equals(classpath) || attemptsAtLoad != Attempts.count();
        if (isStale || Boolean.TRUE.equals(request.get("isFresh"))) reload(entries);
        Thread.currentThread().setContextClassLoader(loader);
        Map<String, Object> answer;
        try {
            answer = request.get("command").equals("verify") ? verify(request) : call(request);
        } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
            answer = Json.of("ending", "unusable").and("reason", String.valueOf(thrown.getCause()));
        } catch (ReflectiveOperationException | RuntimeException | Error thrown) {
            answer = Json.of("ending", "unusable").and("reason", thrown.toString());
        }
        answer.put("leavesThread", !threads.settle());
        return answer;
    }

    /** Starts the program's static state afresh. */
    private void reload(List<String> entries) throws IOException {
        if (loader != null) loader.close();
        URL[] urls = new URL[entries.size()];
        for (int at = 0; at < urls.length; at++)
            urls[at] = Path.of(entries.get(at)).toUri().toURL();
        classpath = entries;
        loader = new URLClassLoader(urls, Runner.class.getClassLoader());
        loader.setDefaultAssertionStatus(true);
        attemptsAtLoad = Attempts.count();
    }

    /** Runs the named tests in order, on the same static state, and lists what fails in them. */
    private Map<String, Object> verify(Map<String, Object> request)
            throws ReflectiveOperationException, InterruptedException {
        Values values = new Values(loader);
        if (request.get("trial") instanceof Number trial) Circumstances.vary(trial.intValue());
        String suite = (String) request.get("suite");
        List<List<Object>> failed = new ArrayList<>();
        for (String test : Json.<String>list(request.get("tests"))) {
            Probe.reset(Long.MAX_VALUE);
            Assertions.RESULTS.clear();
            int attempts = Attempts.count();
            try {
                Object instance = Values.call(values.member(suite + " new "), null, new Object[0]);
                Values.call(values.member(suite + " " + test + " "), instance, new Object[0]);
            } catch (InvocationTargetException e) {
                failed.add(Arrays.asList(test, null));
            }
            if (!threads.settle() || Attempts.count() != attempts)
                failed.add(Arrays.asList(test, null));
            for (int at = 0; at < Assertions.RESULTS.size(); at++) {
                if (!Assertions.RESULTS.get(at)) failed.add(List.of(test, at));
            }
        }
        return Json.of("failed", failed);
    }

    private Map<String, Object> call(Map<String, Object> request)
            throws ReflectiveOperationException, InterruptedException {
        Datum call = Datum.fromJson(request.get("call"));
        Values values = new Values(loader);
        Probe.reset(((Number) request.get("steps")).longValue());
        Object[] made = values.makeAll(call.items());
        Object[] arguments = Arrays.copyOfRange(made, 1, made.length);
        if (request.get("claims") instanceof String claims) {
            Values.call(values.member(claims), made[0], arguments);
        }
        if (Attempts.count() != attemptsAtLoad) return Json.of("ending", "unusable");
        Probe.HIT.clear();
        Executable subject = values.member(call.text());
        Object result = null;
        Throwable thrown = null;
        try {
            result = Values.call(subject, made[0], arguments);
        } catch (InvocationTargetException e) {
            thrown = e.getCause();
        }
        Json.Entries answer = Json.of("hit", bits(Probe.HIT));
        if (Probe.isOutOfSteps()) {
            answer.and("ending", "endless");
        } else if (thrown != null) {
            String testsPackage = subject.getDeclaringClass().getPackageName();
            answer.and("ending", "threw").and("failure", failure(thrown, testsPackage));
        } else {
            Probe.conclude(result);
            List<Object> seen = new ArrayList<>(List.of(Values.describe(result).toJson()));
            for (Object argument : arguments) seen.add(Values.describe(argument).toJson());
            answer.and("ending", "returned").and("seen", seen);
        }
        if (!threads.settle() || Attempts.count() != attemptsAtLoad)
            return Json.of("ending", "dropped");
        if (answer.containsKey("seen")) {
            Object receiver = subject instanceof Method ? made[0] : result;
            for (String getter : Json.<String>list(request.get("getters"))) {
                Json.list(answer.get("seen")).add(look(values.member(getter), receiver).toJson());
            }
        }
        return answer.and("broken", bits(Probe.BROKEN));
    }

    private Datum look(Executable getter, Object receiver) {
        try {
            Datum value = Values.describe(Values.call(getter, receiver, new Object[0]));
            return Attempts.count() == attemptsAtLoad ? value : Values.OPAQUE;
        } catch (ReflectiveOperationException e) {
            return Values.OPAQUE;
        }
    }

    private static List<Integer> bits(BitSet set) {
        return set.stream().boxed().toList();
    }

    private static Map<String, Object> failure(Throwable thrown, String testsPackage) {
        List<Json.Entries> frames =
                Arrays.stream(thrown.getStackTrace())
                        .limit(MAX_FRAMES)
                        .map(
                                frame ->
                                        Json.of("class", frame.getClassName())
                                                .and("method", frame.getMethodName())
                                                .and("line", frame.getLineNumber())
                                                .and("isJdk", frame.getModuleName() != null))
                        .toList();
        Class<?> nameable = thrown.getClass();
        while (!canName(nameable, testsPackage)) nameable = nameable.getSuperclass();
        return Json.of("exception", thrown.getClass().getName())
                .and("nameable", nameable.getName())
                .and("message", thrown.getMessage() == null ? "" : thrown.getMessage())
                .and("frames", frames);
    }

    private static boolean canName(Class<?> type, String from) {
        boolean isOpen =
                Modifier.isPublic(type.getModifiers())
                        || (!Modifier.isPrivate(type.getModifiers())
                                && type.getPackageName().equals(from));
        return isOpen
                && type.getCanonicalName() != null
                && type.getModule().isExported(type.getPackageName())
                && (type.getEnclosingClass() == null || canName(type.getEnclosingClass(), from));
    }
}
