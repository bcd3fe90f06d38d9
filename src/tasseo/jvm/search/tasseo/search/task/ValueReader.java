package tasseo.search.task;

import tasseo.common.Json;
import tasseo.search.util.BadInput;
import tasseo.search.value.Copies;
import tasseo.search.value.Fields;
import tasseo.search.value.Optionals;
import tasseo.search.value.Temporals;
import tasseo.search.value.Type;
import tasseo.search.value.Values;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;

/** Turns the JSON of one argument or result into a value of its declared type. */
public final class ValueReader {
    /** The longest piece of a value that a message repeats. */
    private static final int QUOTED = 60;

    private final String place;
    private final TaskExpressions expressions;

    public ValueReader(String place, TaskExpressions expressions) {
        this.place = place;
        this.expressions = expressions;
    }

    /** The Java expression that the JSON holds, or null if it is an ordinary value. */
    public static String expressionIn(Type type, Object json) {
        if (!(json instanceof Map<?, ?> map
                && map.size() == 1
                && map.get("java") instanceof String code)) {
            return null;
        }
        // {"java": "island"} is a fair Map<String, String>; code that makes a map has a call in it.
        return (type.is(Map.class) || type.raw.isRecord()) && !code.contains("(") ? null : code;
    }

    public Object read(Type type, Object json) {
        String code = expressionIn(type, json);
        Type content = Optionals.contentOf(type);
        if (code != null) {
            // A date or an enum's constant may come without quotes, and then looks like code.
            Type bare = content == null ? type : content;
            Object named =
                    Temporals.includes(bare.raw) || bare.raw.isEnum() ? text(bare, code) : null;
            if (named == null) return expressions.valueOf(code, type, place);
            return content == null ? named : Optionals.wrap(type, named);
        }
        if (content != null) return Optionals.wrap(type, json == null ? null : read(content, json));
        if (type.raw.isRecord() && json instanceof Map<?, ?>)
            return record(type, Json.object(json));
        if (json == null && !type.primitive) return null;
        Object value = null;
        try {
            if (json instanceof BigDecimal number) value = number(type.unboxed(), number);
            else if (json instanceof Boolean) value = type.accepts(Type.BOOLEAN) ? json : null;
            else if (json instanceof String text) value = text(type.unboxed(), text);
            else if (json != null) {
                value =
                        type.is(Map.class) || json instanceof Map<?, ?>
                                ? map(type, json)
                                : sequence(type, Json.list(json));
            }
        } catch (ArithmeticException
                | IllegalArgumentException
                | ClassCastException
                | NullPointerException unfit) {
            value = null; // a fraction or overflow, a bad constant, or a null in a sorted set
        }
        if (value != null) return value;
        String shown = Json.write(json);
        if (shown.length() > QUOTED) shown = shown.substring(0, QUOTED) + "...";
        boolean plain = type.unboxed().primitive || type.element() != null;
        throw new BadInput(
                place
                        + ": "
                        + shown
                        + " does not fit the type "
                        + type
                        + "."
                        + (plain ? "" : " Write it as " + formOf(type) + "."));
    }

    private static String formOf(Type type) {
        if (Temporals.includes(type.raw))
            return "ISO text, such as \"2024-02-29\", \"09:30\" or \"PT90M\"";
        if (type.raw.isEnum()) return "one of " + Arrays.toString(type.raw.getEnumConstants());
        return type.raw.isRecord() ? "a JSON object" : "a Java expression";
    }

    private Object record(Type type, Map<String, Object> json) {
        Map<String, Type> components = Fields.componentsOf(type);
        if (!json.keySet().equals(components.keySet())) {
            throw new BadInput(
                    place
                            + ": a "
                            + type
                            + " has the keys "
                            + components.keySet()
                            + ", not "
                            + json.keySet()
                            + ".");
        }
        List<Object> values = new ArrayList<>();
        components.forEach((name, component) -> values.add(read(component, json.get(name))));
        if (expressions.isWaiting()) return null;
        try {
            return Fields.newRecord(type.raw, values);
        } catch (ReflectiveOperationException refused) {
            throw new BadInput(
                    place + ": the constructor of " + type + " throws " + refused.getCause());
        }
    }

