package tasseo.search.value;

import tasseo.common.Json;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes values as Java source, as JSON, and as the user would type them in an example. */
public final class Literals {
    private Literals() {}

    /** A primitive, a string or null, as Java. */
    public static String java(Object value) {
        if (value instanceof String text) return quote(text);
        if (value instanceof Character c) {
            return "'" + (c == '"' ? "\"" : c == '\'' ? "\\'" : escape(c)) + "'";
        }
        if (value instanceof Integer n && (n == Integer.MAX_VALUE || n == Integer.MIN_VALUE)) {
            return n > 0 ? "Integer.MAX_VALUE" : "Integer.MIN_VALUE";
        }
        if (value instanceof Long n) {
            return n == Long.MAX_VALUE
                    ? "Long.MAX_VALUE"
                    : n == Long.MIN_VALUE ? "Long.MIN_VALUE" : n + "L";
        }
        if (value instanceof Short || value instanceof Byte) {
            return (value instanceof Short ? "(short) " : "(byte) ") + value;
        }
        if (value instanceof Double || value instanceof Float) {
            double number = ((Number) value).doubleValue();
            if (Double.isFinite(number)) return value + (value instanceof Float ? "f" : "");
            return value.getClass().getSimpleName()
                    + (Double.isNaN(number)
                            ? ".NaN"
                            : number > 0 ? ".POSITIVE_INFINITY" : ".NEGATIVE_INFINITY");
        }
        return String.valueOf(value);
    }

    public static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char c : text.toCharArray()) quoted.append(escape(c));
        return quoted.append('"').toString();
    }

    /** Source stays ASCII, so that it compiles the same whatever encoding javac assumes. */
    private static String escape(char c) {
        int known = "\b\t\n\f\r\"\\".indexOf(c);
        if (known >= 0) return "\\" + "btnfr\"\\".charAt(known);
        return c < ' ' || c > '~' ? String.format("\\u%04x", (int) c) : String.valueOf(c);
    }

    /**
     * A value in the form that task files use. An object that no constructor call would make is
     * only described.
     */
    public static Object json(Object given) {
        Object value = Optionals.unwrap(given);
        if (value != null && Temporals.includes(value.getClass())) return value.toString();
        if (value instanceof Record) {
            Map<String, Object> object = new LinkedHashMap<>();
            for (Field field : Fields.of(value.getClass()))
                object.put(field.getName(), json(Fields.read(field, value)));
            return object;
        }
        if (value instanceof CharSequence
                || value instanceof Character
                || value instanceof Enum<?>) {
            return value.toString();
        }
        boolean finite =
                !(value instanceof Number number)
                        || value instanceof BigDecimal
                        || Double.isFinite(number.doubleValue());
        if (Values.isPlain(value)) return finite ? value : Json.of("java", java(value));
        if (value instanceof Map<?, ?> map
                && map.keySet().stream().allMatch(key -> key != null && Values.isPlain(key))) {
            Map<String, Object> object = new LinkedHashMap<>();
            map.forEach((key, item) -> object.put(key.toString(), json(item)));
            return object;
        }
        List<?> elements =
                value instanceof Map<?, ?> map ? Values.pairs(map) : Values.elements(value);
        if (elements == null) {
            String call = constructorCall(value);
            return call != null ? Json.of("java", call) : new Description(describe(value));
        }
        List<Object> items = new ArrayList<>();
        for (Object element : elements) items.add(json(element));
        return items;
    }

    /** Text that stands for an object. It is quoted in JSON, and bare in a message. */
    record Description(String text) {
        @Override
        public String toString() {
            return Json.write(text);
        }
    }

    public static String text(Object value) {
        return plain(json(value));
    }

    private static String plain(Object json) {
        if (json instanceof Description description) return description.text;
        if (json instanceof List<?> items) {
            return "[" + String.join(", ", items.stream().map(Literals::plain).toList()) + "]";
        }
        return json instanceof Map<?, ?> map
                        && map.size() == 1
                        && map.get("java") instanceof String code
                ? code
                : Json.write(json);
    }

    private static String describe(Object value) {
        List<?> parts = Fields.partsOf(value);
        if (parts == null) return value.toString();
        List<String> texts = new ArrayList<>();
        for (Object part : parts) {
            texts.add(
                    Values.isPlain(part)
                            ? java(part)
                            : Values.sizeOf(part) >= 0 ? Values.sizeOf(part) + " items" : "...");
        }
        return Type.of(value.getClass()) + "(" + String.join(", ", texts) + ")";
    }

    /** A call that makes an object like this one from its own plain parts, or null. */
    private static String constructorCall(Object value) {
        List<?> parts = Fields.partsOf(value);
        if (parts == null || !parts.stream().allMatch(Values::isPlain)) return null;
        for (Constructor<?> constructor : value.getClass().getConstructors()) {
            Class<?>[] types = constructor.getParameterTypes();
            if (types.length != parts.size()) continue;
            Object[] arguments = parts.toArray();
            for (int i = 0; i < types.length; i++) {
                if (types[i] == int.class && arguments[i] instanceof Double real)
                    arguments[i] = real.intValue();
            }
            try {
                if (!Values.same(value, constructor.newInstance(arguments))) continue;
            } catch (ReflectiveOperationException | IllegalArgumentException unfit) {
                continue;
            }
            return Arrays.stream(arguments)
                    .map(Literals::java)
                    .collect(
                            Collectors.joining(
                                    ", ", "new " + Type.of(value.getClass()) + "(", ")"));
        }
        return null;
    }
}
