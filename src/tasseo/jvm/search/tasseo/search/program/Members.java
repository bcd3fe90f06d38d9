package tasseo.search.program;

import tasseo.search.value.Type;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds members by reflection, and fills in their generic types. */
public final class Members {
    /** In a fixed order, which reflection does not promise. */
    private static final ClassValue<List<java.lang.reflect.Member>> PUBLIC =
            new ClassValue<>() {
                @Override
                protected List<java.lang.reflect.Member> computeValue(Class<?> type) {
                    List<java.lang.reflect.Member> members =
                            new ArrayList<>(Arrays.asList(type.getMethods()));
                    members.addAll(Arrays.asList(type.getFields()));
                    if (!Modifier.isAbstract(type.getModifiers())) {
                        members.addAll(Arrays.asList(type.getConstructors()));
                    }
                    members.removeIf(
                            member -> !AllowList.allows(type, member) || isRedundantBridge(member));
                    members.sort(
                            Comparator.comparing(java.lang.reflect.Member::getName)
                                    .thenComparing(Members::descriptor));
                    return members;
                }
            };

    /** Methods that take any Object for history's sake, but are meant for an element or a key. */
    private static final Set<String> LOOSELY_TYPED =
            Set.of(
                    "contains",
                    "indexOf",
                    "lastIndexOf",
                    "remove",
                    "get",
                    "getOrDefault",
                    "containsKey",
                    "frequency",
                    "search");

    private Members() {}

    private static String descriptor(java.lang.reflect.Member member) {
        return member instanceof Executable code ? Arrays.toString(code.getParameterTypes()) : "";
    }

    /** StringBuilder has its public methods only as bridges to a hidden superclass. */
    private static boolean isRedundantBridge(java.lang.reflect.Member member) {
        if (!member.isSynthetic()) return false;
        return !(member.getDeclaringClass() == StringBuilder.class
                && member instanceof Method method
                && (method.getReturnType().isPrimitive()
                        || method.getReturnType() == String.class));
    }

    /** Every usable member of a type. A generic method appears once for each type that fits. */
    public static List<Member> allOf(Type owner, Collection<Type> typeArguments) {
        List<Member> all = new ArrayList<>();
        for (java.lang.reflect.Member member : PUBLIC.get(owner.raw)) {
            if (member.getDeclaringClass().getClassLoader() == null
                    && member instanceof Executable code
                    && code.getParameterCount() > 6) {
                continue;
            }
            all.addAll(instances(owner, member, typeArguments));
            if (member instanceof Field field
                    && (field.getModifiers() & (Modifier.FINAL | Modifier.STATIC)) == 0) {
                Member setter =
                        new Member(
                                field,
                                owner.raw,
                                Type.VOID,
                                owner,
                                Type.of(field.getGenericType(), owner.bindings()));
                setter.changes = 0;
                all.add(setter);
            }
        }
        return all;
    }

    /** The call that Java would choose for these arguments, or null. A receiver comes first. */
    public static Node call(Type owner, String name, boolean onReceiver, Node... arguments) {
        Set<Type> typeArguments = new LinkedHashSet<>();
        for (Node argument : arguments) {
            if (argument.type.isContainer()) typeArguments.add(argument.type.element().boxed());
        }
        for (Node argument : arguments) typeArguments.add(argument.type.boxed());
        Member best = null;
        int bestFit = -1;
        for (java.lang.reflect.Member member : PUBLIC.get(owner.raw)) {
            if (!name.equals(member instanceof Constructor<?> ? "new" : member.getName())) continue;
            int count = member instanceof Executable code ? code.getParameterCount() : 0;
            if (count + (onReceiver ? 1 : 0) != arguments.length) continue;
            for (Member instance : instances(owner, member, typeArguments)) {
                int fit = instance.takesReceiver == onReceiver ? fit(instance, arguments) : -1;
                if (fit > bestFit) {
                    best = instance;
                    bestFit = fit;
                }
            }
        }
        if (best == null) return null;
        Node[] converted = arguments.clone();
        for (int i = 0; i < converted.length; i++) {
            if (best.parameters[i].primitive) {
                converted[i] = Operator.convert(converted[i], best.parameters[i]);
            }
        }
        return best.of(converted);
    }

    public static Node call(Node receiver, String name, Node... arguments) {
        Node[] all = new Node[arguments.length + 1];
        all[0] = receiver;
        System.arraycopy(arguments, 0, all, 1, arguments.length);
        return call(receiver.type, name, true, all);
    }

