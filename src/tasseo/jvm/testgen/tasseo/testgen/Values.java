package tasseo.testgen;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes the objects that data stand for, and describes objects as data. */
record Values(ClassLoader loader) {
    // A result with more parts than this would make a test that nobody reads.
    private static final int MAX_PARTS = 200;
    static final Datum OPAQUE = Datum.of("opaque", "");
    private static final Map<String, Class<?>> PRIMITIVES = Map.of(
            "boolean", boolean.class, "byte", byte.class, "short", short.class, "char", char.class,
            "int", int.class, "long", long.class, "float", float.class, "double", double.class);
    private static final Map<Class<?>, String> BOXES = Map.of(
            Boolean.class, "boolean", Byte.class, "byte", Short.class, "short",
            Integer.class, "int", Long.class, "long", Float.class, "float",
            Double.class, "double", String.class, "String");

    Class<?> type(String name) throws ClassNotFoundException {
        if (name.endsWith("[]")) {
            return type(name.substring(0, name.length() - 2)).arrayType();
        }
        return PRIMITIVES.containsKey(name) ? PRIMITIVES.get(name) : loader.loadClass(name);
    }

    /** The method or constructor that is written as `CLASS NAME TYPE,TYPE`, by simple names. */
    Executable member(String text) throws ReflectiveOperationException {
        String[] parts = text.split(" ", -1);
        Class<?> owner = type(parts[0]);
        boolean isInner = parts[1].equals(".new");
        boolean isNew = isInner || parts[1].equals("new");
        Executable[] members = isNew ? owner.getDeclaredConstructors() : owner.getDeclaredMethods();
        for (Executable each : members) {
            // The outer object is among the generic types only if none of them is generic.
            Type[] generic = each.getGenericParameterTypes();
            String types = Arrays.stream(generic)
                    .skip(isInner && generic.length == each.getParameterCount() ? 1 : 0)
                    .map(type -> type.getTypeName().replaceAll("<.*>|[^<]*[.$]", ""))
                    .collect(Collectors.joining(","));
            boolean isNamed = isNew || each.getName().equals(parts[1]);
            if (isNamed && !each.isSynthetic() && types.equals(parts[2])) {
                each.trySetAccessible();
                return each;
            }
        }
        throw new NoSuchMethodException(text);
    }

    static Object call(Executable member, Object receiver, Object[] arguments)
            throws ReflectiveOperationException {
        return member instanceof Method method
                ? method.invoke(receiver, arguments)
                : ((Constructor<?>) member).newInstance(arguments);
    }

    Object[] makeAll(List<Datum> data) throws ReflectiveOperationException {
        Object[] made = new Object[data.size()];
        for (int at = 0; at < made.length; at++) {
            made[at] = make(data.get(at));
        }
        return made;
    }

    @SuppressWarnings("unchecked")
    Object make(Datum datum) throws ReflectiveOperationException {
        String text = datum.text();
        Object[] items = makeAll(datum.items());
        return switch (datum.kind()) {
            case "null" -> null;
            case "boolean" -> Boolean.valueOf(text);
            case "byte" -> Byte.valueOf(text);
            case "short" -> Short.valueOf(text);
            case "char" -> Character.valueOf((char) Integer.parseInt(text));
            case "int" -> Integer.valueOf(text);
            case "long" -> Long.valueOf(text);
            case "float" -> Float.valueOf(text);
            case "double" -> Double.valueOf(text);
            case "String" -> text;
            case "new" -> call(member(text), null, items);
            case "then" -> {
                call(member(text), items[0], Arrays.copyOfRange(items, 1, items.length));
                yield items[0];
            }
            case "enum" -> {
                var constant = type(text.split(" ")[0]).getDeclaredField(text.split(" ")[1]);
                constant.setAccessible(true);
                yield constant.get(null);
            }
            case "array" -> {
                Object array = Array.newInstance(type(text), items.length);
                for (int at = 0; at < items.length; at++) {
                    Array.set(array, at, items[at]);
                }
                yield array;
            }
            case "collection" -> {
                var collection = (Collection<Object>) type(text).getConstructor().newInstance();
                collection.addAll(Arrays.asList(items));
                yield collection;
            }
            case "map" -> {
                var map = (Map<Object, Object>) type(text).getConstructor().newInstance();
                for (int at = 0; at < items.length; at += 2) {
                    map.put(items[at], items[at + 1]);
                }
                yield map;
            }
            default -> throw new InstantiationException(datum.kind());
        };
    }

    static Datum describe(Object value) {
        int[] partsLeft = {MAX_PARTS};
        Datum described = describe(value, partsLeft);
        return partsLeft[0] < 0 ? OPAQUE : described;
    }

    private static Datum describe(Object value, int[] partsLeft) {
        partsLeft[0] -= value instanceof String text ? 1 + text.length() / 4 : 1;
        if (value == null || partsLeft[0] < 0) {
            return Datum.of("null", "");
        }
        Class<?> type = value.getClass();
        if (BOXES.containsKey(type)) {
            return Datum.of(BOXES.get(type), value);
        }
        if (value instanceof Character letter) {
            return Datum.of("char", (int) letter);
        }
        if (value instanceof Enum<?> constant) {
            return Datum.of("enum", constant.getDeclaringClass().getName() + " " + constant.name());
        }
        List<Datum> items = new ArrayList<>();
        if (type.isArray()) {
            for (int at = 0; at < Array.getLength(value) && partsLeft[0] >= 0; at++) {
                items.add(describe(Array.get(value, at), partsLeft));
            }
            return new Datum("array", type.componentType().getTypeName(), items);
        }
        if (!type.getName().startsWith("java.")) {
            return OPAQUE;
        }
        if (value instanceof List<?> || value instanceof Set<?>) {
            ((Collection<?>) value).stream().limit(MAX_PARTS).forEach(
                    item -> items.add(describe(item, partsLeft)));
            String name = value instanceof List<?> ? "java.util.ArrayList" : "java.util.HashSet";
            return new Datum("collection", name, items);
        }
        if (value instanceof Map<?, ?> map) {
            map.entrySet().stream().limit(MAX_PARTS).forEach(entry -> {
                items.add(describe(entry.getKey(), partsLeft));
                items.add(describe(entry.getValue(), partsLeft));
            });
            return new Datum("map", "java.util.HashMap", items);
        }
        boolean isSpelled = value instanceof Number || value instanceof CharSequence;
        return isSpelled ? Datum.of("printed", "", describe(value.toString(), partsLeft)) : OPAQUE;
    }
}
