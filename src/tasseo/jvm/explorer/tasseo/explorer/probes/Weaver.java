package tasseo.explorer.probes;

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

    /** Shows each instruction of each method to its probes. The loader has the other classes. */
    byte[] weave(byte[] original, Methods methods, ClassLoader loader);
}
