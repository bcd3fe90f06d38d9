package tasseo.explorer.testgen;

import tasseo.explorer.model.Access;
import tasseo.explorer.model.Input;
import tasseo.explorer.model.Type;
import tasseo.explorer.printing.Literals;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Turns a value into the assertion that pins it down. This may run the program's code. */
final class Expectations {
    /** An assertion around an expression, and the value in a word, for the name of the test. */
    record Expected(String before, String after, String word) {
        String of(String actual) {
            return before + actual + after;
        }
    }

    private static final int MAX_ITEMS = 40;
    private static final int MAX_LENGTH = 240;
    private static final int MAX_MAP_OF = 10;

    /** Doubles may differ by this share between JVMs, since {@code Math} need not round exactly. */
    private static final double DOUBLE_TOLERANCE = 1e-9;

    private static final double FLOAT_TOLERANCE = 1e-5;

    /** The JDK's classes whose text is specified, and tells their whole value. */
    private static final Pattern PRINTABLE =
            Pattern.compile(
                    "java\\.(time|math|util\\.concurrent\\.atomic)\\.\\w+|java\\.lang\\.String(Builder|Buffer)"
                            + "|java\\.util\\.(UUID|Locale|Currency|BitSet|Optional\\w+)|java\\.net\\.URI|java\\.io\\.StringWriter");

    /** Paths of this machine, which no assertion may hold. */
    private final List<String> places;

    Expectations(List<String> places) {
        this.places = places;
    }

    /** Null if nothing can be written that it is equal to. */
    Expected of(Object value, Type declared, String home) {
        if (value == null) return new Expected("assertNull(", ");", "Null");
        Class<?> type = declared.raw();
        String word = word(value);
        if (value instanceof Boolean && (type == boolean.class || type == Boolean.class)) {
            return new Expected("assert" + word + "(", ");", word);
        }
        String literal = literal(value, home);
        if (literal == null || literal.length() > MAX_LENGTH) return partly(value, type, home);
        if (value.getClass().isArray()) {
            return type.isArray()
                    ? new Expected("assertArrayEquals(" + literal + ", ", ");", word)
                    : null;
        }
        return new Expected("assertEquals(" + literal + ", ", tolerance(value, type) + ");", word);
    }

    /** The text of an object, if a test can rely on that. */
    Expected printed(Object value) {
        String text = value.toString();
        String literal = text == null ? null : literal(text, null);
        if (literal == null || literal.length() > MAX_LENGTH) return null;
        return new Expected("assertEquals(" + literal + ", ", ".toString());", "");
    }

    private Expected partly(Object value, Class<?> type, String home) {
        if (PRINTABLE.matcher(value.getClass().getName()).matches()) return printed(value);
        if (type.isArray()) return equal(Array.getLength(value), ".length");
        if (type == String.class && places.stream().noneMatch(((String) value)::contains)) {
            return equal(((String) value).length(), ".length()");
        }
        if (value instanceof Optional<?> held && type == Optional.class) {
            return new Expected("assertTrue(", ".isPresent());", held.isPresent() ? "Present" : "");
        }
        if (!Access.isOfJdk(value.getClass())) return null;
        if (Map.class.isAssignableFrom(type)) return equal(((Map<?, ?>) value).size(), ".size()");
        if (!Collection.class.isAssignableFrom(type)) return null;
        Collection<?> items = (Collection<?>) value;
        String list = value instanceof Set<?> ? null : literal(new ArrayList<>(items), home);
        if (list == null || list.length() > MAX_LENGTH) return equal(items.size(), ".size()");
        return new Expected(
                "assertEquals(" + list + ", new java.util.ArrayList<>(", "));", word(value));
    }

    private static Expected equal(int size, String measure) {
        return new Expected("assertEquals(" + size + ", ", measure + ");", "");
    }

    private static String tolerance(Object value, Class<?> type) {
        boolean isReal = value instanceof Double || value instanceof Float;
        if (!isReal || !(type.isPrimitive() || type == value.getClass())) return "";
        double size = Math.abs(((Number) value).doubleValue());
        if (!Double.isFinite(size)) return "";
        double share = value instanceof Double ? DOUBLE_TOLERANCE : FLOAT_TOLERANCE;
        return ", 1e" + Math.round(Math.log10(Math.max(size, 1) * share));
    }

