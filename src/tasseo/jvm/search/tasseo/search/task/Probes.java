package tasseo.search.task;

import tasseo.search.program.AllowList;
import tasseo.search.program.Node;
import tasseo.search.program.Operator;
import tasseo.search.program.Variable;
import tasseo.search.value.Copies;
import tasseo.search.value.Fields;
import tasseo.search.value.Optionals;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;

/**
 * New inputs in the manner of the examples. Nobody knows their results; they show which candidates
 * differ, and which are apt to throw.
 */
public final class Probes {
    private final Task task;
    private final Samples samples;
    private final Random random;

    /** Whether sequences must keep their lengths, as when two of them always have the same. */
    private final boolean keepsLengths;

    /** Whether texts change a word at a time, and numbers keep their size, for a person to read. */
    private final boolean realistic;

    private Probes(Task task, long seed, boolean realistic) {
        this.realistic = realistic;
        this.task = task;
        samples = new Samples(task);
        random = new Random(seed);
        boolean tied = false;
        for (Variable a : task.parameters) {
            for (Variable b : task.parameters) {
                tied |= a != b && a.type.isContainer() && haveOneLength(a, b);
            }
        }
        keepsLengths = tied;
    }

    public static List<Object[]> make(Task task, int count, long seed) {
        return new Probes(task, seed, false).list(count);
    }

    public static List<Object[]> realistic(Task task, int count) {
        return new Probes(task, 0, true).list(count);
    }

    private List<Object[]> list(int count) {
        Set<Long> seen = new HashSet<>();
        for (Task.Example example : task.cases) seen.add(Values.hash(example.arguments()));
        for (Task.Example example : task.examples) seen.add(Values.hash(example.arguments()));
        List<Predicate<Object[]>> shape = Shapes.sharedBy(task);
        List<Object[]> made = new ArrayList<>();
        for (int attempt = 0;
                attempt < (shape.isEmpty() ? 4 : 12) * count && made.size() < count;
                attempt++) {
            Object[] probe = vary(pick(task.examples).arguments());
            if (shape.stream().allMatch(holds -> holds.test(probe)) && seen.add(Values.hash(probe)))
                made.add(probe);
        }
        return made;
    }

