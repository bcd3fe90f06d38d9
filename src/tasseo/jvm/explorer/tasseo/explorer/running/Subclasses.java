package tasseo.explorer.running;

import tasseo.explorer.model.Slot;
import tasseo.explorer.model.Type;
import tasseo.explorer.probes.Weaver;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/** Stand-ins for abstract classes. */
final class Subclasses {
    private static int made;

    private Subclasses() {}

    /** The constructor of a new subclass. It takes that one's arguments, and then the answers. */
    static Constructor<?> define(Constructor<?> parent, Type model) throws IllegalAccessException {
        Class<?> owner = parent.getDeclaringClass();
        List<Weaver.Stub> stubs = new ArrayList<>();
        for (Slot slot : Slot.of(model)) {
            Method method = slot.method();
            stubs.add(
                    new Weaver.Stub(
                            method.getName(),
                            Weaver.descriptor(method.getReturnType(), method.getParameterTypes()),
                            slot.returnsItself()));
        }
        String name = owner.getName().replace('.', '/');
        byte[] code =
                Program.weaver()
                        .subclass(
                                name + "$StandIn" + ++made,
                                name,
                                Weaver.descriptor(void.class, parent.getParameterTypes()),
                                stubs);
        return MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
                .defineClass(code)
                .getConstructors()[0];
    }
}
