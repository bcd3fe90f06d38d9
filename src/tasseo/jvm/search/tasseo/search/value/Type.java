package tasseo.search.value;

import java.lang.invoke.MethodType;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A Java type with its type arguments. Types are interned, so {@code ==} compares them. */
public final class Type {
    private static final Map<List<Object>, Type> INTERNED = new ConcurrentHashMap<>();

    public static final Type VOID = of(void.class);
    public static final Type BOOLEAN = of(boolean.class);
    public static final Type CHAR = of(char.class);
    public static final Type INT = of(int.class);
    public static final Type LONG = of(long.class);
    public static final Type FLOAT = of(float.class);
    public static final Type DOUBLE = of(double.class);
    public static final Type STRING = of(String.class);
    public static final Type OBJECT = of(Object.class);

    public final Class<?> raw;

    /** The type arguments, or an array's component type. Empty for a raw type. */
    public final List<Type> arguments;

    public final boolean primitive;
    private final Map<Type, Boolean> accepted = new ConcurrentHashMap<>();
    private Type unboxed;

    private Type(Class<?> raw, List<Type> arguments) {
        this.raw = raw;
        this.arguments = arguments;
        this.primitive = raw.isPrimitive();
    }

    public static Type of(Class<?> raw, Type... arguments) {
        if (raw.isArray() && arguments.length == 0) return of(raw.getComponentType()).array();
        List<Type> list = new ArrayList<>();
        for (Type argument : arguments) list.add(raw.isArray() ? argument : argument.boxed());
        Type type = new Type(raw, list);
        Type known = INTERNED.putIfAbsent(List.of(raw, list), type);
        return known == null ? type : known;
    }

    /** A reflected type, with wildcards taken as their bounds and unbound variables erased. */
    public static Type of(java.lang.reflect.Type type, Map<TypeVariable<?>, Type> bindings) {
        if (type instanceof Class<?> raw) return of(raw);
        if (type instanceof GenericArrayType array) {
            return of(array.getGenericComponentType(), bindings).array();
        }
        if (type instanceof WildcardType wildcard) {
            java.lang.reflect.Type[] lower = wildcard.getLowerBounds();
            return of(lower.length > 0 ? lower[0] : wildcard.getUpperBounds()[0], bindings);
        }
        if (type instanceof ParameterizedType generic) {
            java.lang.reflect.Type[] actual = generic.getActualTypeArguments();
            Type[] arguments = new Type[actual.length];
            for (int i = 0; i < actual.length; i++) arguments[i] = of(actual[i], bindings);
            return of((Class<?>) generic.getRawType(), arguments);
        }
        return bindings.getOrDefault(type, OBJECT);
    }

    public Type array() {
        return of(raw.arrayType(), this);
    }

    public Type boxed() {
        return primitive ? of(MethodType.methodType(raw).wrap().returnType()) : this;
    }

    public Type unboxed() {
        if (unboxed == null) {
            Class<?> bare = MethodType.methodType(raw).unwrap().returnType();
            unboxed = bare == raw ? this : of(bare);
        }
        return unboxed;
    }

    public boolean isArray() {
        return raw.isArray();
    }

    public boolean is(Class<?> ancestor) {
        return ancestor.isAssignableFrom(raw);
    }

    public boolean isNumber() {
        return primitive && this != BOOLEAN && this != CHAR && this != VOID;
    }

    /** Whether it is int, long or double, the types that the search does arithmetic in. */
    public boolean isCommonNumber() {
        return this == INT || this == LONG || this == DOUBLE;
    }

    public boolean isFloating() {
        return this == DOUBLE || this == FLOAT;
    }

    public boolean isContainer() {
        return isArray() || is(Iterable.class) || is(Map.class);
    }

    /** What a loop over this type visits (a map's keys, a string's characters), or null. */
    public Type element() {
        if (isArray()) return arguments.get(0);
        if (is(CharSequence.class)) return CHAR;
        if (is(Map.class)) return argumentAs(Map.class, 0);
        return is(Iterable.class) ? argumentAs(Iterable.class, 0) : null;
    }

    public Type argumentAs(Class<?> ancestor, int index) {
        List<Type> seen = as(ancestor).arguments;
        return seen.isEmpty() ? OBJECT : seen.get(index);
    }

    public Map<TypeVariable<?>, Type> bindings() {
        Map<TypeVariable<?>, Type> bindings = new HashMap<>();
        TypeVariable<?>[] variables = raw.getTypeParameters();
        for (int i = 0; i < Math.min(variables.length, arguments.size()); i++) {
            bindings.put(variables[i], arguments.get(i));
        }
        return bindings;
    }

    /**
     * This type seen as one of its ancestors: {@code ArrayList<String>} as {@code List<String>}.
     */
    public Type as(Class<?> ancestor) {
        if (raw == ancestor) return this;
        if (ancestor.getTypeParameters().length == 0) return of(ancestor);
        List<java.lang.reflect.Type> parents = new ArrayList<>(List.of(raw.getGenericInterfaces()));
        if (raw.getGenericSuperclass() != null) parents.add(raw.getGenericSuperclass());
        for (java.lang.reflect.Type parent : parents) {
            Type type = of(parent, bindings());
            if (type.is(ancestor)) return type.as(ancestor);
        }
        return of(ancestor);
    }

    /**
     * Whether a value of the other type may stand here, boxing aside. Object takes no container,
     * which keeps a list from being added to itself.
     */
    public boolean accepts(Type other) {
        if (this == other) return true;
        Boolean known = accepted.get(other);
        if (known == null) {
            known = decideAcceptance(other);
            accepted.put(other, known);
        }
        return known;
    }

    private boolean decideAcceptance(Type other) {
        if (unboxed().primitive || other == VOID) return unboxed() == other.unboxed();
        if (this == OBJECT) return !other.isContainer();
        Type boxed = other.boxed();
        if (!boxed.is(raw)) return false;
        if (isArray()) return element() == OBJECT || element().accepts(other.element());
        return arguments.isEmpty() || boxed.as(raw) == this;
    }

    /** The value of a field of this type before anything is assigned. */
    public Object zero() {
        return primitive ? Column.box(this, 0) : null;
    }

    @Override
    public String toString() {
        return new Imports().nameOf(this);
    }
}
