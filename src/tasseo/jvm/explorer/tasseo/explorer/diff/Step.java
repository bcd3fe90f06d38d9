package tasseo.explorer.diff;

import tasseo.explorer.model.Access;
import tasseo.explorer.model.Call;
import tasseo.explorer.model.Catalogue;
import tasseo.explorer.model.Input;
import tasseo.explorer.model.Members;
import tasseo.explorer.model.Type;
import tasseo.explorer.printing.Literals;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Spliterator;
import java.util.function.UnaryOperator;

/**
 * A way to get from a value to another through the public API, in either version.
 *
 * @param java writes the step around the expression for the first value
 * @param method the program's method that it calls, or null
 */
record Step(UnaryOperator<String> java, Reader reader, Type result, String method) {
    Step(UnaryOperator<String> java, Reader reader, Type result) {
        this(java, reader, result, null);
    }

    interface Reader {
        Object read(Object value) throws Exception;
    }

    /** The other version has no such member. */
    static final class Missing extends Exception {
        private static final long serialVersionUID = 1;
    }

    private static final int MAX_ELEMENTS = 6;

    /** The steps that can be written after an expression of the declared type. */
    static List<Step> from(Object value, Type declared, Catalogue catalogue, String home) {
        boolean isOfJdk = Access.isOfJdk(value.getClass());
        List<Step> steps = new ArrayList<>();
        if (!isOfJdk) addMembers(declared, catalogue, home, steps);
        addContents(value, declared, steps);
        Type exact = isOfJdk ? declared : catalogue.nameable(value, declared);
        if (exact.raw() != declared.raw()) {
            String test = " instanceof " + exact.raw().getCanonicalName();
            Reader isOne =
                    each ->
                            Members.supertypes(each.getClass()).stream()
                                    .anyMatch(type -> type.getName().equals(exact.raw().getName()));
            steps.add(new Step(after(test), isOne, Type.of(boolean.class)));
            List<Step> more = new ArrayList<>();
            addMembers(exact, catalogue, home, more);
            for (Step each : more) steps.add(each.castTo(exact));
        }
        return steps;
    }

    private Step castTo(Type type) {
        String cast = "((" + type.raw().getCanonicalName() + ") ";
        Type erased = type.arguments().isEmpty() ? result : Type.OBJECT;
        return new Step(subject -> java.apply(cast + subject + ")"), reader, erased, method);
    }

    private static void addMembers(Type type, Catalogue catalogue, String home, List<Step> steps) {
        for (Field field : type.raw().getFields()) {
            if (Modifier.isStatic(field.getModifiers())) continue;
            Reader reader = value -> read(value, field.getName());
            steps.add(new Step(after("." + field.getName()), reader, Type.of(field.getType())));
        }
        for (Call call : catalogue.observers(type)) {
            String name = call.operation().member().getName();
            if (call.home() != null && !call.home().equals(home)) continue;
            Reader reader = value -> call(value, name);
            Step step = new Step(after("." + name + "()"), reader, call.result(), call.operation().name());
            steps.add(name.equals("toString") ? 0 : steps.size(), step);
        }
    }

    private static void addContents(Object value, Type type, List<Step> steps) {
        if (type.raw().isArray()) {
            for (int at = 0; at < Math.min(Array.getLength(value), MAX_ELEMENTS); at++) {
                int index = at;
                steps.add(
                        new Step(after("[" + at + "]"), v -> Array.get(v, index), type.element()));
            }
        } else if (is(type, Collection.class)) {
            Collection<?> items = (Collection<?>) value;
            boolean isOrdered = items.spliterator().hasCharacteristics(Spliterator.ORDERED);
            int size = items.size() == 1 || isOrdered ? items.size() : 0;
            for (int at = 0; at < Math.min(size, MAX_ELEMENTS); at++) {
                int index = at;
                String skip = at == 0 ? ".iterator().next()" : ".stream().toList().get(" + at + ")";
                Reader reader = each -> new ArrayList<>((Collection<?>) each).get(index);
                String java = is(type, List.class) ? ".get(" + at + ")" : skip;
                steps.add(new Step(after(java), reader, argument(type, Collection.class, 0)));
            }
        } else if (is(type, Map.class)) {
            addEntries((Map<?, ?>) value, type, steps);
        } else if (is(type, Optional.class) && ((Optional<?>) value).isPresent()) {
            Reader reader = each -> ((Optional<?>) each).get();
            steps.add(new Step(after(".get()"), reader, argument(type, Optional.class, 0)));
        } else if (is(type, Map.Entry.class) && Access.isOfJdk(value.getClass())) {
            Type key = argument(type, Map.Entry.class, 0);
            Type item = argument(type, Map.Entry.class, 1);
            steps.add(new Step(after(".getKey()"), v -> ((Map.Entry<?, ?>) v).getKey(), key));
            steps.add(new Step(after(".getValue()"), v -> ((Map.Entry<?, ?>) v).getValue(), item));
        } else if (is(type, Iterator.class) && Access.isOfJdk(value.getClass())) {
            Reader reader = each -> ((Iterator<?>) each).next();
            steps.add(new Step(after(".next()"), reader, argument(type, Iterator.class, 0)));
        }
    }

    private static void addEntries(Map<?, ?> map, Type type, List<Step> steps) {
        Type keys = argument(type, Map.class, 0);
        Type items = argument(type, Map.class, 1);
        for (Object key : map.keySet().stream().limit(MAX_ELEMENTS).toArray()) {
            if (!Input.Literal.canHold(key)) {
                Type set = Type.of(Collection.class, List.of(keys));
                Type values = Type.of(Collection.class, List.of(items));
                steps.add(new Step(after(".keySet()"), v -> ((Map<?, ?>) v).keySet(), set));
                steps.add(new Step(after(".values()"), v -> ((Map<?, ?>) v).values(), values));
                return;
            }
            String java = ".get(" + Literals.of(key) + ")";
            steps.add(new Step(after(java), each -> ((Map<?, ?>) each).get(key), items));
        }
    }

    private static UnaryOperator<String> after(String text) {
        return subject -> subject + text;
    }

    private static boolean is(Type type, Class<?> wanted) {
        return wanted.isAssignableFrom(type.raw());
    }

    private static Type argument(Type type, Class<?> generic, int at) {
        List<Type> arguments = type.asSuper(generic).arguments();
        boolean isKnown =
                !arguments.isEmpty() && arguments.get(at).variance() != Type.Variance.SUPER;
        return isKnown ? arguments.get(at).with(Type.Variance.EXACT) : Type.OBJECT;
    }

    private static Object read(Object value, String name) throws Exception {
        for (Field each : value.getClass().getFields()) {
            if (each.getName().equals(name) && each.trySetAccessible()) return each.get(value);
        }
        throw new Missing();
    }

    private static Object call(Object value, String name) throws Exception {
        for (Class<?> owner : Members.supertypes(value.getClass())) {
            for (var member : Members.declared(owner)) {
                if (member instanceof Method method
                        && method.getName().equals(name)
                        && method.getParameterCount() == 0
                        && !Modifier.isPrivate(method.getModifiers())
                        && method.trySetAccessible()) {
                    try {
                        return method.invoke(value);
                    } catch (InvocationTargetException wrapper) {
                        if (wrapper.getCause() instanceof Error error) throw error;
                        throw wrapper.getCause() instanceof Exception own ? own : wrapper;
                    }
                }
            }
        }
        throw new Missing();
    }
}
