package tasseo.explorer.running;

import tasseo.explorer.model.Access;
import tasseo.explorer.model.Members;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What can be reached from one static field, as it was. Caches are left to fill. */
final class Snapshot {
    private static final int MAX_OBJECTS = 300;
    private static final int MAX_LENGTH = 4096;

    private interface Part {
        /** Whether it had changed. */
        boolean restore() throws ReflectiveOperationException;
    }

    private final List<Part> parts = new ArrayList<>();
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private boolean isPartial;

    Snapshot(Field root) {
        try {
            if (root != null) field(root, null);
        } catch (IllegalAccessException e) {
            isPartial = true;
        }
        seen.clear();
    }

    boolean isEmpty() {
        return parts.isEmpty();
    }

    /** Whether something that may change was left out. */
    boolean isPartial() {
        return isPartial;
    }

    /** Whether anything had changed. */
    boolean restore() {
        boolean hasChanged = false;
        for (Part each : parts) {
            try {
                hasChanged |= each.restore();
            } catch (ReflectiveOperationException | RuntimeException e) {
                hasChanged = true;
            }
        }
        return hasChanged;
    }

    private void field(Field field, Object holder) throws IllegalAccessException {
        int modifiers = field.getModifiers();
        boolean isCache = field.getName().toLowerCase(Locale.ROOT).contains("cache");
        if (isCache || !field.trySetAccessible()) {
            isPartial = true;
            return;
        }
        Object value = field.get(holder);
        if (!Modifier.isFinal(modifiers)) {
            boolean isPrimitive = field.getType().isPrimitive();
            parts.add(
                    () -> {
                        Object now = field.get(holder);
                        if (isPrimitive ? now.equals(value) : now == value) return false;
                        field.set(holder, value);
                        return true;
                    });
        }
        object(value);
    }

    private void object(Object value) throws IllegalAccessException {
        if (value == null || value instanceof String || !seen.add(value)) return;
        Class<?> type = value.getClass();
        if (seen.size() > MAX_OBJECTS) {
            isPartial = true;
        } else if (type.isArray()) {
            array(value);
        } else if (Access.isOfJdk(type)) {
            ofJdk(value);
        } else if (!type.isHidden()) {
            for (Field each : Members.instanceFields(type)) field(each, value);
        }
    }

    private void array(Object array) throws IllegalAccessException {
        int length = Array.getLength(array);
        isPartial |= length > MAX_LENGTH;
        if (length == 0 || length > MAX_LENGTH) return;
        Object copy = Array.newInstance(array.getClass().componentType(), length);
        System.arraycopy(array, 0, copy, 0, length);
        parts.add(
                () -> {
                    if (array instanceof Object[] items
                            ? areSame(items, (Object[]) copy)
                            : Objects.deepEquals(array, copy)) return false;
                    System.arraycopy(copy, 0, array, 0, length);
                    return true;
                });
        if (array instanceof Object[] items) {
            for (Object each : items) object(each);
        }
    }

    private void ofJdk(Object value) throws IllegalAccessException {
        if (value instanceof AtomicInteger cell) cell(cell::get, cell::set);
        else if (value instanceof AtomicLong cell) cell(cell::get, cell::set);
        else if (value instanceof AtomicBoolean cell) cell(cell::get, cell::set);
        else if (value instanceof StringBuilder text) {
            cell(text::toString, old -> text.replace(0, text.length(), old));
        } else if (Access.isPlainCollection(value.getClass())) collection(value);
        else {
            isPartial |=
                    value instanceof AtomicReference
                            || value instanceof ThreadLocal
                            || value instanceof java.util.Random
                            || value.getClass()
                                    .getName()
                                    .matches(".*(Synchronized|Weak|Concurrent).*");
        }
    }

    private <T> void cell(Supplier<T> get, Consumer<T> set) {
        T old = get.get();
        parts.add(
                () -> {
                    if (old.equals(get.get())) return false;
                    set.accept(old);
                    return true;
                });
    }

    @SuppressWarnings("unchecked")
    private void collection(Object value) throws IllegalAccessException {
        Map<Object, Object> map = value instanceof Map ? (Map<Object, Object>) value : null;
        Collection<Object> items = map == null ? (Collection<Object>) value : map.values();
        isPartial |= items.size() > MAX_OBJECTS;
        if (items.size() > MAX_OBJECTS) return;
        Object[] old = items.toArray();
        Object[] keys = map == null ? null : map.keySet().toArray();
        parts.add(
                () -> {
                    if (areSame(items.toArray(), old)) return false;
                    items.clear();
                    for (int at = 0; at < old.length; at++) {
                        if (map == null) items.add(old[at]);
                        else map.put(keys[at], old[at]);
                    }
                    return true;
                });
        for (Object each : old) object(each);
    }

    private static boolean areSame(Object[] left, Object[] right) {
        if (left.length != right.length) return false;
        for (int at = 0; at < left.length; at++) {
            if (left[at] != right[at]) return false;
        }
        return true;
    }
}
