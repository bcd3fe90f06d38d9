package tasseo.explorer.model;

import java.lang.invoke.MethodType;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * A Java type with its type arguments.
 *
 * <p>An array has the arguments of its element, and an inner class those of its outer class first.
 * A wildcard is its bound with a variance.
 */
public final class Type {
    public enum Variance {
        EXACT,
        EXTENDS,
        SUPER
    }

    public static final Type OBJECT = of(Object.class);
    public static final Type STRING = of(String.class);
    public static final Type INTEGER = of(Integer.class);
    public static final Type VOID = of(void.class);
    static final Type ANY = OBJECT.with(Variance.EXTENDS);

    private final Class<?> raw;
    private final List<Type> arguments;
    private final Variance variance;
    private final TypeVariable<?> variable;
    private final int hash;
    private Class<?> literalClass;

    private Type(Class<?> raw, List<Type> arguments, Variance variance, TypeVariable<?> variable) {
        this.raw = raw;
        this.arguments = arguments;
        this.variance = variance;
        this.variable = variable;
        hash = (raw.getName().hashCode() * 31 + arguments.hashCode()) * 3 + variance.ordinal();
    }

    public static Type of(Class<?> raw, List<Type> arguments) {
        return new Type(raw, arguments, Variance.EXACT, null);
    }

    public static Type of(java.lang.reflect.Type type) {
        if (type instanceof ParameterizedType generic) {
            Class<?> raw = (Class<?>) generic.getRawType();
            List<Type> arguments = new ArrayList<>();
            if (isInner(raw)) arguments.addAll(of(generic.getOwnerType()).arguments);
            for (var each : generic.getActualTypeArguments()) arguments.add(of(each));
            return of(raw, arguments.size() == variablesOf(raw).size() ? arguments : List.of());
        }
        if (type instanceof GenericArrayType array) {
            return of(array.getGenericComponentType()).array();
        }
        if (type instanceof WildcardType wildcard) {
            return wildcard.getLowerBounds().length > 0
                    ? of(wildcard.getLowerBounds()[0]).with(Variance.SUPER)
                    : of(wildcard.getUpperBounds()[0]).with(Variance.EXTENDS);
        }
        if (type instanceof TypeVariable<?> variable) {
            var bound = variable.getBounds()[0];
            if (bound instanceof ParameterizedType generic) bound = generic.getRawType();
            return new Type(of(bound).raw, List.of(), Variance.EXACT, variable);
        }
        return of((Class<?>) type, List.of());
    }

    /** The class as its own body sees it, with its type variables for arguments. */
    public static Type generic(Class<?> raw) {
        List<Type> arguments = new ArrayList<>();
        for (var each : variablesOf(raw)) arguments.add(of(each));
        return of(raw, arguments);
    }

    public static List<TypeVariable<?>> variablesOf(Class<?> raw) {
        List<TypeVariable<?>> variables = new ArrayList<>();
        if (isInner(raw)) variables.addAll(variablesOf(raw.getEnclosingClass()));
        variables.addAll(List.of(raw.getTypeParameters()));
        return variables;
    }

    public static boolean isInner(Class<?> raw) {
        return !Modifier.isStatic(raw.getModifiers()) && raw.isMemberClass();
    }

    public Class<?> raw() {
        return raw;
    }

    public List<Type> arguments() {
        return arguments;
    }

    public Variance variance() {
        return variance;
    }

    /** The type variable that this is, or is an array of; otherwise null. */
    public TypeVariable<?> variable() {
        return variable;
    }

    public Type with(Variance other) {
        return other == variance ? this : new Type(raw, arguments, other, variable);
    }

    public Type array() {
        return new Type(raw.arrayType(), arguments, Variance.EXACT, variable);
    }

    public Type element() {
        return new Type(raw.componentType(), arguments, Variance.EXACT, variable);
    }

    /** The class of this type's literals, which is a box or String; or null if it has none. */
    public Class<?> literalClass() {
        if (literalClass == null) {
            Class<?> box = MethodType.methodType(raw).wrap().returnType();
            boolean isBox = MethodType.methodType(box).unwrap().returnType().isPrimitive();
            literalClass = isBox || box == String.class ? box : Void.class;
        }
        return literalClass == Void.class ? null : literalClass;
    }

