package tasseo.search.value;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Comparing, hashing and measuring the values that candidates compute. */
public final class Values {
    /** Stands for an exception. A value is far cheaper to pass on than a throw. */
    public static final Object FAILURE = new Object();

    /** Two doubles this close are the same, as people round the ones that they type. */
    public static final double TOLERANCE = 1e-5;

    /** Past this, a difference in the last bits of a large double is allowed for too. */
    private static final double RELATIVE_TOLERANCE = 1e-12;

    /** Objects may refer to each other in a circle, so nothing looks deeper than this. */
    private static final int DEEPEST = 12;

    private Values() {}

    public static boolean isPlain(Object value) {
        return value == null
                || value instanceof String
                || value instanceof Number
                || value instanceof Character
                || value instanceof Boolean
                || value == FAILURE;
    }

    /** The elements of an array, text or iterable, or a map's keys. Null for anything else. */
    public static List<?> elements(Object value) {
        if (value instanceof ArrayList<?> list) return list;
        if (value instanceof Object[] array) return Arrays.asList(array);
        if (value instanceof Collection<?> collection) return new ArrayList<>(collection);
        if (value instanceof Map<?, ?> map) return new ArrayList<>(map.keySet());
        int size = sizeOf(value);
        List<Object> elements = new ArrayList<>(Math.max(size, 0));
        if (value instanceof CharSequence text) {
            for (int i = 0; i < size; i++) elements.add(text.charAt(i));
        } else if (value instanceof Iterable<?> iterable) {
            iterable.forEach(elements::add);
        } else if (size < 0) {
            return null;
        } else {
            for (int i = 0; i < size; i++) elements.add(elementAt(value, i));
        }
        return elements;
    }

    public static Object elementAt(Object array, int index) {
        if (array instanceof int[] ints) return ints[index];
        if (array instanceof Object[] objects) return objects[index];
        if (array instanceof char[] chars) return chars[index];
        if (array instanceof double[] doubles) return doubles[index];
        return Array.get(array, index);
    }

    /** The length of an array, text or collection; otherwise -1. */
    public static int sizeOf(Object value) {
        if (value instanceof String string) return string.length();
        if (isPlain(value)) return -1;
        if (value.getClass().isArray()) return Array.getLength(value);
        if (value instanceof ArrayList<?> list) return list.size();
        if (value instanceof StringBuilder text) return text.length();
        if (value instanceof Collection<?> collection) return collection.size();
        return value instanceof Map<?, ?> map ? map.size() : -1;
    }

    public static boolean close(double a, double b) {
        if (Double.compare(a, b) == 0) return true;
        double gap = Math.abs(a - b);
        return gap <= TOLERANCE || Double.isFinite(gap) && gap <= RELATIVE_TOLERANCE * Math.abs(a);
    }

    /** Whether a value is the one that an example expects. */
    public static boolean same(Object expected, Object actual) {
        return same(expected, actual, 0);
    }

    private static boolean same(Object expected, Object actual, int depth) {
        if (expected == actual || depth > DEEPEST) return true;
        if (expected instanceof Double a) return actual instanceof Double b && close(a, b);
        if (expected instanceof Float a) return actual instanceof Float b && close(a, b);
        if (expected instanceof BigDecimal a) {
            return actual instanceof BigDecimal b && a.compareTo(b) == 0;
        }
        if (isPlain(expected) || isPlain(actual)) {
            return expected != null && expected.equals(actual);
        }
        int size = sizeOf(expected);
        if (size != sizeOf(actual)) return false;
        if (expected instanceof Map<?, ?> map) {
            return actual instanceof Map<?, ?> other && sameInAnyOrder(pairs(map), pairs(other));
        }
        if (expected instanceof Set<?>) return sameInAnyOrder(elements(expected), elements(actual));
        if (size >= 0) return sameInOrder(elements(expected), elements(actual), depth);
        if (!expected.getClass().isInstance(actual)) return false;
        if (Fields.definesEquality(expected) && expected.equals(actual)) return true;
        List<?> parts = Fields.partsOf(expected);
        return parts != null && sameInOrder(parts, Fields.partsOf(actual), depth);
    }

    private static boolean sameInOrder(List<?> expected, List<?> actual, int depth) {
        if (actual == null || expected.size() != actual.size()) return false;
        for (int i = 0; i < expected.size(); i++) {
            if (!same(expected.get(i), actual.get(i), depth + 1)) return false;
        }
        return true;
    }

