import java.io.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.IntPredicate;

/** Describes the JDK's classes, and supplies the values and words that the table's rows need. */
public class JdkProbe {
    static final Random RANDOM = new Random(1);
    static final long[] WHOLE = {
        0, 1, -1, 9, 13, 28, 32, 47, 48, 57, 58, 64, 65, 90, 91, 96, 97, 122, 123, 127, 128, 65535,
        46341, Integer.MAX_VALUE, Integer.MIN_VALUE, Long.MAX_VALUE, Long.MIN_VALUE
    };
    static final double[] REAL = {0, -0.0, 0.25, 1, -1.5, 7, 1e300, 0 / 0.0, 1 / 0.0, -1 / 0.0};
    static final String[] TEXT = {"", "a", "ab", "aba", "b", " a ", "12", "-", "\u00df", "\u0130"};

    /** Stands for an object of the user's, whose methods must not be called. */
    static final class Spy {
        @Override public boolean equals(Object other) { throw new AssertionError("equals"); }
        @Override public int hashCode() { throw new AssertionError("hashCode"); }
        @Override public String toString() { throw new AssertionError("toString"); }
    }

    static boolean isSpying;
    static boolean isSmall;

    public static void main(String[] names) throws Exception {
        for (String name : names) {
            Class<?> type = Class.forName(name);
            String own = type.getSimpleName();
            System.out.println("class " + own + " " + Modifier.toString(type.getModifiers()));
            for (String other : names) {
                Class<?> above = Class.forName(other);
                if (above.isAssignableFrom(type)) {
                    System.out.println("extends " + own + " " + above.getSimpleName());
                }
            }
            for (Method method : type.getMethods()) {
                // A builder inherits these from a class that is not public.
                boolean isInherited = own.startsWith("StringBu") && !method.getReturnType().isInterface()
                    && Modifier.isPublic(method.getReturnType().getModifiers());
                if (!method.isBridge() || isInherited) {
                    StringJoiner line = new StringJoiner(" ").add("method").add(own).add(method.getName());
                    line.add("" + Modifier.isStatic(method.getModifiers()));
                    line.add(method.getReturnType().getSimpleName());
                    for (Class<?> each : method.getParameterTypes()) line.add(each.getSimpleName());
                    System.out.println(line);
                }
            }
        }
    }

    static long whole() {
        boolean isNear = isSmall || RANDOM.nextBoolean();
        return isNear ? RANDOM.nextInt(7) - 1 : WHOLE[RANDOM.nextInt(WHOLE.length)];
    }

    static Object argument(Class<?> type) {
        return !type.isPrimitive() && RANDOM.nextInt(8) == 0 ? null : make(type);
    }

