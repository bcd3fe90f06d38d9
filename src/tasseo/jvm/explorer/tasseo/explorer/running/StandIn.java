package tasseo.explorer.running;

import tasseo.explorer.model.Access;
import tasseo.explorer.model.Form;
import tasseo.explorer.model.Operation;
import tasseo.explorer.model.Slot;
import tasseo.explorer.model.Type;
import tasseo.explorer.probes.Probes;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A lambda or a stand-in at run time. It does what its printed form would. */
final class StandIn implements InvocationHandler {
    private static final int NO_RESULT = -1;
    private static final int ITSELF = -2;

    /** What the stand-ins for one type have in common. */
    static final class Shape {
        private final Constructor<?> constructor;
        private final Map<String, Integer> inputsBySignature = new HashMap<>();
        private final Map<Method, Integer> inputs = new HashMap<>();
        private final Map<Method, MethodHandle> defaults = new HashMap<>();

        Shape(Type model, Class<?> type, ClassLoader loader) throws NoSuchMethodException {
            int count = 0;
            for (Slot slot : Slot.of(model)) {
                int input = slot.needsInput() ? count++ : slot.returnsItself() ? ITSELF : NO_RESULT;
                inputsBySignature.put(signature(slot.method()), input);
                inputsBySignature.putIfAbsent(arity(slot.method()), input);
            }
            Object sample =
                    Proxy.newProxyInstance(loader, new Class<?>[] {type}, (p, m, a) -> null);
            constructor = sample.getClass().getConstructor(InvocationHandler.class);
            constructor.trySetAccessible();
        }

        private static String signature(Method method) {
            String name = Operation.nameOf(method);
            return name.substring(name.indexOf('#'));
        }

        /** Finds a method that a subinterface has declared again with narrower parameters. */
        private static String arity(Method method) {
            return method.getName() + "/" + method.getParameterCount();
        }

        private int inputOf(Method method) {
            Integer exact = inputsBySignature.get(signature(method));
            return exact != null ? exact : inputsBySignature.getOrDefault(arity(method), NO_RESULT);
        }

        Object make(Form form, Object[] values) throws ReflectiveOperationException {
            return constructor.newInstance(new StandIn(this, form, values));
        }
    }

    private final Shape shape;
    private final Form form;
    private final Object[] values;
    private int calls;

    private StandIn(Shape shape, Form form, Object[] values) {
        this.shape = shape;
        this.form = form;
        this.values = values;
    }

    @Override
    public Object invoke(Object self, Method method, Object[] arguments) throws Throwable {
        Probes.step(); // the JDK's own loops may call it for ever
        if (method.getDeclaringClass() == Object.class) {
            return switch (method.getName()) {
                case "equals" -> self == arguments[0];
                case "hashCode" -> System.identityHashCode(self);
                default -> "standIn";
            };
        }
        if (!Modifier.isAbstract(method.getModifiers())) return inherited(self, method, arguments);
        return switch (form) {
            case CONSTANT -> values.length == 0 ? null : values[0];
            case FIRST_ARGUMENT -> arguments[0];
            case LAST_ARGUMENT -> arguments[arguments.length - 1];
            case EQUALITY -> Objects.equals(arguments[0], values[0]);
            case ASCENDING -> compare(arguments[0], arguments[1]);
            case DESCENDING -> compare(arguments[1], arguments[0]);
            case COARSE -> ("" + arguments[0]).length() - ("" + arguments[1]).length();
            case RECORDING -> record(arguments);
            case THROWING -> throw new IllegalStateException();
            case TURNS -> values[calls++ % values.length];
            default -> {
                int input = shape.inputs.computeIfAbsent(method, shape::inputOf);
                yield input == ITSELF ? self : input == NO_RESULT ? null : values[input];
            }
        };
    }

    @SuppressWarnings("unchecked")
    private Object record(Object[] arguments) {
        Object heard =
                arguments == null
                        ? "called"
                        : arguments.length == 1 ? arguments[0] : Arrays.asList(arguments);
        ((List<Object>) values[0]).add(heard);
        return null;
    }

    @SuppressWarnings("unchecked")
    private static int compare(Object left, Object right) {
        return ((Comparable<Object>) left).compareTo(right);
    }

    private Object inherited(Object self, Method method, Object[] arguments) throws Throwable {
        Class<?> owner = method.getDeclaringClass();
        if (Access.isOfJdk(owner)) return InvocationHandler.invokeDefault(self, method, arguments);
        MethodHandle body = shape.defaults.get(method);
        if (body == null) {
            var inside = MethodHandles.privateLookupIn(owner, MethodHandles.lookup());
            body = inside.unreflectSpecial(method, owner).asFixedArity();
            shape.defaults.put(method, body);
        }
        return body.bindTo(self).invokeWithArguments(arguments == null ? new Object[0] : arguments);
    }
}