    public static boolean sameInAnyOrder(List<?> expected, List<?> actual) {
        if (expected == null || actual == null || expected.size() != actual.size()) return false;
        List<Object> unmatched = new ArrayList<>(actual);
        for (Object item : expected) {
            int index = indexOf(unmatched, item);
            if (index < 0) return false;
            unmatched.remove(index);
        }
        return true;
    }

    public static int indexOf(List<?> items, Object wanted) {
        for (int i = 0; i < items.size(); i++) {
            if (same(wanted, items.get(i))) return i;
        }
        return -1;
    }

    public static List<List<Object>> pairs(Map<?, ?> map) {
        List<List<Object>> pairs = new ArrayList<>();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            pairs.add(Arrays.asList(entry.getKey(), entry.getValue()));
        }
        return pairs;
    }

    /** A fingerprint that is the same in every run, and that sees the order of iteration. */
    public static long hash(Object value) {
        return hash(value, 0);
    }

    private static long hash(Object value, int depth) {
        if (value instanceof String string) return mix(string.length(), string.hashCode());
        if (value instanceof Double number) return rounded(number);
        if (value == null || value == FAILURE || depth > DEEPEST) return value == null ? -77 : -99;
        if (isPlain(value)) return value.hashCode();
        long hash = 1;
        if (value instanceof int[] ints) {
            for (int item : ints) hash = mix(hash, item);
            return hash;
        }
        List<?> parts = value instanceof Map<?, ?> map ? pairs(map) : elements(value);
        if (parts == null) parts = Fields.partsOf(value);
        if (parts == null) return opaqueHash(value);
        for (int i = 0; i < parts.size(); i++) hash = mix(hash, hash(parts.get(i), depth + 1));
        return hash;
    }

    private static long opaqueHash(Object value) {
        if (value instanceof Enum<?> constant) return constant.name().hashCode();
        return Fields.definesEquality(value) ? value.hashCode() : value.toString().hashCode();
    }

    /** A double's bits without the last few, which depend on the order of operations. */
    public static long rounded(double value) {
        return Math.abs(value) < 1e-9 ? 0 : (Double.doubleToLongBits(value) + (1 << 19)) >>> 20;
    }

    public static long mix(long hash, long next) {
        long mixed = (hash + next + 1) * 0x9E3779B97F4A7C15L;
        return mixed ^ mixed >>> 29;
    }

    /** Roughly how many words of memory a value holds. */
    static int weight(Object value) {
        if (value instanceof String string) return 1 + string.length() / 8;
        if (value instanceof BigInteger number) return 1 + number.bitLength() / 8;
        if (value instanceof BigDecimal number) {
            long digits = number.precision() + Math.abs((long) number.scale());
            return 1 + (int) Math.min(digits, Limits.LARGEST_VALUE);
        }
        if (isPlain(value)) return 1;
        int size = sizeOf(value);
        if (size < 0) return 8;
        return 2 + size * (value instanceof Set<?> || value instanceof Map<?, ?> ? 5 : 1);
    }

    /** From 0 to 1, how near a value comes to the expected one. Local search climbs this. */
    public static double similarity(Object expected, Object actual) {
        if (same(expected, actual)) return 1;
        if (expected == null || actual == null || actual == FAILURE) return 0;
        if (expected instanceof Number a && actual instanceof Number b) {
            double gap = Math.abs(a.doubleValue() - b.doubleValue());
            return Double.isNaN(gap) ? 0 : 0.3 / (1 + Math.log1p(gap));
        }
        List<?> wanted = piecesOf(expected);
        List<?> got = piecesOf(actual);
        if (wanted == null || got == null) return 0;
        boolean unordered = expected instanceof Set<?> || expected instanceof Map<?, ?>;
        int shared = Math.min(wanted.size(), got.size());
        int matches = 0;
        for (int i = 0; i < shared; i++) {
            if (unordered ? wanted.contains(got.get(i)) : same(wanted.get(i), got.get(i))) {
                matches++;
            }
        }
        return (0.6 * matches + 0.2 * shared) / Math.max(1, Math.max(wanted.size(), got.size()));
    }

    private static List<?> piecesOf(Object value) {
        if (value instanceof Map<?, ?> map) return pairs(map);
        List<?> elements = elements(value);
        return elements != null || isPlain(value) ? elements : Fields.partsOf(value);
    }
}