    private static Object number(Type type, BigDecimal number) {
        if (type == Type.INT) return number.intValueExact();
        if (type == Type.LONG) return number.longValueExact();
        if (type == Type.DOUBLE) return number.doubleValue();
        if (type == Type.FLOAT) return number.floatValue();
        if (type.raw == short.class) return number.shortValueExact();
        if (type.raw == byte.class) return number.byteValueExact();
        if (type.raw == BigInteger.class) return number.toBigIntegerExact();
        if (type.raw == BigDecimal.class) return number;
        if (!type.raw.isAssignableFrom(Number.class)) return null;
        if (number.scale() != 0) return number.doubleValue();
        long whole = number.longValueExact();
        return whole == (int) whole ? (Object) (int) whole : (Object) whole;
    }

    public static Object text(Type type, String text) {
        if (type == Type.CHAR) return text.length() == 1 ? text.charAt(0) : null;
        if (type.raw == StringBuilder.class) return new StringBuilder(text);
        if (type.raw == char[].class) return text.toCharArray();
        if (type.raw == BigDecimal.class) return new BigDecimal(text);
        if (type.raw == BigInteger.class) return new BigInteger(text);
        if (Temporals.includes(type.raw)) return Temporals.parse(type.raw, text);
        for (Object constant : type.raw.isEnum() ? type.raw.getEnumConstants() : new Object[0]) {
            if (((Enum<?>) constant).name().equals(text)) return constant;
        }
        return type.raw.isInstance(text) ? text : null;
    }

    private Object sequence(Type type, List<Object> json) {
        if (type != Type.OBJECT && !type.isContainer()) return null;
        List<Object> items = new ArrayList<>();
        for (Object item : json) items.add(read(type == Type.OBJECT ? type : type.element(), item));
        if (expressions.isWaiting()) return items;
        if (type.isArray()) return Copies.arrayOf(type.element().raw, items);
        Collection<Object> collection = emptyCollection(type);
        if (collection != null) collection.addAll(items);
        return collection;
    }

    private Object map(Type type, Object json) {
        Map<Object, Object> map = emptyMap(type);
        if (map == null) return null;
        Type keyType = type == Type.OBJECT ? type : type.element();
        Type valueType = type == Type.OBJECT ? type : type.argumentAs(Map.class, 1);
        for (List<Object> entry : entriesOf(keyType, json)) {
            if (entry.size() != 2) return null;
            Object key = read(keyType, entry.get(0));
            Object value = read(valueType, entry.get(1));
            if (!expressions.isWaiting()) map.put(key, value);
        }
        return map;
    }

    /** A map's JSON as pairs. JSON's keys are always strings, whatever they stand for. */
    public static List<List<Object>> entriesOf(Type keyType, Object json) {
        if (!(json instanceof Map<?, ?> object)) return Json.list(json);
        List<List<Object>> entries = Values.pairs(object);
        for (List<Object> entry : entries) {
            String key = (String) entry.get(0);
            if (keyType.unboxed().isNumber() && key.matches("-?\\d+(\\.\\d+)?")) {
                entry.set(0, new BigDecimal(key));
            }
            if (keyType.unboxed() == Type.BOOLEAN && key.matches("true|false")) {
                entry.set(0, Boolean.valueOf(key));
            }
        }
        return entries;
    }

    /** A collection that fits the type and keeps the order in which it was written, or null. */
    public static Collection<Object> emptyCollection(Type type) {
        for (Collection<Object> empty :
                List.<Collection<Object>>of(
                        new ArrayList<>(),
                        new LinkedList<>(),
                        new LinkedHashSet<>(),
                        new TreeSet<>(),
                        new ArrayDeque<>(),
                        new PriorityQueue<>(),
                        new Stack<>())) {
            if (type.raw.isInstance(empty)) return empty;
        }
        return null;
    }

    public static Map<Object, Object> emptyMap(Type type) {
        if (type.raw.isAssignableFrom(LinkedHashMap.class)) return new LinkedHashMap<>();
        return type.raw.isAssignableFrom(TreeMap.class) ? new TreeMap<>() : null;
    }
}
