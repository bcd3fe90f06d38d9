package tasseo.explorer.model;

import java.lang.reflect.Modifier;
import java.util.Set;

/** Who may write a class's name. A <em>home</em> is the one package that may; null means all. */
public final class Access {
    private static final Set<String> PLAIN =
            Set.of(
                    "ArrayList",
                    "LinkedList",
                    "ArrayDeque",
                    "Vector",
                    "Stack",
                    "HashSet",
                    "TreeSet",
                    "LinkedHashSet",
                    "PriorityQueue",
                    "HashMap",
                    "LinkedHashMap",
                    "TreeMap",
                    "EnumMap",
                    "Hashtable",
                    "ConcurrentHashMap",
                    "CopyOnWriteArrayList");

    private Access() {}

    /** Whether it is a collection or map of the JDK that can be gone through without other code. */
    public static boolean isPlainCollection(Class<?> type) {
        return isOfJdk(type) && PLAIN.contains(type.getSimpleName());
    }

    public static boolean isNameable(Class<?> type) {
        if (type.isArray()) return isNameable(type.componentType());
        if (type.isPrimitive()) return true;
        if (type.isHidden() || type.isSynthetic() || type.getCanonicalName() == null) return false;
        int modifiers = type.getModifiers();
        boolean isOpen =
                isOfJdk(type)
                        ? Modifier.isPublic(modifiers)
                                && type.getModule().isExported(type.getPackageName())
                        : !Modifier.isPrivate(modifiers);
        return isOpen && (type.getEnclosingClass() == null || isNameable(type.getEnclosingClass()));
    }

    public static boolean isNameable(Type type) {
        for (Type each : type.arguments()) {
            if (!isNameable(each)) return false;
        }
        return isNameable(type.raw());
    }

    public static String home(Class<?> type) {
        if (type.isArray()) return home(type.componentType());
        if (!Modifier.isPublic(type.getModifiers())) return type.getPackageName();
        return type.getEnclosingClass() == null ? null : home(type.getEnclosingClass());
    }

    public static String home(Type type) {
        String home = home(type.raw());
        for (Type each : type.arguments()) home = home != null ? home : home(each);
        return home;
    }

    public static boolean isOfJdk(Class<?> type) {
        return type.getModule().getLayer() == ModuleLayer.boot();
    }

    /** The type, or its nearest supertype that can be named from that home. */
    public static Type widened(Type type, String from) {
        if (canName(type, from)) return type;
        Class<?> raw = type.raw();
        if (canName(Type.of(raw), from)) return Type.of(raw);
        if (raw.isArray()) return widened(type.element(), from).array();
        Class<?> parent = raw.getSuperclass();
        if ((parent == null || parent == Object.class) && raw.getInterfaces().length > 0) {
            parent = raw.getInterfaces()[0];
        }
        return parent == null ? Type.OBJECT : widened(type.asSuper(parent), from);
    }

    private static boolean canName(Type type, String from) {
        return isNameable(type) && (home(type) == null || home(type).equals(from));
    }
}
