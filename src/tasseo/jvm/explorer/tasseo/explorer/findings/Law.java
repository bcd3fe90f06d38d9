package tasseo.explorer.findings;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;

/** A rule that every class must keep, on one, two or three of its objects. */
enum Law {
    REFLEXIVE("equals", 1, "an object is not equal to itself", "!{0}.equals({0})") {
        @Override
        boolean isBrokenBy(Object a, Object b, Object c) {
            return !a.equals(a);
        }
    },
    NOT_NULL("equals", 1, "equals(null) does not return false", "{0}.equals((Object) null)") {
        @Override
        boolean isBrokenBy(Object a, Object b, Object c) {
            return isNotFalse(a, null) && !FOREIGN.isBrokenBy(a, b, c); // the wider fault
        }
    },
    FOREIGN(
            "equals",
            1,
            "equals does not return false for an object of another class",
            "{0}.equals(new Object())") {
        @Override
        boolean isBrokenBy(Object a, Object b, Object c) {
            return isNotFalse(a, new Object());
        }
    },
    SYMMETRIC("equals", 2, "equals is not symmetric", "{0}.equals({1}) != {1}.equals({0})") {
        @Override
        boolean isBrokenBy(Object a, Object b, Object c) {
            return a.equals(b) != b.equals(a);
        }
    },
    TRANSITIVE(
            "equals",
            3,
            "equals is not transitive",
            "{0}.equals({1}) && {1}.equals({2}) && !{0}.equals({2})") {
        @Override
        boolean isBrokenBy(Object a, Object b, Object c) {
            return a.equals(b) && b.equals(c) && !a.equals(c);
        }
    },
    HASH(
            "hashCode",
            2,
            "equal objects have different hash codes",
            "{0}.equals({1}) && {0}.hashCode() != {1}.hashCode()") {
        @Override
        boolean isBrokenBy(Object a, Object b, Object c) {
            return a.equals(b) && b.equals(a) && a.hashCode() != b.hashCode();
        }
    },
    ANTISYMMETRIC(
            "compareTo",
            2,
            "compareTo does not change its sign when the objects are swapped",
            "Integer.signum({0}.compareTo({1})) != -Integer.signum({1}.compareTo({0}))") {
        @Override
        boolean isBrokenBy(Object a, Object b, Object c) {
            return order(a, b) != -order(b, a);
        }
    },
    ORDERED(
            "compareTo",
            3,
            "compareTo is not transitive",
            "{0}.compareTo({1}) <= 0 && {1}.compareTo({2}) <= 0 && {0}.compareTo({2}) > 0") {
        @Override
        boolean isBrokenBy(Object a, Object b, Object c) {
            return order(a, b) <= 0 && order(b, c) <= 0 && order(a, c) > 0;
        }
    },
    /**
     * Text may leave out a setting such as a calendar, so this holds only of the plainest objects.
     */
    ROUND_TRIP(
            "parse",
            1,
            "{parse} does not read what toString writes",
            "!{class}.{parse}({0}.toString()).equals({0})") {
        @Override
        boolean isBrokenBy(Object a, Object b, Object c) {
            Object read = reread(a);
            return read != a && !a.equals(read);
        }
    },
    SAME_TEXT(
            "parse",
            1,
            "{parse} does not read what toString writes",
            "!{class}.{parse}({0}.toString()).toString().equals({0}.toString())") {
        @Override
        boolean isBrokenBy(Object a, Object b, Object c) {
            Object read = reread(a);
            return read == null || !(read.toString().equals(a.toString()) || a.equals(read));
        }
    };

    private static final ClassValue<Method> PARSERS =
            new ClassValue<>() {
                @Override
                protected Method computeValue(Class<?> type) {
                    for (Method each : type.getDeclaredMethods()) {
                        if (List.of("parse", "fromString").contains(each.getName())
                                && Modifier.isStatic(each.getModifiers())
                                && !Modifier.isPrivate(each.getModifiers())
                                && each.getReturnType() == type
                                && each.getParameterCount() == 1
                                && each.getParameterTypes()[0].isAssignableFrom(String.class)
                                && each.trySetAccessible()) {
                            return each;
                        }
                    }
                    return null;
                }
            };

    final String method;
    final int arity;
    final String message;

    /** Java that is true, or throws, if the law is broken. */
    final String condition;

    Law(String method, int arity, String message, String condition) {
        this.method = method;
        this.arity = arity;
        this.message = message;
        this.condition = condition;
    }

    /** The objects beyond its arity are ignored. If this throws, the law says nothing. */
    abstract boolean isBrokenBy(Object a, Object b, Object c);

    /** The class's own method that reads it from text, or null. */
    static Method parserOf(Class<?> type) {
        return PARSERS.get(type);
    }

    private static boolean isNotFalse(Object object, Object other) {
        object.equals(object); // if it cannot compare anything, the other is not the cause
        try {
            return object.equals(other);
        } catch (NullPointerException | ClassCastException thrown) {
            return true;
        }
    }

    @SuppressWarnings("unchecked")
    private static int order(Object a, Object b) {
        return Integer.signum(((Comparable<Object>) a).compareTo(b));
    }

    /** Null if it is refused, and the object itself if its text is only meant for debugging. */
    private static Object reread(Object object) {
        String text = object.toString();
        if (text.contains(object.getClass().getSimpleName())) return object;
        try {
            return parserOf(object.getClass()).invoke(null, text);
        } catch (InvocationTargetException refusal) {
            if (refusal.getCause() instanceof Error error) throw error;
            return null;
        } catch (IllegalAccessException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
