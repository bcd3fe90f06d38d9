package tasseo.explorer.contracts;

import tasseo.common.Json;
import tasseo.explorer.probes.Stop;
import tasseo.recorder.Snapshot;

import java.lang.reflect.Array;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;

/**
 * One operation of a claim's expression tree, as {@code inference/encoding.py} writes it.
 *
 * <p>Claims are interpreted, so that each round can try new ones without compiling. The formulas of
 * a site share their parts, and a visit evaluates each part once.
 */
final class Formula {
    /** What evaluating a formula threw. It is thrown again wherever the value is used. */
    record Failure(Throwable thrown) {}

    /** A claim about a longer sequence costs more than it tells, and is given up at that visit. */
    private static final int MAX_ELEMENTS = 2_000;

    private static final Object NULL = new Object();
    private static final Error TOO_LONG = new StackOverflowError();

    /** Most terms lack a value at many visits, and filling in a stack trace is slow. */
    private static final RuntimeException NO_VALUE = new NoSuchElementException();

    final int number;
    final String op;
    final Formula[] args;
    private final String type;
    private final boolean isOld;
    private final boolean isKept; // false if it has a free variable of a quantifier
    private final Object detail;
    private final Member member;

    /** `earlier` has the formulas that this one is made of. */
    Formula(List<Object> json, List<Formula> earlier) {
        number = earlier.size();
        op = ((String) json.get(0)).intern();
        type = (String) json.get(1);
        args =
                Json.<Number>list(json.get(2)).stream()
                        .map(each -> earlier.get(each.intValue()))
                        .toArray(Formula[]::new);
        isOld = json.get(3).equals("old");
        isKept = !json.get(3).equals("bound");
        Object given = json.get(4);
        detail = op.equals("constant") ? constant(given, type) : given;
        member =
                given instanceof Map<?, ?> named
                        ? new Member(
                                (String) named.get("name"),
                                (String) named.get("owner"),
                                named.get("takes") == null ? null : Json.list(named.get("takes")))
                        : null;
    }

    private static Object constant(Object json, String type) {
        if (json instanceof Number number) return Arithmetic.cast(number.longValue(), type);
        boolean isReal = type.equals("double") || type.equals("float");
        return isReal ? Arithmetic.cast(Double.valueOf((String) json), type) : json;
    }

    /** The parts of the formulas that must be evaluated on entry. Nulls are passed over. */
    static Formula[] oldParts(Formula... formulas) {
        Set<Formula> found = new LinkedHashSet<>();
        for (Formula each : formulas) {
            if (each == null) continue;
            Collections.addAll(found, each.isOld ? new Formula[] {each} : oldParts(each.args));
        }
        return found.toArray(Formula[]::new);
    }

    /** The value, or a `Failure`. */
    Object outcome(Visit visit) {
        Object value = visit.values[number];
        if (value == null) {
            try {
                value = evaluate(visit);
            } catch (Stop stop) {
                throw stop;
            } catch (Throwable thrown) {
                value = new Failure(thrown);
            }
            if (isKept) visit.values[number] = value == null ? NULL : value;
        }
        return value == NULL ? null : value;
    }

    private Object value(Visit visit) throws Throwable {
        Object value = outcome(visit);
        if (value instanceof Failure failure) throw failure.thrown;
        return value;
    }

    private Object arg(int at, Visit visit) throws Throwable {
        return args[at].value(visit);
    }

    private boolean holds(int at, Visit visit) throws Throwable {
        return (Boolean) arg(at, visit);
    }

    private int index(int at, Visit visit) throws Throwable {
        return Math.toIntExact(Arithmetic.whole(arg(at, visit)));
    }

    private List<?> sequence(int at, Visit visit) throws Throwable {
        return (List<?>) arg(at, visit);
    }

    private Object[] values(int from, Visit visit) throws Throwable {
        Object[] values = new Object[args.length - from];
        for (int at = from; at < args.length; at++) values[at - from] = arg(at, visit);
        return values;
    }

