package tasseo.explorer.contracts;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** A hash of some values and of what they refer to, which is the same in every run. */
final class Fingerprint {
    private static final int MAX_VALUES = 300;
    private static final int MAX_DEPTH = 7;

    /** Null for a class whose fields cannot be read, or are none of the program's business. */
    private static final ClassValue<Field[]> FIELDS =
            new ClassValue<>() {
                @Override
                protected Field[] computeValue(Class<?> class_) {
                    if (isForeign(class_)) return null;
                    List<Field> fields = new ArrayList<>();
                    for (Class<?> each = class_; !isForeign(each); each = each.getSuperclass()) {
                        fields.addAll(List.of(each.getDeclaredFields()));
                    }
                    fields.removeIf(each -> Modifier.isStatic(each.getModifiers()));
                    fields.removeIf(each -> !each.trySetAccessible());
                    fields.sort(Comparator.comparing(Field::getName));
                    return fields.toArray(Field[]::new);
                }
            };

    long hash;

    /** False if it had to leave something out, so that two states may have the same hash. */
    boolean isWhole = true;

    /** The characters and the elements that it has met, by which claims about it will cost. */
    long bulk;

    private int left = MAX_VALUES;

    private static boolean isForeign(Class<?> class_) {
        return class_.getModule().isNamed()
                || class_.isHidden()
                || class_.getName().startsWith("tasseo.");
    }

    static long mix(long hash, long more) {
        long mixed = (hash ^ more) * 0x9E3779B97F4A7C15L + 1;
        return mixed ^ (mixed >>> 29);
    }

    static Fingerprint of(Object first, Object... others) {
        Fingerprint print = new Fingerprint();
        try {
            for (Object each : others) print.add(each == first ? "the first" : each, 0);
            print.add(first, 0);
        } catch (RuntimeException | IllegalAccessException inTheMiddleOfAChange) {
            print.isWhole = false;
        }
        return print;
    }

    private void add(long value) {
        hash = mix(hash, value);
    }

    private void add(Object value, int depth) throws IllegalAccessException {
        if (value == null) {
            add(-7);
        } else if (left-- <= 0 || depth > MAX_DEPTH) {
            isWhole = false;
        } else if (value instanceof String text) {
            bulk += text.length();
            add(text.hashCode());
        } else if (value instanceof Integer || value instanceof Boolean) {
            add(value.hashCode());
        } else if (value instanceof Long big) {
            add(big.longValue());
        } else if (value instanceof Enum<?> constant) {
            add(constant.ordinal());
        } else if (value instanceof Object[] items) {
            add(items.length);
            bulk += items.length;
            for (int at = 0; at < items.length && left >= 0; at++) add(items[at], depth + 1);
        } else if (value.getClass().isArray()) {
            int length = Array.getLength(value);
            add(length);
            bulk += length;
            for (int at = 0; at < length && left >= 0; at++) add(Array.get(value, at), depth);
        } else if (FIELDS.get(value.getClass()) != null) {
            add(value.getClass().getName().hashCode());
            for (Field field : FIELDS.get(value.getClass())) add(field.get(value), depth + 1);
            isWhole &= !(value instanceof Iterable<?> || value instanceof Map<?, ?>);
        } else {
            addForeign(value, depth);
        }
    }

    private void addForeign(Object value, int depth) throws IllegalAccessException {
        boolean isJdk = value.getClass().getClassLoader() == null;
        if (isJdk && value instanceof Collection<?> items) {
            add(items.size());
            bulk += items.size();
            for (var each = items.iterator(); left >= 0 && each.hasNext(); ) {
                add(each.next(), depth + 1);
            }
        } else if (isJdk && value instanceof Map<?, ?> map) {
            add(map.keySet(), depth);
            add(map.values(), depth);
        } else if (isJdk && value instanceof CharSequence text) {
            add(text.toString(), depth);
        } else if (isJdk && value instanceof Comparable<?>) {
            add(value.hashCode()); // the JDK's values: boxes, big numbers, dates
        } else {
            isWhole = false;
        }
    }
}