    public static Node call(Class<?> owner, String name, Node... arguments) {
        return call(Type.of(owner), name, false, arguments);
    }

    /**
     * How well the arguments fit: negative if they do not, and highest if their types are exact.
     */
    private static int fit(Member member, Node[] arguments) {
        if (member.parameters.length != arguments.length) return -1;
        Class<?>[] raw =
                member.target instanceof Executable code
                        ? code.getParameterTypes()
                        : new Class<?>[0];
        int fit = 0;
        for (int i = 0; i < arguments.length; i++) {
            Type wanted = member.parameters[i];
            Type given = arguments[i].type;
            int declared = i - (arguments.length - raw.length);
            if (wanted == given) fit += declared >= 0 && raw[declared] == given.raw ? 9 : 8;
            else if (Operator.widens(given, wanted)) {
                fit +=
                        wanted == Type.FLOAT
                                ? 3
                                : wanted == Type.DOUBLE ? 4 : wanted == Type.LONG ? 5 : 6;
            } else if (wanted.accepts(given)) fit += wanted == Type.OBJECT ? 1 : 2;
            else return -1;
        }
        return fit;
    }

    private static List<Member> instances(
            Type owner, java.lang.reflect.Member member, Collection<Type> typeArguments) {
        boolean isStatic = Modifier.isStatic(member.getModifiers());
        Map<TypeVariable<?>, Type> bindings = owner.as(member.getDeclaringClass()).bindings();
        if (member instanceof Field field) {
            Type[] receiver = isStatic ? new Type[0] : new Type[] {owner};
            return List.of(
                    new Member(
                            field, owner.raw, Type.of(field.getGenericType(), bindings), receiver));
        }
        Executable code = (Executable) member;
        boolean open =
                code.getTypeParameters().length > 0 || isStatic && hasWildcardParameter(code);
        if (!open) {
            return List.of(instance(owner, code, bindings, isStatic ? null : owner.element()));
        }
        List<Member> instances = new ArrayList<>();
        for (Type argument : typeArguments) {
            boolean fits = true;
            for (TypeVariable<?> variable : code.getTypeParameters()) {
                bindings.put(variable, argument.boxed());
                for (java.lang.reflect.Type bound : variable.getBounds()) {
                    fits &= argument.boxed().is(Type.of(bound, bindings).raw);
                }
            }
            if (fits) instances.add(instance(owner, code, bindings, argument.boxed()));
        }
        return instances;
    }

    private static boolean hasWildcardParameter(Executable code) {
        for (java.lang.reflect.Type parameter : code.getGenericParameterTypes()) {
            if (isOfAnything(parameter)) return true;
        }
        return false;
    }

    /**
     * Whether this is {@code Collection<?>}, {@code Iterable<? extends CharSequence>} or the like.
     */
    private static boolean isOfAnything(java.lang.reflect.Type type) {
        return type instanceof ParameterizedType generic
                && generic.getActualTypeArguments().length == 1
                && generic.getActualTypeArguments()[0]
                        instanceof java.lang.reflect.WildcardType wildcard
                && wildcard.getLowerBounds().length == 0
                && wildcard.getUpperBounds()[0] instanceof Class<?>;
    }

    private static Member instance(
            Type owner, Executable code, Map<TypeVariable<?>, Type> bindings, Type element) {
        List<Type> parameters = new ArrayList<>();
        if (code instanceof Method && !Modifier.isStatic(code.getModifiers())) {
            parameters.add(owner);
        }
        for (java.lang.reflect.Type declared : code.getGenericParameterTypes()) {
            Type type = Type.of(declared, bindings);
            if (declared == Object.class) {
                if (code.getName().equals("equals") && parameters.size() == 1) {
                    type = parameters.get(0);
                } else if (code.getName().equals("containsValue") && owner.is(Map.class)) {
                    type = owner.argumentAs(Map.class, 1);
                } else if (element != null && LOOSELY_TYPED.contains(code.getName())) {
                    type = element;
                }
            } else if (element != null
                    && isOfAnything(declared)
                    && element.is(type.arguments.get(0).raw)) {
                type = Type.of(type.raw, element);
            }
            parameters.add(type);
        }
        Type result =
                code instanceof Method method
                        ? Type.of(method.getGenericReturnType(), bindings)
                        : owner;
        Member member = new Member(code, owner.raw, result, parameters.toArray(new Type[0]));
        member.changes = Effects.changedArgument(member);
        return member;
    }
}
