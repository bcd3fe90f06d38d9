package tasseo.explorer.findings;

import tasseo.common.Json;
import tasseo.explorer.findings.Usage.Trait;
import tasseo.explorer.model.Input;
import tasseo.explorer.model.Sequence;
import tasseo.explorer.model.Statement;
import tasseo.explorer.model.Type;
import tasseo.explorer.running.Execution;
import tasseo.explorer.running.Failure;
import tasseo.explorer.running.Oracle;
import tasseo.explorer.running.Outcome;
import tasseo.explorer.running.Program;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;

/**
 * Tests each {@link Law} on the objects that an execution leaves behind.
 *
 * <p>One sequence seldom makes two objects that are nearly equal, so objects of earlier executions
 * are kept. Where a law seems broken among those, their sequences are joined and run as one.
 */
public final class Laws implements Oracle {
    private static final int MAX_OBJECTS = 4;
    private static final int POOL_SIZE = 32;

    /** So many objects of a family are all tested. Of the later ones, an ever smaller share is. */
    private static final int FIRST_OBJECTS = 400;

    /** So many of them are made twice, as a missing {@code hashCode} shows on any equal pair. */
    private static final int TWINS = 4;

    private static final int MAX_SUGGESTIONS = 8;

    /** An object, with the statement of the sequence that gave it. */
    private record Sample(Object object, Type type, Sequence sequence, int at) {}

    private record Breach(Law law, Class<?> culprit, List<Sample> samples) {
        String key() {
            return "law " + law + " " + culprit.getName();
        }
    }

    /** The classes under one topmost class of the program, whose objects may equal each other. */
    private static final class Family {
        final List<Sample> pool = new ArrayList<>();
        int seen;
    }

    private final Program program;
    private final Rules rules;
    private final Random random = new Random(0);
    private final Map<Class<?>, Map<Law, Class<?>>> culprits = new HashMap<>();
    private final Map<Class<?>, Family> families = new HashMap<>();
    private final Map<String, Integer> suggestions = new HashMap<>();
    private final Set<Sequence> awaited = new HashSet<>();

    public Laws(Program program, Map<String, Object> settings) {
        this.program = program;
        this.rules = new Rules(settings);
    }

    @Override
    public void finish(Execution execution) {
        List<Sample> samples = samples(execution);
        if (samples.isEmpty()) return;
        Sample newest = samples.get(0);
        Family family = families.computeIfAbsent(rootOf(newest), unused -> new Family());
        boolean isAwaited =
                !execution.isSearching()
                        || (!awaited.isEmpty() && awaited.remove(newest.sequence()));
        if (!isAwaited && random.nextInt(++family.seen) >= FIRST_OBJECTS) return;
        Usage usage = new Usage(execution, execution.size() - 1, rules);
        if (usage.isMisuse() || usage.has(Trait.NOT_A_NUMBER) || usage.has(Trait.LAMBDA)) return;

        List<List<Sample>> groups = new ArrayList<>();
        for (Sample a : samples) {
            groups.add(List.of(a));
            for (Sample b : samples) {
                groups.add(List.of(a, b));
                for (Sample c : samples)
                    if (a != b && b != c && a != c) groups.add(List.of(a, b, c));
            }
        }
        breaches(execution, groups).forEach(each -> report(execution, each, usage));
        if (!isAwaited) compareWithPool(execution, newest, family);
    }

    private void compareWithPool(Execution execution, Sample newest, Family family) {
        List<Sample> pool = family.pool;
        List<List<Sample>> groups = new ArrayList<>();
        for (Sample other : pool) {
            Sample third = pool.get(random.nextInt(pool.size()));
            groups.addAll(List.of(List.of(newest, other), List.of(other, newest, third)));
        }
        for (Breach breach : breaches(execution, groups)) {
            if (suggestions.merge(breach.key(), 1, Integer::sum) <= MAX_SUGGESTIONS) {
                suggest(execution, breach.samples());
            }
        }
        if (pool.size() < TWINS) suggest(execution, List.of(newest, newest));
        if (pool.size() < POOL_SIZE) pool.add(newest);
        else pool.set(random.nextInt(POOL_SIZE), newest);
    }

    private void suggest(Execution execution, List<Sample> samples) {
        List<Statement> joined = new ArrayList<>();
        for (Sample sample : samples) {
            int offset = joined.size();
            for (Statement statement : sample.sequence().statements()) {
                List<Input> inputs = new ArrayList<>(statement.inputs());
                inputs.replaceAll(
                        each ->
                                each instanceof Input.Variable variable
                                        ? new Input.Variable(variable.index() + offset)
                                        : each);
                joined.add(new Statement(statement.call(), inputs));
            }
        }
        awaited.add(new Sequence(joined));
        execution.suggest(new Sequence(joined));
    }

