package tasseo.explorer.probes;

import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.util.List;

/** A bytecode library's part in weaving. Each JDK has its own; see {@code jvm/weavers}. */
public interface Weaver {
    /** Adds instructions before the one that is being visited. None of them needs a frame. */
    interface Code {
        /** Copies the top one or two words of the stack. */
        void duplicate(int words);

        void push(int value);

        void invokeStatic(String owner, String name, String descriptor);

        void invokeSpecial(String owner, String name, String descriptor);
    }

    interface Methods {
        MethodProbes of(int modifiers, String name, String descriptor, Code code);
    }

    /** A method that returns nothing, its own object, or else a value that the constructor got. */
    record Stub(String name, MethodTypeDesc type, boolean returnsItself) {
        public boolean hasAnswer() {
            return !returnsItself && !type.returnType().equals(ConstantDescs.CD_void);
        }
    }

    static MethodTypeDesc descriptor(Class<?> result, Class<?>[] parameters) {
        return MethodType.methodType(result, parameters).describeConstable().orElseThrow();
    }

    /**
     * A class with these methods. Its constructor takes the arguments of the parent's, and then the
     * stubs' answers. It stores those first, since the parent's constructor may call the stubs.
     */
    byte[] subclass(String name, String parent, MethodTypeDesc constructor, List<Stub> stubs);

    /** Shows each instruction of each method to its probes. The loader has the other classes. */
    byte[] weave(byte[] original, Methods methods, ClassLoader loader);
}