    private boolean haveOneLength(Variable a, Variable b) {
        for (Task.Example example : task.examples) {
            Object other = example.arguments()[b.slot];
            if (Values.sizeOf(example.arguments()[a.slot])
                    != (other instanceof Integer n ? n : Values.sizeOf(other))) {
                return false;
            }
        }
        return true;
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    private Object[] vary(Object[] arguments) {
        Object[] varied = Copies.ofEach(arguments);
        for (Variable parameter : task.parameters) {
            if (varied.length > 1 && random.nextInt(3) == 0
                    || keepsLengths && parameter.type == Type.INT) {
                continue;
            }
            List<Object> seen = new ArrayList<>();
            for (Task.Example example : task.examples) {
                seen.add(example.arguments()[parameter.slot]);
            }
            seen.removeIf(value -> value == null);
            if (seen.isEmpty()) continue;
            boolean keep =
                    varied[parameter.slot] != null && (keepsLengths || random.nextInt(3) > 0);
            varied[parameter.slot] =
                    vary(
                            parameter.type,
                            keep ? varied[parameter.slot] : Copies.of(pick(seen)),
                            seen,
                            !keepsLengths);
        }
        return varied;
    }

    private Object vary(Type type, Object value, List<Object> alike, boolean resize) {
        if (value == null) return null;
        if (Optionals.contentOf(type) != null) {
            List<Object> held =
                    alike.stream().map(Optionals::unwrap).filter(Objects::nonNull).toList();
            Type content = Optionals.contentOf(type).unboxed();
            return Optionals.wrap(type, vary(content, Optionals.unwrap(value), held, resize));
        }
        if (type.isNumber()) return vary(type, (Number) value, alike);
        if (type == Type.BOOLEAN) return random.nextBoolean();
        if (value instanceof BigDecimal decimal)
            return decimal.add(
                    BigDecimal.valueOf(random.nextInt(2000), Math.max(0, decimal.scale()))
                            .multiply(BigDecimal.valueOf(decimal.signum() < 0 ? -1 : 1)));
        if (value instanceof Temporal time) return later(time);
        if (value instanceof Duration length) return length.plusMinutes(random.nextInt(2000));
        if (value instanceof Record) return crossed(value, pick(alike));
        if (type != Type.STRING && !type.isContainer()) return Copies.of(pick(alike));
        if (value instanceof String text && (realistic || Shapes.isStructured(alike)))
            return reworded(text, (String) pick(alike));
        if (value instanceof Map<?, ?> map) return vary(type, map);
        List<Object> pool = new ArrayList<>();
        for (Object sequence : alike) pool.addAll(Values.elements(sequence));
        pool.removeIf(element -> element == null);
        for (Object constant : type == Type.STRING ? task.constants : List.of()) {
            if (constant instanceof String text && !text.isEmpty()) {
                pool.addAll(Collections.nCopies(1 + pool.size() / 8, text.charAt(0)));
            }
        }
        List<Object> elements = new ArrayList<>(Values.elements(value));
        for (int edits = 1 + random.nextInt(3); edits > 0 && !pool.isEmpty(); edits--) {
            int at = random.nextInt(elements.size() + 1);
            int edit = random.nextInt(resize ? 5 : 3);
            if (at == elements.size() || edit == 3) {
                if (resize) elements.add(at, Copies.of(pick(pool)));
            } else if (edit == 4) {
                if (elements.size() > 1) elements.remove(at);
            } else if (edit == 0) {
                Collections.swap(elements, at, random.nextInt(elements.size()));
            } else {
                elements.set(
                        at,
                        vary(
                                type.element().unboxed(),
                                elements.get(at),
                                pool,
                                type.element() == Type.STRING));
            }
        }
        return rebuild(type, value, elements);
    }

    private Object later(Temporal time) {
        for (ChronoUnit unit : List.of(ChronoUnit.MINUTES, ChronoUnit.DAYS, ChronoUnit.MONTHS)) {
            if (time.isSupported(unit))
                return time.plus(random.nextInt(unit == ChronoUnit.MINUTES ? 600 : 60), unit);
        }
        return time;
    }

    /** A record with some of another's components. */
    private Object crossed(Object one, Object other) {
        List<Object> parts = new ArrayList<>(Fields.partsOf(one));
        for (int i = 0; one.getClass() == other.getClass() && i < parts.size(); i++) {
            if (random.nextBoolean()) parts.set(i, Fields.partsOf(other).get(i));
        }
        try {
            return Fields.newRecord(one.getClass(), parts);
        } catch (ReflectiveOperationException refused) {
            return one;
        }
    }

    /**
     * The text with some of its words and numbers taken from another, from the same place if it can
     * be.
     */
    private String reworded(String text, String other) {
        List<String> runs = new ArrayList<>(Shapes.runsOf(text));
        List<String> others = Shapes.runsOf(other);
        for (int i = 0; i < runs.size() && !others.isEmpty(); i++) {
            String run = runs.get(i);
            String offered = runs.size() == others.size() ? others.get(i) : pick(others);
            if (random.nextBoolean() && Shapes.kindOf(offered).equals(Shapes.kindOf(run)))
                runs.set(i, offered);
            else if (Shapes.kindOf(run).equals("0") && random.nextInt(3) == 0)
                runs.set(i, run.substring(0, run.length() - 1) + (1 + random.nextInt(2)));
        }
        if (runs.size() == 1
                && others.size() == 1
                && Shapes.kindOf(text).equals(Shapes.kindOf(other))
                && random.nextBoolean())
            return text.substring(0, (text.length() + 1) / 2) + other.substring(other.length() / 2);
        return String.join("", runs);
    }

    private Object vary(Type type, Map<?, ?> map) {
        Map<Object, Object> varied = Copies.emptyLike(map);
        Type valueType = type.argumentAs(Map.class, 1).unboxed();
        List<Object> values = samples.of(valueType);
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            boolean keep = values.isEmpty() || random.nextBoolean();
            if (random.nextInt(6) > 0) {
                varied.put(
                        entry.getKey(),
                        keep ? entry.getValue() : vary(valueType, entry.getValue(), values, true));
            }
        }
        return varied;
    }

    /** A nearby number that stays on the side of zero where the examples are. */
    private Object vary(Type type, Number value, List<Object> alike) {
        double lowest = Double.POSITIVE_INFINITY;
        for (Object seen : alike) lowest = Math.min(lowest, ((Number) seen).doubleValue());
        double base =
                realistic
                        ? Math.rint(value.doubleValue() * (0.4 + random.nextDouble()))
                        : random.nextInt(3) == 0
                                ? random.nextInt(12)
                                : random.nextBoolean()
                                        ? value.doubleValue()
                                        : ((Number) pick(alike)).doubleValue();
        double moved =
                base + random.nextInt(7) - 3 + (type.isFloating() ? random.nextInt(4) / 4.0 : 0);
        if (lowest >= 0 && moved < Math.min(lowest, 1)) {
            moved = Math.min(lowest, 1) + random.nextInt(4);
        }
        return Operator.convert(Node.literal(Math.rint(moved * 1000) / 1000), type).value;
    }

    private static Object rebuild(Type type, Object model, List<Object> elements) {
        if (type == Type.STRING) return new String((char[]) Copies.arrayOf(char.class, elements));
        if (type.isArray()) return Copies.arrayOf(type.element().raw, elements);
        if (!(model instanceof Collection<?> collection)
                || !AllowList.isFromJdk(model.getClass())) {
            return model;
        }
        Collection<Object> rebuilt = Copies.emptyLike(collection);
        rebuilt.addAll(elements);
        return rebuilt;
    }
}
