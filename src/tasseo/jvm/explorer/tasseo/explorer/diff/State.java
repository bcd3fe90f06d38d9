package tasseo.explorer.diff;

import tasseo.explorer.model.Access;
import tasseo.explorer.model.Input;
import tasseo.explorer.model.Members;
import tasseo.explorer.running.Execution;
import tasseo.explorer.running.Program;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Compares the private state of two versions' objects.
 *
 * <p>That they differ is no change, since a refactoring may store things in another way. It only
 * shows where one is worth looking for.
 */
final class State {
    /** In place of a field's name: the fields that both have agree, but they are not all. */
    static final String LAYOUT = "<layout>";

    private static final int MAX_VISITS = 3000;
    private static final int MAX_DEPTH = 100;
    private static final ClassValue<Map<String, Field>> FIELDS =
            new ClassValue<>() {
                @Override
                protected Map<String, Field> computeValue(Class<?> type) {
                    Map<String, Field> fields = new TreeMap<>();
                    for (Field each : Members.instanceFields(type)) {
                        if (each.trySetAccessible()) fields.putIfAbsent(each.getName(), each);
                    }
                    return fields;
                }
            };

    private final Program program;
    private final Map<Object, Object> seen = new IdentityHashMap<>();
    private int visits;
    private boolean isLaidOutAnew;

    private State(Program program) {
        this.program = program;
    }

    /** The name of a field in which any of the statements' results differ, or null. */
    static String difference(Execution old, Execution now, Program program) {
        List<Object> before = new ArrayList<>();
        List<Object> after = new ArrayList<>();
        for (int at = 0; at < now.size(); at++) {
            Object value = now.outcome(at).value();
            if (value == null || Input.Literal.canHold(value)) continue;
            before.add(old.outcome(at).value());
            after.add(value);
        }
        return after.isEmpty() ? null : difference(before, after, now, program);
    }

    /** It may run the program's iterators, and so runs within an execution. */
    static String difference(Object old, Object now, Execution within, Program program) {
        State state = new State(program);
        Object field = within.attempt(() -> state.difference(old, now, "", 0)).value();
        return field == null && state.isLaidOutAnew ? LAYOUT : (String) field;
    }

    private String difference(Object old, Object now, String place, int depth)
            throws IllegalAccessException {
        if (old == null || now == null) return old == now ? null : place;
        if (Input.Literal.canHold(now)) return now.equals(old) ? null : place;
        if (now instanceof Enum<?> constant) {
            return old instanceof Enum<?> other && other.name().equals(constant.name())
                    ? null
                    : place;
        }
        if (depth > MAX_DEPTH || ++visits > MAX_VISITS) return null;
        Object partner = seen.putIfAbsent(now, old);
        boolean isOwn = program.declares(now.getClass().getName());
        if (partner != null && (partner == old || isOwn)) return partner == old ? null : place;
        if (isOwn) {
            Map<String, Field> before = FIELDS.get(old.getClass());
            Map<String, Field> after = FIELDS.get(now.getClass());
            for (Field field : after.values()) {
                Field same = before.get(field.getName());
                if (same == null) continue;
                String found =
                        difference(same.get(old), field.get(now), field.getName(), depth + 1);
                if (found != null) return found;
            }
            boolean isAlike = old.getClass().getName().equals(now.getClass().getName());
            isLaidOutAnew |= !isAlike || !before.keySet().equals(after.keySet());
            if (!extendsJdkClass(now.getClass())) return null;
        }
        List<?> oldParts = parts(old);
        List<?> newParts = parts(now);
        if (oldParts.size() != newParts.size()) return place;
        for (int at = 0; at < newParts.size(); at++) {
            String found = difference(oldParts.get(at), newParts.get(at), place, depth + 1);
            if (found != null) return found;
        }
        return null;
    }

    private static boolean extendsJdkClass(Class<?> type) {
        while (!Access.isOfJdk(type)) type = type.getSuperclass();
        return type != Object.class && !Modifier.isAbstract(type.getModifiers());
    }

    private List<?> parts(Object value) {
        List<Object> parts = new ArrayList<>();
        if (value.getClass().isArray()) {
            int length = Array.getLength(value);
            for (int at = 0; at < Math.min(length, MAX_VISITS); at++)
                parts.add(Array.get(value, at));
            parts.add(length);
        } else if (value instanceof Collection<?> || value instanceof Map<?, ?>) {
            var items = value instanceof Map<?, ?> map ? map.entrySet() : (Collection<?>) value;
            for (var each = items.iterator(); each.hasNext() && parts.size() < MAX_VISITS; ) {
                parts.add(each.next());
            }
        } else if (value instanceof Map.Entry<?, ?> entry) {
            parts.add(entry.getKey());
            parts.add(entry.getValue());
        } else if (value instanceof Optional<?> optional) {
            parts.add(optional.orElse(null));
        } else if (value instanceof Throwable thrown) {
            parts.add(thrown.getMessage());
        } else if (!Glance.isLazy(value)) {
            parts.add(new Glance(program, false).of(value));
        }
        return parts;
    }
}
