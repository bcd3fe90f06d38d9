package tasseo.explorer.model;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** An abstract method that a lambda or a stand-in must implement, as it must write it. */
public record Slot(Method method, List<Type> parameters, Type result, boolean returnsItself) {
    public static List<Slot> of(Type type) {
        List<Slot> slots = new ArrayList<>();
        for (Method method : Members.instanceMethods(type.raw())) {
            if (!Modifier.isAbstract(method.getModifiers())) continue;
            if (type.raw().isInterface() && Members.isOfObject(method)) continue;
            Type owner = type.asSuper(method.getDeclaringClass());
            // A generic method may be implemented by its erasure.
            boolean isErased = owner.isRaw() || method.getTypeParameters().length > 0;
            List<Type> parameters = new ArrayList<>();
            for (var each :
                    isErased ? method.getParameterTypes() : method.getGenericParameterTypes()) {
                parameters.add(Type.of(each).substitute(owner.bindings()));
            }
            Type result =
                    Type.of(isErased ? method.getReturnType() : method.getGenericReturnType())
                            .substitute(owner.bindings());
            boolean isFluent = result.raw() == type.raw() && type.isAssignableTo(result);
            slots.add(new Slot(method, parameters, result, isFluent));
        }
        return slots;
    }

    public boolean needsInput() {
        return result.raw() != void.class && !returnsItself;
    }
}
