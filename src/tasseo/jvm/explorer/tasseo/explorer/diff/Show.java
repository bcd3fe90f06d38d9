package tasseo.explorer.diff;

import java.lang.reflect.Array;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Spliterator;
import java.util.stream.BaseStream;

// `differ/junit.py` copies this class into users' tests, so it may use only the JDK.
/** A value as text, with the contents of arrays, collections and streams spelled out. */
class Show {
    private static final int MAX_DEPTH = 6;
    private static final int MAX_ITEMS = 2000;

    private final boolean isSorted;
    private int itemsLeft = MAX_ITEMS;
    boolean hasUnordered;

    /** If it is sorted, the order in which a set or a map holds its items does not show. */
    Show(boolean isSorted) {
        this.isSorted = isSorted;
    }

    /** A stream or an iterator is used up. */
    String of(Object value) {
        if (value instanceof BaseStream<?, ?>) value = ((BaseStream<?, ?>) value).iterator();
        if (value instanceof Iterator<?>) return "[" + items((Iterator<?>) value, false, 1) + "]";
        boolean isEnumeration = value instanceof Enumeration<?>;
        return isEnumeration ? of(((Enumeration<?>) value).asIterator()) : of(value, 0);
    }

    private String of(Object value, int depth) {
        if (value == null || depth > MAX_DEPTH) return value == null ? "null" : "...";
        if (value instanceof String) return quoted((String) value, '"');
        if (value instanceof Character) return quoted(value.toString(), '\'');
        if (value instanceof Enum<?>) return ((Enum<?>) value).name();
        if (Proxy.isProxyClass(value.getClass())) return "an object";
        if (value instanceof Optional<?>) {
            Object content = ((Optional<?>) value).orElse(null);
            return content == null ? "Optional.empty" : "Optional[" + of(content, depth + 1) + "]";
        }
        if (value instanceof Map.Entry<?, ?>) {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
            return of(entry.getKey(), depth + 1) + "=" + of(entry.getValue(), depth + 1);
        }
        if (value instanceof Map<?, ?>) {
            return "{" + items(((Map<?, ?>) value).entrySet(), depth) + "}";
        }
        if (value instanceof Collection<?>) return "[" + items((Collection<?>) value, depth) + "]";
        if (!value.getClass().isArray()) return ofObject(value);
        List<Object> elements = new ArrayList<>();
        for (int at = 0; at < Math.min(Array.getLength(value), MAX_ITEMS + 1); at++) {
            elements.add(Array.get(value, at));
        }
        return "[" + items(elements, depth) + "]";
    }

    String ofObject(Object value) {
        String text = String.valueOf(value);
        String identity = value.getClass().getName() + "@";
        return text == null || text.startsWith(identity) ? "an object" : text;
    }

    private String items(Collection<?> items, int depth) {
        boolean isList = items instanceof List<?>;
        hasUnordered |= !isList && !items.spliterator().hasCharacteristics(Spliterator.ORDERED);
        return items(items.iterator(), isSorted && !isList, depth + 1);
    }

    private String items(Iterator<?> items, boolean sorts, int depth) {
        List<String> texts = new ArrayList<>();
        while (items.hasNext()) {
            if (--itemsLeft < 0 && sorts) return "...";
            texts.add(itemsLeft < 0 ? "..." : of(items.next(), depth));
            if (itemsLeft < 0) break;
        }
        if (sorts) Collections.sort(texts);
        return String.join(", ", texts);
    }

    static String quoted(String text, char quote) {
        StringBuilder literal = new StringBuilder().append(quote);
        for (char each : text.toCharArray()) {
            int escape = "\b\t\n\f\r\\".indexOf(each);
            if (escape >= 0) literal.append('\\').append("btnfr\\".charAt(escape));
            else if (each == quote) literal.append('\\').append(each);
            else if (each < ' ' || each > '~') literal.append(String.format("\\u%04x", (int) each));
            else literal.append(each);
        }
        return literal.append(quote).toString();
    }
}