    /** With each wildcard among its arguments replaced by the bound. */
    public Type withoutWildcards() {
        List<Type> exact = new ArrayList<>();
        for (Type each : arguments) exact.add(each.with(Variance.EXACT));
        return of(raw, exact);
    }

    public boolean mentions(TypeVariable<?> wanted) {
        for (Type each : arguments) {
            if (each.mentions(wanted)) return true;
        }
        return wanted.equals(variable);
    }

    public Type substitute(Map<TypeVariable<?>, Type> bindings) {
        if (variable == null) {
            if (arguments.isEmpty()) return this;
            List<Type> bound = new ArrayList<>(arguments.size());
            for (Type each : arguments) bound.add(each.substitute(bindings));
            return new Type(raw, bound, variance, null);
        }
        Type value = bindings.get(variable);
        if (value == null) return this;
        Variance given = value.variance;
        for (Class<?> each = raw; each.isArray(); each = each.componentType()) {
            value = value.array();
        }
        if (given == Variance.EXACT) return value.with(variance);
        return variance == Variance.EXACT || variance == given ? value.with(given) : ANY;
    }

    /** What this type gives to its class's variables. Empty for a raw type. */
    public Map<TypeVariable<?>, Type> bindings() {
        Map<TypeVariable<?>, Type> bindings = new HashMap<>();
        List<TypeVariable<?>> variables = arguments.isEmpty() ? List.of() : variablesOf(raw);
        for (int at = 0; at < variables.size(); at++) {
            bindings.put(variables.get(at), arguments.get(at));
        }
        return bindings;
    }

    public boolean isRaw() {
        return arguments.isEmpty() && variable == null && !variablesOf(raw).isEmpty();
    }

    /** This type as one of its supertypes, or null if that is none. */
    public Type asSuper(Class<?> wanted) {
        if (raw == wanted) return this;
        if (!wanted.isAssignableFrom(raw)) return null;
        if (raw.isArray() && wanted.isArray()) {
            return element().asSuper(wanted.componentType()).array();
        }
        if (raw.isArray() || variablesOf(wanted).isEmpty() || isRaw()) return of(wanted);
        List<java.lang.reflect.Type> parents = new ArrayList<>(List.of(raw.getGenericInterfaces()));
        if (raw.getGenericSuperclass() != null) parents.add(0, raw.getGenericSuperclass());
        for (var each : parents) {
            Type parent = of(each);
            if (wanted.isAssignableFrom(parent.raw)) {
                return parent.substitute(bindings()).asSuper(wanted);
            }
        }
        return of(wanted);
    }

    /** Without boxing, and without an unchecked conversion. */
    public boolean isAssignableTo(Type target) {
        if (!target.raw.isAssignableFrom(raw)) return false;
        if (target.arguments.isEmpty() || equals(target)) return true;
        List<Type> own = asSuper(target.raw).arguments;
        for (int at = 0; at < target.arguments.size(); at++) {
            if (!target.arguments.get(at).contains(own.isEmpty() ? ANY : own.get(at))) return false;
        }
        return true;
    }

    private boolean contains(Type argument) {
        return switch (variance) {
            case EXACT -> equals(argument);
            case EXTENDS ->
                    equals(ANY)
                            || argument.variance != Variance.SUPER && argument.isAssignableTo(this);
            case SUPER -> argument.variance != Variance.EXTENDS && isAssignableTo(argument);
        };
    }

    /** A name, or a list of it and the arguments. A wildcard's name starts with + or -. */
    Object toJson() {
        String name = List.of("", "+", "-").get(variance.ordinal()) + raw.getName();
        if (arguments.isEmpty()) return name;
        List<Object> json = new ArrayList<>(List.of(name));
        for (Type each : arguments) json.add(each.toJson());
        return json;
    }

    @Override
    public boolean equals(Object other) {
        return this == other
                || other instanceof Type that
                        && hash == that.hash
                        && raw == that.raw
                        && variance == that.variance
                        && Objects.equals(variable, that.variable)
                        && arguments.equals(that.arguments);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        if (equals(ANY)) return "?";
        String prefix = List.of("", "? extends ", "? super ").get(variance.ordinal());
        if (raw.isArray()) return prefix + element() + "[]";
        if (arguments.isEmpty()) return prefix + raw.getName();
        var names = arguments.stream().map(Type::toString);
        return prefix + raw.getName() + names.collect(Collectors.joining(", ", "<", ">"));
    }
}
