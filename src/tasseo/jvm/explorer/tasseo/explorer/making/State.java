package tasseo.explorer.making;

import tasseo.explorer.model.Access;
import tasseo.explorer.model.Input;
import tasseo.explorer.model.Members;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Finds numbers and strings inside a live object, such as a balance, a size or a key. */
final class State {
    private static final int MAX_DEPTH = 4;
    private static final int MAX_SKIPPED = 16;

    private static final ClassValue<List<Field>> FIELDS =
            new ClassValue<>() {
                @Override
                protected List<Field> computeValue(Class<?> type) {
                    List<Field> fields = new ArrayList<>();
                    for (Field each : Members.instanceFields(type)) {
                        if (each.trySetAccessible()) fields.add(each);
                    }
                    return fields;
                }
            };

    private State() {}

    /** The end of one random path from the object, or null. */
    static Object sample(Object start, Dice dice) {
        Object value = start;
        try {
            for (int depth = 0; value != null && depth < MAX_DEPTH; depth++) {
                value = part(value, dice);
                if (Input.Literal.canHold(value)) return value;
            }
        } catch (IllegalAccessException | RuntimeException changedByAnotherThread) {
            return null;
        }
        return null;
    }

    private static Object part(Object value, Dice dice) throws IllegalAccessException {
        Class<?> type = value.getClass();
        if (type.isArray()) {
            int length = Array.getLength(value);
            return length == 0 || dice.chance(0.4) ? length : Array.get(value, dice.below(length));
        }
        if (type.getClassLoader() != null) {
            List<Field> fields = FIELDS.get(type);
            return fields.isEmpty() ? null : dice.pick(fields).get(value);
        }
        if (value instanceof StringBuilder text) return text.length();
        if (!Access.isPlainCollection(type)) return null;
        Collection<?> items =
                value instanceof Map<?, ?> map
                        ? dice.chance(0.7) ? map.keySet() : map.values()
                        : (Collection<?>) value;
        if (items.isEmpty() || dice.chance(0.3)) return items.size();
        Iterator<?> each = items.iterator();
        for (int skip = dice.below(Math.min(items.size(), MAX_SKIPPED)); skip > 0; skip--)
            each.next();
        return each.next();
    }
}
