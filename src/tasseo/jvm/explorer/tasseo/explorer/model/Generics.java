package tasseo.explorer.model;

import tasseo.explorer.model.Type.Variance;

import java.lang.reflect.TypeVariable;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Chooses type arguments, so that a call compiles and pollutes no heap.
 *
 * <p>A variable that nothing fixes gets the <em>theme</em> if its bounds allow. The calls of one
 * sequence share a theme, so that their results fit each other's parameters.
 */
final class Generics {
    private static final List<Type> USUAL =
            List.of(
                    Type.INTEGER,
                    Type.STRING,
                    Type.of(RuntimeException.class),
                    Type.of(StringBuilder.class),
                    Type.of(DayOfWeek.class));

    private final List<Class<?>> classes;

    /** These are tried for a variable whose bounds no usual type meets. */
    Generics(List<Class<?>> classes) {
        this.classes = classes;
    }

    /** Null if there is no such call. The receiver and the wanted result may be null, for any. */
    Call instantiate(Operation operation, Type receiver, Type wanted, Type theme) {
        Class<?> owner = operation.member().getDeclaringClass();
        List<TypeVariable<?>> free = operation.variables();
        List<Type> declared = operation.parameters();
        Type result = operation.result();
        Map<TypeVariable<?>, Type> bindings = new HashMap<>();
        if (receiver == null) {
            if (operation.hasReceiver()) free.addAll(0, Type.variablesOf(owner));
        } else if (receiver.asSuper(owner).isRaw()) {
            free.clear();
            declared.replaceAll(each -> Type.of(each.raw()));
            result = Type.of(result.raw());
        } else {
            bindings.putAll(receiver.asSuper(owner).bindings());
        }
        if (wanted != null) unify(result.asSuper(wanted.raw()), wanted, bindings);
        if (!choose(free, bindings, theme)) return null;
        List<Type> parameters = new ArrayList<>();
        for (Type each : declared) {
            boolean isReceiver = receiver != null && parameters.isEmpty();
            if (!isReceiver && takesCapture(each, bindings)) return null;
            parameters.add(isReceiver ? receiver : each.substitute(bindings).with(Variance.EXACT));
            if (!Access.isNameable(parameters.get(parameters.size() - 1))) return null;
        }
        String home = new Call(operation, parameters, result).home();
        if (owner.getPackageName().isEmpty()) home = "";
        result = Access.widened(upperBound(result, bindings), home);
        boolean fits = wanted == null || result.isAssignableTo(wanted);
        return fits ? new Call(operation, parameters, result) : null;
    }

    /** The class with type arguments that make it a subtype of the wanted type, or null. */
    Type subtype(Class<?> raw, Type wanted, Type theme) {
        Map<TypeVariable<?>, Type> bindings = new HashMap<>();
        Type generic = Type.generic(raw);
        unify(generic.asSuper(wanted.raw()), wanted, bindings);
        if (!choose(Type.variablesOf(raw), bindings, theme)) return null;
        Type type = generic.substitute(bindings);
        return type.isAssignableTo(wanted) ? type : null;
    }

    /** For an object that exists: what its declared type does not tell stays a wildcard. */
    static Type narrowed(Class<?> raw, Type declared) {
        Map<TypeVariable<?>, Type> bindings = new HashMap<>();
        Type generic = Type.generic(raw);
        List<Type> own = generic.asSuper(declared.raw()).arguments();
        for (int at = 0; at < Math.min(own.size(), declared.arguments().size()); at++) {
            Type each = own.get(at);
            if (each.variable() != null && !each.raw().isArray()) {
                bindings.put(each.variable(), declared.arguments().get(at));
            }
        }
        for (var each : Type.variablesOf(raw)) bindings.putIfAbsent(each, Type.ANY);
        return generic.substitute(bindings);
    }

