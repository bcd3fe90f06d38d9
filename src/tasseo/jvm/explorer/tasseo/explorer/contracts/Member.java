package tasseo.explorer.contracts;

import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** A field, method or constructor that a formula names, found by reflection at its first use. */
final class Member {
    /** The formula names what this JVM cannot find, which says nothing about the program. */
    static final class Missing extends Error {
        private static final long serialVersionUID = 1;

        Missing(String name) {
            super(name, null, false, false);
        }
    }

    private static final List<Class<?>> WIDENINGS =
            List.of(byte.class, short.class, int.class, long.class, float.class, double.class);

    private static final int MAX_KNOWN = 8;

    private final String name;
    private final String owner; // a binary name, or null to look in the receiver's class
    private final List<String> parameters; // erased; null to choose by the arguments

    /** By the receiver's class, or else by the class at whose probe it is used. */
    private final Map<Class<?>, AccessibleObject> known = new IdentityHashMap<>(2);

    Member(String name, String owner, List<String> parameters) {
        this.name = name;
        this.owner = owner;
        this.parameters = parameters;
    }

    boolean isGetter(Object[] args) {
        return args.length == 1 && args[0] instanceof Integer && name.equals("get");
    }

    Class<?> type(Class<?> from) {
        try {
            return Class.forName(owner, false, from.getClassLoader());
        } catch (ClassNotFoundException | LinkageError absent) {
            throw new Missing(owner);
        }
    }

    Object read(Object receiver, Class<?> from) throws IllegalAccessException {
        AccessibleObject found = known.get(from);
        if (found == null) {
            try {
                found = type(from).getDeclaredField(name);
            } catch (NoSuchFieldException absent) {
                throw new Missing(name);
            }
            if (!found.trySetAccessible()) throw new Missing(name);
            remember(from, found);
        }
        return ((Field) found).get(receiver);
    }

    /** A static method or a constructor has no receiver. */
    Object call(Object receiver, Object[] args, Class<?> from) throws Throwable {
        Class<?> key = owner == null ? receiver.getClass() : from;
        AccessibleObject found = known.get(key);
        if (found == null) remember(key, found = find(owner == null ? key : type(from), args));
        try {
            if (found instanceof Constructor<?> constructor) return constructor.newInstance(args);
            return ((Method) found).invoke(receiver, args);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        } catch (IllegalArgumentException mismatch) {
            if (Arrays.asList(args).contains(null)) throw new NullPointerException(); // unboxing
            throw new Missing(name);
        }
    }

    /** It forgets now and then, since a class would keep a discarded loader alive. */
    private void remember(Class<?> key, AccessibleObject found) {
        if (known.size() >= MAX_KNOWN) known.clear();
        known.put(key, found);
    }

    /** The JDK's own classes are closed to reflection, so the search goes on to an interface. */
    private Executable find(Class<?> class_, Object[] args) {
        List<Class<?>> holders = new ArrayList<>(List.of(class_));
        for (int at = 0; at < holders.size(); at++) {
            Class<?> holder = holders.get(at);
            Executable[] declared =
                    name.equals("new")
                            ? holder.getDeclaredConstructors()
                            : holder.getDeclaredMethods();
            var best =
                    Arrays.stream(declared)
                            .filter(each -> fits(each, args) && each.trySetAccessible())
                            .min(Comparator.comparing(Member::breadth));
            if (best.isPresent()) return best.get();
            if (holder.getSuperclass() != null) holders.add(holder.getSuperclass());
            holders.addAll(List.of(holder.getInterfaces()));
            if (holder.isInterface()) holders.add(Object.class);
        }
        throw new Missing(name);
    }

    private boolean fits(Executable candidate, Object[] args) {
        if (candidate instanceof Method && !candidate.getName().equals(name)) return false;
        Class<?>[] types = candidate.getParameterTypes();
        if (types.length != args.length) return false;
        for (int at = 0; at < types.length; at++) {
            boolean isRight =
                    parameters == null
                            ? accepts(types[at], args[at])
                            : isNamed(types[at], parameters.get(at));
            if (!isRight) return false;
        }
        return true;
    }

    private static boolean isNamed(Class<?> type, String name) {
        return type.getTypeName().equals(name) || type.getSimpleName().equals(name);
    }

    private static boolean accepts(Class<?> type, Object value) {
        if (!type.isPrimitive()) return value == null || type.isInstance(value);
        if (value == null) return false;
        Class<?> own = MethodType.methodType(value.getClass()).unwrap().returnType();
        int rank = WIDENINGS.indexOf(own == char.class ? int.class : own);
        return own == type || (rank >= 0 && rank <= WIDENINGS.indexOf(type));
    }

    /** Sorts the narrowest overload first, and settles ties the same way in every JVM. */
    private static String breadth(Executable candidate) {
        StringBuilder key = new StringBuilder();
        for (Class<?> type : candidate.getParameterTypes()) {
            int own = type == Object.class ? 9 : type.isInterface() ? 8 : 7;
            key.append(type.isPrimitive() ? WIDENINGS.indexOf(type) + 1 : own);
        }
        return key.append(candidate).toString();
    }
}