    private Object evaluate(Visit visit) throws Throwable {
        return switch (op) {
            case "constant" -> detail;
            case "parameter" -> visit.arguments[((Number) detail).intValue()];
            case "this" -> visit.self;
            case "result" -> visit.result;
            case "static" -> member.read(null, visit.owner);
            case "field" -> member.read(present(arg(0, visit)), visit.owner);
            case "call" -> {
                Object receiver = present(arg(0, visit));
                Object[] given = values(1, visit);
                boolean isIndexing = receiver instanceof List<?> && member.isGetter(given);
                yield isIndexing
                        ? element((List<?>) receiver, (Integer) given[0])
                        : member.call(receiver, given, visit.owner);
            }
            case "function" -> member.call(null, values(0, visit), visit.owner);
            case "instanceof" -> member.type(visit.owner).isInstance(arg(0, visit));
            case "downcast" -> member.type(visit.owner).cast(arg(0, visit));
            case "present" -> present(arg(0, visit));
            case "size" -> size(present(arg(0, visit)));
            case "contents" -> contents(present(arg(0, visit)));
            case "element" -> element(sequence(0, visit), index(1, visit));
            case "slice" -> sequence(0, visit).subList(index(1, visit), index(2, visit));
            case "range" -> range(arg(0, visit), arg(1, visit));
            case "forall", "exists" -> quantify(op.equals("exists"), visit);
            case "fold" -> fold(visit);
            case "snapshot" -> snapshot(visit);
            case "frame" -> ((Snapshot) arg(0, visit)).change() == null;
            case "!" -> !holds(0, visit);
            case "&&" -> holds(0, visit) && holds(1, visit);
            case "||" -> holds(0, visit) || holds(1, visit);
            case "==>" -> !holds(0, visit) || holds(1, visit);
            case "<==>" -> holds(0, visit) == holds(1, visit);
            case "?:" -> Arithmetic.cast(arg(holds(0, visit) ? 1 : 2, visit), type);
            case "cast" -> Arithmetic.cast(arg(0, visit), type);
            case "neg" -> Arithmetic.negate(arg(0, visit));
            case "identical" -> arg(0, visit) == arg(1, visit);
            case "equal" -> Objects.equals(arg(0, visit), arg(1, visit));
            case "join" -> String.valueOf(arg(0, visit)) + arg(1, visit);
            case "==", "!=", "<", "<=", ">", ">=" ->
                    Arithmetic.compare(op, arg(0, visit), arg(1, visit));
            default -> Arithmetic.apply(op, arg(0, visit), arg(1, visit));
        };
    }

    private static Object present(Object value) {
        if (value == null) throw NO_VALUE;
        return value;
    }

    private static Object element(List<?> items, int index) {
        if (index < 0 || index >= items.size()) throw NO_VALUE;
        return items.get(index);
    }

    private Snapshot snapshot(Visit visit) throws Throwable {
        Snapshot snapshot = new Snapshot(visit.owner, visit.self, visit.arguments);
        for (int at = 0; at < args.length; at++) {
            if (Json.list(detail).get(at) instanceof String field) {
                snapshot.except(arg(at, visit), field);
            } else {
                snapshot.except(arg(at, visit));
            }
        }
        return snapshot.take();
    }

    private static int size(Object holder) {
        if (holder instanceof CharSequence text) return text.length();
        if (holder instanceof Collection<?> items) return items.size();
        return holder instanceof Map<?, ?> map ? map.size() : Array.getLength(holder);
    }

    /** A copy, which keeps what the container held on entry. A map gives its keys. */
    private static List<?> contents(Object holder) {
        int size = size(holder);
        if (size > MAX_ELEMENTS) throw TOO_LONG;
        if (holder instanceof Map<?, ?> map) return new ArrayList<>(map.keySet());
        if (holder instanceof Collection<?> items) return new ArrayList<>(items);
        List<Object> copy = new ArrayList<>(size);
        for (int at = 0; at < size; at++) copy.add(Array.get(holder, at));
        return copy;
    }

    private List<Object> range(Object from, Object to) {
        long first = Arithmetic.whole(from);
        long size = Math.max(0, Arithmetic.whole(to) - first);
        if (size > MAX_ELEMENTS) throw TOO_LONG;
        return new AbstractList<>() {
            @Override
            public Object get(int at) {
                return Arithmetic.cast(first + at, type);
            }

            @Override
            public int size() {
                return (int) size;
            }
        };
    }

    private Object body(Object item, Visit visit) throws Throwable {
        visit.values[args[0].number] = item == null ? NULL : item;
        return arg(2, visit);
    }

    private boolean quantify(boolean sought, Visit visit) throws Throwable {
        for (Object item : sequence(1, visit)) {
            if ((Boolean) body(item, visit) == sought) return sought;
        }
        return !sought;
    }

    private Object fold(Visit visit) throws Throwable {
        Object total = null;
        for (Object item : sequence(1, visit)) {
            Object next = body(item, visit);
            next = Arithmetic.cast(next instanceof Boolean is ? (is ? 1 : 0) : next, type);
            total = total == null ? next : combine(total, next);
        }
        if (detail.equals("min") || detail.equals("max")) return present(total);
        return total != null ? total : Arithmetic.cast(detail.equals("product") ? 1 : 0, type);
    }

    private Object combine(Object total, Object next) {
        return switch ((String) detail) {
            case "min" -> Arithmetic.compare("<", next, total) ? next : total;
            case "max" -> Arithmetic.compare(">", next, total) ? next : total;
            default -> Arithmetic.apply(detail.equals("product") ? "*" : "+", total, next);
        };
    }
}
