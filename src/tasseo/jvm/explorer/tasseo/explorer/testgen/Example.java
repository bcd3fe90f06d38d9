package tasseo.explorer.testgen;

import tasseo.common.Json;
import tasseo.explorer.model.Call;
import tasseo.explorer.model.Input;
import tasseo.explorer.model.Operation;
import tasseo.explorer.model.Sequence;
import tasseo.explorer.model.Statement;
import tasseo.explorer.model.Type;
import tasseo.explorer.printing.Listing;
import tasseo.explorer.printing.Names;
import tasseo.explorer.running.Execution;
import tasseo.explorer.running.Executor;
import tasseo.explorer.running.Outcome;
import tasseo.explorer.running.Outcome.Ending;
import tasseo.explorer.running.Program;
import tasseo.explorer.testgen.Expectations.Expected;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** One sequence as the body of a test, for {@code suites/examples.py}. */
final class Example {
    private static final int MAX_GETTERS = 3;

    /** Of an object, only so many getters are tried. */
    private static final int MAX_TRIED = 40;

    /**
     * What a statement's object shows at the end. {@code access} is empty for the object itself.
     */
    private record Sight(int at, String access, Expected expected, boolean isChanged) {}

    private final Program program;
    private final Executor executor;
    private final Expectations expectations;
    private final Sequence sequence;
    private final String home;
    private final int last;

    Example(
            Program program,
            Executor executor,
            Expectations expectations,
            Sequence sequence,
            String home) {
        this.program = program;
        this.executor = executor;
        this.expectations = expectations;
        this.sequence = sequence;
        this.home = home;
        last = sequence.size() - 1;
    }

    /** Null if it no longer ends as a test can, or cannot be written in the test's package. */
    Map<String, Object> describe() {
        Execution done = executor.run(sequence);
        Outcome outcome = done.size() > last ? done.outcome(last) : null;
        if (outcome == null
                || (outcome.ending() != Ending.RETURNED && outcome.ending() != Ending.THREW))
            return null;
        Operation operation = sequence.get(last).operation();
        // An object that only notes when it was made still has much that the trials find steady.
        boolean isSteady = !outcome.varies() || operation.kind() == Operation.Kind.CONSTRUCTOR;
        List<Sight> sights = outcome.thrown() == null && isSteady ? sights(done) : List.of();
        // As an argument of assertEquals, a generic method could be given other type arguments.
        boolean isInline =
                operation.variables().stream().noneMatch(operation.result()::mentions)
                        && sights.stream()
                                .filter(each -> each.at() == last)
                                .allMatch(each -> each.access().isEmpty());
        List<Integer> named =
                sights.stream().map(Sight::at).filter(at -> at < last || !isInline).toList();
        Listing listing = Listing.of(done, named, new Names(true));
        if (listing.home() != null && !listing.home().equals(home)) return null;

        List<String> lines = listing.lines();
        List<Object> checks = new ArrayList<>();
        if (outcome.thrown() != null) {
            checks.add(throwing(outcome.thrown().getClass(), listing.last()));
        } else if (named.contains(last) || sights.stream().noneMatch(each -> each.at() == last)) {
            checks.add(Json.of("subject", "call").and("line", lines.get(lines.size() - 1)));
        }
        for (Sight each : sights) {
            checks.add(check(each, listing.names().getOrDefault(each.at(), listing.last())));
        }
        return Json.of("setup", lines.subList(0, lines.size() - 1))
                .and("call", listing.last())
                .and("checks", checks)
                .and("arguments", arguments())
                .and("earlier", earlier())
                .and("throws", checkedException(outcome.thrown() == null ? last + 1 : last))
                .and(
                        "varies",
                        IntStream.rangeClosed(0, last).anyMatch(at -> done.outcome(at).varies()));
    }

    private Map<String, Object> throwing(Class<?> thrown, String call) {
        while (Expectations.name(thrown, home) == null) thrown = thrown.getSuperclass();
        return Json.of("subject", "exception")
                .and("name", thrown.getName())
                .and(
                        "line",
                        "assertThrows("
                                + thrown.getCanonicalName()
                                + ".class, () -> "
                                + call
                                + ");");
    }

    private Map<String, Object> check(Sight sight, String holder) {
        Statement call = sequence.get(last);
        int input = call.inputs().indexOf(new Input.Variable(sight.at()));
        boolean isResult = sight.at() == last && call.operation().kind() == Operation.Kind.METHOD;
        return Json.of("subject", isResult ? "result" : "state")
                .and("line", sight.expected().of(holder + sight.access()))
                .and("name", sight.access().replaceAll("[.()]", ""))
                .and("value", sight.access().isEmpty() ? sight.expected().word() : "")
                .and("argument", input - call.operation().firstArgument())
                .and("is_changed", sight.isChanged());
    }

