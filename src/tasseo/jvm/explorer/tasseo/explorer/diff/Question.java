package tasseo.explorer.diff;

import tasseo.explorer.model.Type;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Something to look at once a sequence has run.
 *
 * @param statement whose outcome, output or result is looked at
 * @param emptied the statement whose result, a container, the caller first empties; or -1
 */
record Question(Subject subject, int statement, List<Step> steps, int emptied) {
    enum Subject {
        OUTCOME,
        OUTPUT,
        /** The statement's result as it is at the end, after the steps. */
        VARIABLE
    }

    static Question of(Subject subject, int statement) {
        return new Question(subject, statement, List.of(), -1);
    }

    Question then(Step step) {
        List<Step> longer = new ArrayList<>(steps);
        longer.add(step);
        return new Question(subject, statement, longer, emptied);
    }

    /** The expression that asks it, given the one for the statement's result. */
    String java(String result) {
        for (Step each : steps) result = each.java().apply(result);
        return result;
    }

    /** A statement that does what {@link #empty} does. */
    static String emptying(String variable, Type type) {
        if (!type.raw().isArray()) {
            return "try { %s.clear(); } catch (UnsupportedOperationException readOnly) { }"
                    .formatted(variable);
        }
        Class<?> element = type.raw().componentType();
        String zero = element == boolean.class ? "false" : "(" + element + ") 0";
        return "java.util.Arrays.fill(%s, %s);"
                .formatted(variable, element.isPrimitive() ? zero : "null");
    }

    /** Returns what puts the contents back, since a static field may hold the container too. */
    @SuppressWarnings("unchecked")
    static Runnable empty(Object container) {
        try {
            if (container instanceof Collection<?> items) {
                List<Object> kept = new ArrayList<>(items);
                items.clear();
                return () -> ((Collection<Object>) items).addAll(kept);
            }
            if (container instanceof Map<?, ?> map) {
                Map<Object, Object> kept = new LinkedHashMap<>(map);
                map.clear();
                return () -> ((Map<Object, Object>) map).putAll(kept);
            }
        } catch (UnsupportedOperationException readOnly) {
            return () -> {};
        }
        int length = Array.getLength(container);
        Class<?> element = container.getClass().componentType();
        Object kept = Array.newInstance(element, length);
        System.arraycopy(container, 0, kept, 0, length);
        System.arraycopy(Array.newInstance(element, length), 0, container, 0, length);
        return () -> System.arraycopy(kept, 0, container, 0, length);
    }
}