    private static void unify(Type generic, Type wanted, Map<TypeVariable<?>, Type> bindings) {
        if (generic == null || wanted.equals(Type.ANY)) return;
        if (generic.raw().isArray() && wanted.raw().isArray()) {
            unify(generic.element(), wanted.element(), bindings);
        } else if (generic.variable() != null) {
            if (generic.raw().isArray() || wanted.raw().isPrimitive()) return;
            bindings.putIfAbsent(generic.variable(), wanted.with(Variance.EXACT));
        } else if (generic.raw() == wanted.raw()
                && generic.arguments().size() == wanted.arguments().size()) {
            for (int at = 0; at < wanted.arguments().size(); at++) {
                unify(generic.arguments().get(at), wanted.arguments().get(at), bindings);
            }
        }
    }

    private boolean choose(
            List<TypeVariable<?>> free, Map<TypeVariable<?>, Type> bindings, Type theme) {
        // A bound such as `C extends Collection<T>` needs the others to be chosen first.
        for (int round = 0; round < 3; round++) {
            for (TypeVariable<?> variable : free) {
                if (bindings.containsKey(variable)) continue;
                boolean waits = false;
                for (TypeVariable<?> other : free) {
                    waits |=
                            !other.equals(variable)
                                    && !bindings.containsKey(other)
                                    && Type.of(variable.getBounds()[0]).mentions(other);
                }
                if (!waits && !choose(variable, bindings, theme)) return false;
            }
        }
        for (TypeVariable<?> variable : free) {
            if (!bindings.containsKey(variable) || !isWithinBounds(variable, bindings))
                return false;
        }
        return true;
    }

    private boolean choose(
            TypeVariable<?> variable, Map<TypeVariable<?>, Type> bindings, Type theme) {
        Type bound = Type.of(variable.getBounds()[0]);
        boolean isRecursive = bound.mentions(variable);
        bound = bound.substitute(bindings).with(Variance.EXACT);
        List<Type> candidates = new ArrayList<>(List.of(theme));
        candidates.addAll(USUAL);
        if (!isRecursive) candidates.addAll(List.of(bound.withoutWildcards(), bound));
        for (Type each : candidates) {
            bindings.put(variable, each);
            if (isWithinBounds(variable, bindings)) return true;
        }
        for (Class<?> each : classes) {
            if (!bound.raw().isAssignableFrom(each) || !Access.isNameable(each)) continue;
            Map<TypeVariable<?>, Type> themed = new HashMap<>();
            boolean isPlain = true;
            for (var own : Type.variablesOf(each)) {
                themed.put(own, theme);
                isPlain &= isWithinBounds(own, themed);
            }
            bindings.put(variable, Type.generic(each).substitute(themed));
            if (isPlain && isWithinBounds(variable, bindings)) return true;
        }
        return false;
    }

    private static boolean isWithinBounds(
            TypeVariable<?> variable, Map<TypeVariable<?>, Type> bindings) {
        for (var bound : variable.getBounds()) {
            Type limit = Type.of(bound).substitute(bindings);
            if (!bindings.get(variable).isAssignableTo(limit)) return false;
        }
        return true;
    }

    /** No value can be written for a parameter that depends on the receiver's wildcard. */
    private static boolean takesCapture(Type parameter, Map<TypeVariable<?>, Type> bindings) {
        for (var binding : bindings.entrySet()) {
            Variance variance = binding.getValue().variance();
            boolean isPlain = parameter.variable() != null && !parameter.raw().isArray();
            if (variance == Variance.EXACT || variance == Variance.SUPER && isPlain) continue;
            if (parameter.mentions(binding.getKey())) return true;
        }
        return false;
    }

    private static Type upperBound(Type declared, Map<TypeVariable<?>, Type> bindings) {
        for (Type argument : declared.arguments()) {
            if (argument.variable() == null && takesCapture(argument, bindings)) {
                return Type.of(declared.raw());
            }
        }
        Type result = declared.substitute(bindings);
        if (result.variance() == Variance.SUPER || result.equals(Type.ANY)) {
            return Type.of(declared.raw());
        }
        return result.with(Variance.EXACT);
    }
}
