package tasseo.search.program;

import tasseo.search.value.Type;

/** A parameter or a local. Two variables are the same only if they are one object. */
public final class Variable {
    /** As it is declared, so possibly a box. */
    public final Type declared;

    public final Type type;

    /** The name that it would like, or null to be named for its use. */
    public final String hint;

    /** Its place in the interpreter's frame. Lowering gives every local one. */
    public final int slot;

    public Variable(Type declared, String hint, int slot) {
        this.declared = declared;
        this.type = declared.unboxed();
        this.hint = hint;
        this.slot = slot;
    }

    public Variable(Type declared, String hint) {
        this(declared, hint, -1);
    }

    public Node read() {
        return Node.read(this);
    }
}