    @SuppressWarnings("unchecked")
    static Object make(Class<?> type) {
        String text = TEXT[RANDOM.nextInt(TEXT.length)];
        if (type.isArray()) {
            Object array = Array.newInstance(type.componentType(), RANDOM.nextInt(5));
            for (int i = 0; i < Array.getLength(array); i++) Array.set(array, i, make(type.componentType()));
            return array;
        }
        if (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type)) {
            Object made = construct(type);
            for (int left = RANDOM.nextInt(4); left > 0; left--) {
                if (made instanceof Map) ((Map<Object, Object>) made).put(make(Object.class), left);
                else ((Collection<Object>) made).add(make(Object.class));
            }
            return made;
        }
        InputStream bytes = new ByteArrayInputStream(text.getBytes());
        return switch (type.getSimpleName()) {
            case "boolean", "Boolean" -> RANDOM.nextBoolean();
            case "byte", "Byte" -> (Object) (byte) whole();
            case "short", "Short" -> (Object) (short) whole();
            case "char", "Character" -> (Object) (char) whole();
            case "int", "Integer" -> (Object) (int) whole();
            case "long", "Long" -> (Object) whole();
            case "float", "Float" -> (Object) (float) REAL[RANDOM.nextInt(REAL.length)];
            case "double", "Double" -> (Object) REAL[RANDOM.nextInt(REAL.length)];
            case "Object" -> isSpying ? new Spy() : (Object) RANDOM.nextInt(4);
            case "String", "CharSequence" -> new String(text);
            case "StringBuilder" -> new StringBuilder(text);
            case "StringBuffer" -> new StringBuffer(text);
            case "Optional" -> Optional.ofNullable(argument(Object.class));
            case "Random" -> new Random(whole());
            case "Scanner" -> new Scanner(text);
            case "StringTokenizer" -> new StringTokenizer(text);
            case "StringReader" -> new StringReader(text);
            case "BufferedReader" -> new BufferedReader(new StringReader(text));
            case "InputStreamReader" -> new InputStreamReader(bytes);
            case "BufferedInputStream" -> new BufferedInputStream(bytes);
            case "DataInputStream" -> new DataInputStream(bytes);
            case "StreamTokenizer" -> new StreamTokenizer(new StringReader(text));
            case "PrintStream" -> new PrintStream(new ByteArrayOutputStream());
            case "PrintWriter" -> new PrintWriter(new StringWriter());
            case "BufferedWriter" -> new BufferedWriter(new StringWriter());
            case "OutputStreamWriter" -> new OutputStreamWriter(new ByteArrayOutputStream());
            case "BufferedOutputStream" -> new BufferedOutputStream(new ByteArrayOutputStream());
            default -> construct(type);
        };
    }

    static Object construct(Class<?> type) {
        try {
            return type.getConstructor().newInstance();
        } catch (ReflectiveOperationException error) {
            throw new AssertionError(error);
        }
    }

    /** What an array, a collection, a map or a builder holds. Anything else holds nothing. */
    static List<Object> items(Object holder) {
        List<Object> found = new ArrayList<>();
        if (holder instanceof Collection<?> all) found.addAll(all);
        else if (holder instanceof Map<?, ?> map) map.forEach((k, v) -> Collections.addAll(found, k, v));
        else if (holder instanceof CharSequence text) text.chars().forEach(found::add);
        else if (holder != null && holder.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(holder); i++) found.add(Array.get(holder, i));
        }
        return found;
    }

    static List<Object> copy(Object holder) {
        return holder instanceof Map<?, ?> map ? items(map.keySet()) : items(holder);
    }

    static boolean holds(Object holder, List<Object> expected) {
        List<Object> found = items(holder);
        return found.size() == expected.size()
            && all(0, found.size(), k -> same(found.get(k), expected.get(k)));
    }

    static List<Object> stored(List<Object> before, int index, Object item) {
        List<Object> after = new ArrayList<>(before);
        if (index == after.size()) after.add(item);
        else after.set(index, item);
        return after;
    }

    static Set<Object> entered(List<Object> before, Object key) {
        return new HashSet<>(stored(before, before.size(), key));
    }

    static Map<Object, Object> entered(Map<Object, Object> before, Object key, Object value) {
        Map<Object, Object> after = new HashMap<>(before);
        after.put(key, value);
        return after;
    }

    static Set<Object> less(List<Object> before, Object key) {
        Set<Object> after = new HashSet<>(before);
        after.remove(key);
        return after;
    }

    static Map<Object, Object> less(Map<Object, Object> before, Object key) {
        Map<Object, Object> after = new HashMap<>(before);
        after.remove(key);
        return after;
    }

    static Object item(Object holder, int index) {
        return items(holder).get(index);
    }

    static boolean all(int from, int to, IntPredicate test) {
        return java.util.stream.IntStream.range(from, to).allMatch(test);
    }

    static boolean same(Object a, Object b) {
        boolean isValue = a instanceof Number || a instanceof Character || a instanceof Boolean;
        return a == b || isValue && (a.equals(b) || isDefault(a) && isDefault(b));
    }

    static boolean isDefault(Object a) {
        return a == null || a.equals(false) || a.equals('\0') || a instanceof Number n && n.doubleValue() == 0;
    }

    static void check(boolean isTrue, String clause) {
        if (!isTrue) throw new AssertionError(clause);
    }

    interface Trial {
        void run() throws Exception;
    }

    /** Prints the first clause of a row that a call breaks. */
    static void attempt(String row, boolean spies, boolean small, Trial trial) {
        isSpying = spies;
        isSmall = small;
        try {
            for (int round = 0; round < 300; round++) trial.run();
        } catch (Exception | AssertionError error) {
            System.out.println(row + ": " + error);
        }
    }
}
