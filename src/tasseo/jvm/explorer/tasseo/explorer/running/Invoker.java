package tasseo.explorer.running;

import tasseo.explorer.model.Access;
import tasseo.explorer.model.Call;
import tasseo.explorer.model.Members;
import tasseo.explorer.model.Operation;
import tasseo.explorer.model.Type;
import tasseo.explorer.running.Outcome.Ending;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** Finds what operations name in one class loader, and calls it. */
final class Invoker {
    /** The call cannot be made in this version, or with these values. */
    static final class Misfit extends Exception {
        private static final long serialVersionUID = 1;
        final Ending ending;

        Misfit(Ending ending) {
            super(null, null, false, false);
            this.ending = ending;
        }
    }

    private final ClassLoader loader;
    private final Map<Operation, Member> members = new HashMap<>();
    private final Map<Class<?>, Class<?>> classes = new HashMap<>();
    private final Map<Type, StandIn.Shape> shapes = new HashMap<>();
    private final Map<Call, Constructor<?>> subclasses = new HashMap<>();

    Invoker(ClassLoader loader) {
        this.loader = loader;
    }

    Object invoke(Call call, Object[] inputs) throws ReflectiveOperationException, Misfit {
        Operation operation = call.operation();
        Member member = operation.member() == null ? null : member(operation);
        boolean hasReceiver = operation.hasReceiver();
        Object receiver = hasReceiver ? inputs[0] : null;
        try {
            switch (operation.kind()) {
                case METHOD:
                    Object[] arguments =
                            hasReceiver ? Arrays.copyOfRange(inputs, 1, inputs.length) : inputs;
                    return ((Method) member).invoke(receiver, arguments);
                case CONSTRUCTOR:
                    return ((Constructor<?>) member).newInstance(inputs);
                case FIELD:
                    return ((Field) member).get(receiver);
                case ASSIGNMENT:
                    ((Field) member).set(receiver, inputs[1]);
                    return null;
                default:
                    return value(call, inputs);
            }
        } catch (IllegalArgumentException | ArrayStoreException | InstantiationException e) {
            throw new Misfit(Ending.SKIPPED);
        }
    }

    private Object value(Call call, Object[] inputs) throws ReflectiveOperationException, Misfit {
        Class<?> type = own(call.result().raw());
        switch (call.operation().form()) {
            case ARRAY:
                Object array = Array.newInstance(type.componentType(), inputs.length);
                for (int at = 0; at < inputs.length; at++) Array.set(array, at, inputs[at]);
                return array;
            case COLLECTION:
                return inputs.length == 0
                        ? type.getConstructor().newInstance()
                        : type.getConstructor(Collection.class).newInstance(Arrays.asList(inputs));
            case CLASS:
                return own(call.result().arguments().get(0).raw());
            case SUBCLASS:
                Constructor<?> subclass = subclasses.get(call);
                if (subclass == null) {
                    var parent = (Constructor<?>) member(call.operation().parent());
                    subclasses.put(call, subclass = Subclasses.define(parent, call.result()));
                }
                return subclass.newInstance(inputs);
            case CAST:
                if (!type.isInstance(inputs[0])) throw new Misfit(Ending.SKIPPED);
                return inputs[0];
            default:
                StandIn.Shape shape = shapes.get(call.result());
                if (shape == null) {
                    shape = new StandIn.Shape(call.result(), type, loader);
                    shapes.put(call.result(), shape);
                }
                return shape.make(call.operation().form(), inputs);
        }
    }

    private Class<?> own(Class<?> model) throws Misfit {
        if (model.getClassLoader() == null) return model;
        try {
            if (!classes.containsKey(model)) {
                classes.put(model, Members.load(model.getName(), loader));
            }
            return classes.get(model);
        } catch (ClassNotFoundException | LinkageError absent) {
            throw new Misfit(Ending.MISSING);
        }
    }

    private Member member(Operation operation) throws Misfit {
        Member member = members.get(operation);
        if (member == null && !members.containsKey(operation)) {
            member = find(operation.member());
            if (member != null) ((AccessibleObject) member).trySetAccessible();
            members.put(operation, member);
        }
        if (member == null) throw new Misfit(Ending.MISSING);
        return member;
    }

    /** In another version, a method may have moved up to a supertype. */
    private Member find(Member model) throws Misfit {
        if (Access.isOfJdk(model.getDeclaringClass())) return model;
        String name = Operation.nameOf(model);
        String signature = name.substring(name.indexOf('#'));
        for (Class<?> owner : Members.supertypes(own(model.getDeclaringClass()))) {
            Member found = Members.find(owner.getName() + signature, loader);
            if (found != null) {
                int changed = found.getModifiers() ^ model.getModifiers();
                return Modifier.isStatic(changed) ? null : found;
            }
            if (model instanceof Constructor) break;
        }
        return null;
    }
}
