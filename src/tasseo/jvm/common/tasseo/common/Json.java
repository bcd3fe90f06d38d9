package tasseo.common;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The JSON that Python and a JVM exchange. Python's side is well formed. */
public final class Json {
    private final String text;
    private int at;

    private Json(String text) {
        this.text = text;
    }

    /** Maps, lists, strings, booleans, null, and every number as a BigDecimal. */
    public static Object parse(String text) {
        return new Json(text).value();
    }

    @SuppressWarnings("unchecked")
    public static Map<String, Object> object(Object value) {
        return value == null ? Map.of() : (Map<String, Object>) value;
    }

    @SuppressWarnings("unchecked")
    public static <T> List<T> list(Object value) {
        return value == null ? List.of() : (List<T>) value;
    }

    /** An object that is built one entry after another. */
    public static final class Entries extends LinkedHashMap<String, Object> {
        private static final long serialVersionUID = 1;

        private Entries() {}

        public Entries and(String key, Object value) {
            put(key, value);
            return this;
        }
    }

    public static Entries of(String key, Object value) {
        return new Entries().and(key, value);
    }

    /** One line of ASCII. */
    public static String write(Object value) {
        StringBuilder line = new StringBuilder();
        write(value, line);
        return line.toString();
    }

    private static void write(Object value, StringBuilder line) {
        String separator = "";
        if (value instanceof Map<?, ?> map) {
            line.append('{');
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                write(entry.getKey(), line.append(separator));
                write(entry.getValue(), line.append(": "));
                separator = ", ";
            }
            line.append('}');
        } else if (value instanceof Iterable<?> items) {
            line.append('[');
            for (Object item : items) {
                write(item, line.append(separator));
                separator = ", ";
            }
            line.append(']');
        } else if (value instanceof String string) {
            quote(string, line);
        } else {
            line.append(value);
        }
    }

    private static void quote(String string, StringBuilder line) {
        line.append('"');
        for (char c : string.toCharArray()) {
            if (c == '"' || c == '\\') line.append('\\').append(c);
            else if (c == '\n') line.append("\\n");
            else if (c < ' ' || c > '~') line.append("\\u").append(HexFormat.of().toHexDigits(c));
            else line.append(c);
        }
        line.append('"');
    }

    private Object value() {
        if (take('{')) {
            Map<String, Object> object = new LinkedHashMap<>();
            while (!take('}')) {
                String key = (String) value();
                take(':');
                object.put(key, value());
                take(',');
            }
            return object;
        }
        if (take('[')) {
            List<Object> list = new ArrayList<>();
            while (!take(']')) {
                list.add(value());
                take(',');
            }
            return list;
        }
        if (take('"')) return string();
        int start = at;
        while (at < text.length() && ",]} ".indexOf(text.charAt(at)) < 0) at++;
        String word = text.substring(start, at);
        return switch (word) {
            case "null" -> null;
            case "true", "false" -> Boolean.valueOf(word);
            default -> new BigDecimal(word);
        };
    }

    private String string() {
        StringBuilder string = new StringBuilder();
        for (char c = text.charAt(at++); c != '"'; c = text.charAt(at++)) {
            if (c != '\\') {
                string.append(c);
            } else if (text.charAt(at) == 'u') {
                string.append((char) Integer.parseInt(text, at + 1, at + 5, 16));
                at += 5;
            } else {
                string.append("\b\f\n\r\t\"\\/".charAt("bfnrt\"\\/".indexOf(text.charAt(at++))));
            }
        }
        return string.toString();
    }

    private boolean take(char expected) {
        while (text.charAt(at) == ' ') at++;
        if (text.charAt(at) != expected) return false;
        at++;
        return true;
    }
}