    private void report(Execution execution, Breach breach, Usage usage) {
        Law law = breach.law();
        Integer[] named = breach.samples().stream().map(Sample::at).toArray(Integer[]::new);
        Method parser = Law.parserOf(breach.culprit());
        String parse = parser == null ? "" : parser.getName();
        String owner = String.valueOf(breach.culprit().getCanonicalName());
        Map<String, Object> detail =
                Json.of("kind", "law")
                        .and("class", breach.culprit().getName())
                        .and("method", law.method.replace("parse", parse))
                        .and("message", law.message.replace("{parse}", parse))
                        .and(
                                "condition",
                                law.condition.replace("{parse}", parse).replace("{class}", owner))
                        .and("operations", usage.operations())
                        .and("objects", List.of(named));
        execution.fail(Failure.of(breach.key(), detail).naming(named));
    }

    /** The first breach of each law by each class. */
    private List<Breach> breaches(Execution execution, List<List<Sample>> groups) {
        Map<String, Breach> found = new LinkedHashMap<>();
        execution.attempt(
                () -> {
                    for (List<Sample> group : groups) {
                        for (Law law : culpritsOf(group.get(0).object().getClass()).keySet()) {
                            if (law.arity != group.size() || !isBroken(law, group)) continue;
                            Breach breach = new Breach(law, blamed(law, group), group);
                            found.putIfAbsent(breach.key(), breach);
                        }
                    }
                    return null;
                });
        return List.copyOf(found.values());
    }

    /** Both sides break symmetry alike, so it is always laid on the same one. */
    private Class<?> blamed(Law law, List<Sample> group) {
        return group.stream()
                .limit(law == Law.SYMMETRIC ? 2 : 1)
                .<Class<?>>map(each -> culpritsOf(each.object().getClass()).get(law))
                .filter(Objects::nonNull)
                .max(Comparator.comparing(Class::getName))
                .orElseThrow();
    }

    private static boolean isBroken(Law law, List<Sample> group) {
        Type type = group.get(0).type();
        boolean compiles =
                !law.method.equals("compareTo")
                        || (Comparable.class.isAssignableFrom(type.raw())
                                && group.stream().allMatch(each -> each.type().equals(type)));
        if (law == Law.ROUND_TRIP && group.get(0).sequence().size() > 1) return false;
        int last = group.size() - 1;
        try {
            return compiles
                    && law.isBrokenBy(
                            group.get(0).object(),
                            group.get(Math.min(1, last)).object(),
                            group.get(last).object());
        } catch (RuntimeException refusal) {
            return false;
        }
    }

    /** The latest objects that have laws to keep, if every call has returned. */
    private List<Sample> samples(Execution execution) {
        List<Sample> samples = new ArrayList<>();
        for (int at = execution.size() - 1; at >= 0; at--) {
            if (execution.outcome(at).ending() != Outcome.Ending.RETURNED) return List.of();
            Object value = execution.outcome(at).value();
            if (value != null
                    && samples.size() < MAX_OBJECTS
                    && !culpritsOf(value.getClass()).isEmpty()
                    && samples.stream().noneMatch(each -> each.object() == value)) {
                Type type = execution.statement(at).call().result();
                samples.add(new Sample(value, type, execution.sequence(), at));
            }
        }
        return samples;
    }

    private Class<?> rootOf(Sample sample) {
        Class<?> root = sample.object().getClass();
        while (program.declares(root.getSuperclass().getName())) root = root.getSuperclass();
        return root;
    }

    /** The laws that objects of the class must keep, each with the class whose code must do so. */
    private Map<Law, Class<?>> culpritsOf(Class<?> type) {
        return culprits.computeIfAbsent(type, this::findCulprits);
    }

    private Map<Law, Class<?>> findCulprits(Class<?> type) {
        Map<Law, Class<?>> found = new EnumMap<>(Law.class);
        Class<?> equality = declarer(type, "equals", Object.class);
        Class<?> order = declarer(type, "compareTo", Object.class);
        for (Law law : Law.values()) {
            if (law.method.equals("compareTo")) found.put(law, order);
            else if (!law.method.equals("parse")) found.put(law, equality);
        }
        if (declarer(type, "toString") != null && Law.parserOf(type) != null) {
            found.put(Law.SAME_TEXT, type);
            if (equality != null) found.put(Law.ROUND_TRIP, type);
        }
        found.values().removeIf(each -> each == null);
        return found;
    }

    /** The class of the program from which the type has the method, or null. */
    private Class<?> declarer(Class<?> type, String name, Class<?>... parameters) {
        if (!program.declares(type.getName())) return null;
        try {
            Class<?> owner = type.getMethod(name, parameters).getDeclaringClass();
            return program.declares(owner.getName()) ? owner : null;
        } catch (NoSuchMethodException | LinkageError absent) {
            return null;
        }
    }
}
