package tasseo.search.value;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;

/** Deep copies, so that what one candidate does to its arguments never reaches the next. */
public final class Copies {
    private Map<Object, Object> copied;

    private Copies() {}

    public static Object of(Object value) {
        return Values.isPlain(value) ? value : new Copies().copy(value);
    }

    public static Object[] ofEach(Object[] values) {
        Object[] copies = new Object[values.length];
        for (int i = 0; i < values.length; i++) copies[i] = of(values[i]);
        return copies;
    }

    private Object copy(Object value) {
        if (Values.isPlain(value)) return value;
        if (value instanceof int[] ints) return ints.clone();
        if (value instanceof Object[] array) {
            Object[] copy = array.clone();
            for (int i = 0; i < copy.length; i++) copy[i] = copy(copy[i]);
            return copy;
        }
        if (value.getClass().isArray()) {
            int length = Array.getLength(value);
            Object copy = Array.newInstance(value.getClass().getComponentType(), length);
            System.arraycopy(value, 0, copy, 0, length);
            return copy;
        }
        if (value instanceof StringBuilder text) return new StringBuilder(text);
        if (value instanceof StringBuffer text) return new StringBuffer(text);
        boolean fromJdk = value.getClass().getClassLoader() == null;
        if (fromJdk && value instanceof Collection<?> collection) {
            Collection<Object> copy = emptyLike(collection);
            for (Object item : collection) copy.add(copy(item));
            return copy;
        }
        if (fromJdk && value instanceof Map<?, ?> map) {
            Map<Object, Object> copy = emptyLike(map);
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                copy.put(copy(entry.getKey()), copy(entry.getValue()));
            }
            return copy;
        }
        return copyFields(value);
    }

    private Object copyFields(Object value) {
        Field[] fields = Fields.of(value.getClass());
        if (fields == null || value instanceof Record) return value;
        if (copied == null) copied = new IdentityHashMap<>(4);
        Object copy = copied.get(value);
        if (copy == null) {
            copy = Fields.blank(value.getClass());
            copied.put(value, copy);
            for (Field field : fields) Fields.write(field, copy, copy(Fields.read(field, value)));
        }
        return copy;
    }

    /** An empty collection that behaves as this one does, and keeps its order. */
    @SuppressWarnings("unchecked")
    public static Collection<Object> emptyLike(Collection<?> model) {
        if (model instanceof ArrayList<?>) return new ArrayList<>(model.size());
        if (model instanceof SortedSet<?>) {
            return new TreeSet<>(((SortedSet<Object>) model).comparator());
        }
        if (model instanceof Set<?>) return new LinkedHashSet<>();
        if (model instanceof PriorityQueue<?>) {
            return new PriorityQueue<>(((PriorityQueue<Object>) model).comparator());
        }
        if (model instanceof ArrayDeque<?>) return new ArrayDeque<>();
        if (model instanceof Queue<?>) return new LinkedList<>();
        return model instanceof Vector<?> ? new Stack<>() : new ArrayList<>();
    }

    @SuppressWarnings("unchecked")
    public static Map<Object, Object> emptyLike(Map<?, ?> model) {
        if (!(model instanceof SortedMap<?, ?>)) return new LinkedHashMap<>();
        return new TreeMap<>(((SortedMap<Object, ?>) model).comparator());
    }

    public static Object arrayOf(Class<?> component, List<?> items) {
        Object array = Array.newInstance(component, items.size());
        for (int i = 0; i < items.size(); i++) Array.set(array, i, items.get(i));
        return array;
    }

    /**
     * A set or map like this one, in an order that the seed chooses. It keeps to it as it changes.
     */
    public static Object shuffled(Object container, long seed) {
        // A seed and its negation give opposite orders, so between them any two elements trade
        // places.
        Comparator<Object> order =
                Comparator.comparingLong(key -> Values.mix(Math.abs(seed), Values.hash(key)));
        if (seed < 0) order = order.reversed();
        if (container instanceof Map<?, ?> map) {
            Map<Object, Object> copy = new TreeMap<>(order);
            copy.putAll(map);
            return copy;
        }
        Set<Object> copy = new TreeSet<>(order);
        copy.addAll((Set<?>) container);
        return copy;
    }
}
