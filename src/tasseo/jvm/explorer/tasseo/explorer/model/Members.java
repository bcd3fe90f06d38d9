package tasseo.explorer.model;

import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The members of classes, in an order that does not depend on the JVM. */
public final class Members {
    private static final ClassValue<List<Member>> DECLARED =
            new ClassValue<>() {
                @Override
                protected List<Member> computeValue(Class<?> type) {
                    Map<String, Member> byName = new TreeMap<>();
                    try {
                        List<Member> all = new ArrayList<>(List.of(type.getDeclaredMethods()));
                        all.addAll(List.of(type.getDeclaredConstructors()));
                        all.addAll(List.of(type.getDeclaredFields()));
                        for (Member each : all) {
                            if (!each.isSynthetic()) byName.put(Operation.nameOf(each), each);
                        }
                    } catch (LinkageError namesMissingClass) {
                        return List.of();
                    }
                    return List.copyOf(byName.values());
                }
            };

    private Members() {}

    public static List<Member> declared(Class<?> type) {
        return DECLARED.get(type);
    }

    /** The class's own and then the inherited ones, without those that the JDK declares. */
    public static List<Field> instanceFields(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; !Access.isOfJdk(owner); owner = owner.getSuperclass()) {
            for (Member each : declared(owner)) {
                if (each instanceof Field field && !Modifier.isStatic(field.getModifiers())) {
                    fields.add(field);
                }
            }
        }
        return fields;
    }

    /** The class, its superclasses, and then its interfaces. */
    public static Set<Class<?>> supertypes(Class<?> type) {
        List<Class<?>> found = new ArrayList<>();
        for (Class<?> each = type; each != null; each = each.getSuperclass()) found.add(each);
        for (int at = 0; at < found.size(); at++) {
            found.addAll(List.of(found.get(at).getInterfaces()));
        }
        found.add(Object.class);
        return new LinkedHashSet<>(found);
    }

    /** Inherited ones too, but neither private nor overridden ones. */
    public static List<Method> instanceMethods(Class<?> type) {
        Map<List<Object>, Method> bySignature = new LinkedHashMap<>();
        Type self = Type.generic(type);
        for (Class<?> owner : supertypes(type)) {
            var bindings = self.asSuper(owner).bindings();
            for (Member member : declared(owner)) {
                boolean isHidden =
                        (member.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE)) != 0;
                if (isHidden || !(member instanceof Method method)) continue;
                List<Object> signature = new ArrayList<>(List.of(method.getName()));
                for (var each : method.getGenericParameterTypes()) {
                    signature.add(Type.of(each).substitute(bindings).raw().getName());
                }
                Method known = bySignature.putIfAbsent(signature, method);
                boolean isCloser =
                        known != null
                                && known.getDeclaringClass().isInterface()
                                && known.getDeclaringClass().isAssignableFrom(owner);
                if (isCloser) bySignature.put(signature, method);
            }
        }
        return List.copyOf(bySignature.values());
    }

    /** Whether this is {@code equals}, {@code hashCode} or {@code toString}. */
    public static boolean isOfObject(Method method) {
        return switch (method.getName()) {
            case "hashCode", "toString" -> method.getParameterCount() == 0;
            case "equals" ->
                    method.getParameterCount() == 1
                            && method.getParameterTypes()[0] == Object.class;
            default -> false;
        };
    }

    /** A class by {@link Class#getName}, primitives included. It is not initialised. */
    public static Class<?> load(String name, ClassLoader loader) throws ClassNotFoundException {
        return switch (name) {
            case "boolean" -> boolean.class;
            case "byte" -> byte.class;
            case "short" -> short.class;
            case "char" -> char.class;
            case "int" -> int.class;
            case "long" -> long.class;
            case "float" -> float.class;
            case "double" -> double.class;
            case "void" -> void.class;
            default -> Class.forName(name, false, loader);
        };
    }

    /** The member with that {@link Operation#nameOf name}, or null. */
    public static Member find(String name, ClassLoader loader) {
        try {
            for (Member each : declared(load(name.substring(0, name.indexOf('#')), loader))) {
                boolean isNamed = name.contains("#<init>") || name.contains("#" + each.getName());
                if (isNamed && Operation.nameOf(each).equals(name)) return each;
            }
            return null;
        } catch (ClassNotFoundException | LinkageError missing) {
            return null;
        }
    }
}