    /** The result, what the call changed, and if that is nothing then what it left as it was. */
    private List<Sight> sights(Execution done) {
        Statement call = sequence.get(last);
        List<Sight> seen = new ArrayList<>();
        Object result = done.outcome(last).value();
        boolean isFluent = call.operation().hasReceiver() && result == done.inputs(last)[0];
        if (!call.call().result().equals(Type.VOID) && !isFluent) {
            Map<String, Expected> views = look(sequence, last);
            views.forEach((access, expected) -> seen.add(new Sight(last, access, expected, false)));
            // What an object has by default says least about it.
            seen.sort(
                    Comparator.comparing(
                            each -> each.expected().word().matches("Null|Empty|Zero|False")));
            seen.subList(Math.min(MAX_GETTERS, seen.size()), seen.size()).clear();
            if (seen.isEmpty())
                seen.add(new Sight(last, "", new Expected("assertNotNull(", ");", ""), false));
        }
        List<Sight> kept = new ArrayList<>();
        for (Input input : call.inputs().stream().distinct().toList()) {
            if (!(input instanceof Input.Variable variable)) continue;
            int at = variable.index();
            Map<String, Expected> before = look(sequence.prefix(last), at);
            List<Sight> changed = new ArrayList<>();
            look(sequence, at)
                    .forEach(
                            (access, now) -> {
                                boolean isChanged = !now.equals(before.get(access));
                                (isChanged ? changed : kept)
                                        .add(new Sight(at, access, now, isChanged));
                            });
            seen.addAll(changed.subList(0, Math.min(MAX_GETTERS, changed.size())));
        }
        return seen.isEmpty() ? kept.subList(0, Math.min(MAX_GETTERS, kept.size())) : seen;
    }

    /** What a statement's object shows after the run: its value, or else its fields and getters. */
    private Map<String, Expected> look(Sequence run, int at) {
        Map<String, Expected> views = new LinkedHashMap<>();
        Type type = run.get(at).call().result();
        try (Execution execution = replay(run)) {
            Object value = execution.outcome(at).value();
            put(views, "", execution.attempt(() -> expectations.of(value, type, home)));
            if (!views.isEmpty() || value == null) return views;
            for (Field field : value.getClass().getFields()) {
                if (field.getDeclaringClass().getName().equals(type.raw().getName())
                        && !Modifier.isStatic(field.getModifiers())
                        && field.trySetAccessible()) {
                    Type held = Type.of(field.getType());
                    put(
                            views,
                            "." + field.getName(),
                            execution.attempt(() -> expectations.of(field.get(value), held, home)));
                }
            }
        }
        List<Call> getters =
                program.catalogue().observers(type).stream()
                        .filter(this::isGetter)
                        .limit(MAX_TRIED)
                        .toList();
        for (Call getter : getters) {
            String name = getter.operation().member().getName();
            Expected expected = read(run, new Statement(getter, List.of(new Input.Variable(at))));
            if (expected != null) views.put("." + name + "()", expected);
        }
        if (views.size() > 1) views.remove(".toString()");
        return views;
    }

    private boolean isGetter(Call call) {
        return call.operation().member() instanceof Method method
                && (call.operation().isOfProgram() || method.getName().matches("size|hasNext"))
                && method.getExceptionTypes().length == 0
                && (call.home() == null || call.home().equals(home));
    }

    /** Null unless asking twice gives the same, since a method without arguments may be a pop(). */
    private Expected read(Sequence run, Statement getter) {
        try (Execution execution = replay(run)) {
            Expected first = readOnce(execution, getter);
            return first != null && first.equals(readOnce(execution, getter)) ? first : null;
        }
    }

    private Expected readOnce(Execution execution, Statement getter) {
        Outcome got = execution.attempt(getter);
        if (got.ending() != Ending.RETURNED || got.varies()) return null;
        Type type = getter.call().result();
        return (Expected) execution.attempt(() -> expectations.of(got.value(), type, home)).value();
    }

    private static void put(Map<String, Expected> views, String access, Outcome outcome) {
        if (outcome.value() instanceof Expected expected) views.put(access, expected);
    }

    private Execution replay(Sequence run) {
        Execution execution = executor.start();
        run.statements().forEach(execution::run);
        return execution;
    }

    /** Each in a word, as it was before the call. */
    private List<String> arguments() {
        List<Input> inputs = sequence.get(last).inputs();
        int first = sequence.get(last).operation().firstArgument();
        try (Execution before = replay(sequence.prefix(last))) {
            return inputs.subList(first, inputs.size()).stream()
                    .map(
                            each ->
                                    each instanceof Input.Variable variable
                                            ? before.outcome(variable.index()).value()
                                            : ((Input.Literal) each).value())
                    .map(value -> before.attempt(() -> Expectations.word(value)).value())
                    .map(word -> word == null ? "" : (String) word)
                    .toList();
        }
    }

    /** The methods that were called on the receiver before. */
    private List<String> earlier() {
        Statement call = sequence.get(last);
        return sequence.prefix(last).statements().stream()
                .filter(each -> call.operation().hasReceiver() && each.operation().hasReceiver())
                .filter(each -> each.inputs().get(0).equals(call.inputs().get(0)))
                .map(each -> each.operation().member().getName())
                .toList();
    }

    /** What a test must declare for its first statements, if anything. */
    private String checkedException(int count) {
        String widest = "";
        for (Statement each : sequence.prefix(count).statements()) {
            if (!(each.operation().member() instanceof Executable code)) continue;
            for (Class<?> thrown : code.getExceptionTypes()) {
                if (RuntimeException.class.isAssignableFrom(thrown)
                        || Error.class.isAssignableFrom(thrown)) continue;
                if (!Exception.class.isAssignableFrom(thrown)) return "Throwable";
                widest = "Exception";
            }
        }
        return widest;
    }
}