    private String literal(Object value, String home) {
        if (value == null) return "null";
        if (value instanceof String text && places.stream().anyMatch(text::contains)) return null;
        if (Input.Literal.canHold(value)) return Literals.of(value);
        if (value instanceof Enum<?> constant) {
            String owner = name(constant.getDeclaringClass(), home);
            return owner == null ? null : owner + "." + constant.name();
        }
        if (value.getClass().isArray()) {
            String type = name(value.getClass(), home);
            String items = array(value, home);
            return type == null || items == null ? null : "new " + type + " " + items;
        }
        if (!Access.isOfJdk(value.getClass())) return null;
        if (value instanceof Optional<?> held) {
            return held.isEmpty()
                    ? "java.util.Optional.empty()"
                    : call("Optional.of", List.of(held.get()), home);
        }
        if (value instanceof List<?> items) {
            boolean hasNull =
                    items.size() > 1
                            && items.stream().limit(MAX_ITEMS).anyMatch(each -> each == null);
            return call(hasNull ? "Arrays.asList" : "List.of", items, home);
        }
        if (value instanceof Set<?> items) return call("Set.of", items, home);
        if (!(value instanceof Map<?, ?> map) || map.size() > MAX_MAP_OF) return null;
        List<Object> flat = new ArrayList<>();
        map.forEach((key, item) -> flat.addAll(Arrays.asList(key, item)));
        return call("Map.of", flat, home);
    }

    /** A collection compares its arrays by identity, and only {@code Arrays.asList} takes null. */
    private String call(String factory, Collection<?> items, String home) {
        if (items.size() > MAX_ITEMS) return null;
        List<String> written = new ArrayList<>();
        for (Object each : items) {
            if (each == null ? !factory.startsWith("Arrays") : each.getClass().isArray())
                return null;
            written.add(literal(each, home));
        }
        return written.contains(null)
                ? null
                : "java.util." + factory + "(" + String.join(", ", written) + ")";
    }

    private String array(Object array, String home) {
        if (Array.getLength(array) > MAX_ITEMS) return null;
        List<String> written = new ArrayList<>();
        for (int at = 0; at < Array.getLength(array); at++) {
            Object item = Array.get(array, at);
            boolean isRow = item != null && array.getClass().componentType().isArray();
            written.add(isRow ? array(item, home) : literal(item, home));
        }
        return written.contains(null) ? null : "{" + String.join(", ", written) + "}";
    }

    /** Null unless a test in that package can write it. */
    static String name(Class<?> type, String home) {
        boolean isOpen =
                Access.isNameable(type)
                        && (Access.home(type) == null || Access.home(type).equals(home));
        return isOpen ? type.getCanonicalName() : null;
    }

    /** Such as {@code Empty} or {@code Minus3}, or nothing if there is no short word for it. */
    static String word(Object value) {
        if (value == null) return "Null";
        if (value instanceof Number number && Input.Literal.canHold(value)) {
            String literal = Literals.of(value);
            double real = number.doubleValue();
            if (Double.isNaN(real)) return "NaN";
            if (literal.contains("_VALUE")) return literal.contains("MAX") ? "Max" : "Min";
            if (real != (int) real) return "";
            return real == 0 ? "Zero" : Integer.toString((int) real).replace("-", "Minus");
        }
        if (isEmpty(value)) return "Empty";
        boolean isText = Input.Literal.canHold(value) || value instanceof Enum<?>;
        String text =
                !isText
                        ? ""
                        : value instanceof Enum<?> constant ? constant.name() : value.toString();
        if (!text.matches("[A-Za-z]\\w{0,23}")) return "";
        StringBuilder word = new StringBuilder();
        for (String part : text.split("_+")) {
            word.append(Character.toUpperCase(part.charAt(0)));
            word.append(part.substring(1).toLowerCase(Locale.ROOT));
        }
        return word.toString();
    }

    private static boolean isEmpty(Object value) {
        if (value.getClass().isArray()) return Array.getLength(value) == 0;
        if (!Access.isOfJdk(value.getClass())) return false;
        return value.equals("")
                || value.equals(Optional.empty())
                || (value instanceof Collection<?> items && items.isEmpty())
                || (value instanceof Map<?, ?> map && map.isEmpty());
    }
}
