package tasseo.explorer.model;

/** The ways to write a value that are no constructor, method or field. */
public enum Form {
    ARRAY("array"),
    /** A mutable collection of the JDK, which holds the inputs. */
    COLLECTION("collection"),
    /** The literal for the argument of its type. */
    CLASS("class"),
    CAST("cast"),
    /** Returns its input, or nothing if it has none. */
    CONSTANT("lambda:constant"),
    FIRST_ARGUMENT("lambda:first"),
    LAST_ARGUMENT("lambda:last"),
    /** Whether its first argument equals its input. */
    EQUALITY("lambda:equals"),
    ASCENDING("lambda:ascending"),
    DESCENDING("lambda:descending"),
    /** Compares by the length of the text, so that unequal values tie. */
    COARSE("lambda:coarse"),
    /** Adds its arguments to its input, a list, so that they can be looked at afterwards. */
    RECORDING("lambda:records"),
    THROWING("lambda:throws"),
    /** Returns its inputs in turn, as a clock would. */
    TURNS("standIn:turns"),
    /** Has an input for each abstract method that {@link Slot#needsInput}, and returns that. */
    STAND_IN("standIn"),
    /** The same for an abstract class, after the arguments of its {@link Operation#parent}. */
    SUBCLASS("standIn:");

    final String label;
    private final Operation operation;

    Form(String label) {
        this.label = label;
        operation = new Operation(this);
    }

    public Operation operation() {
        return operation;
    }

    public boolean isLambda() {
        return label.startsWith("lambda");
    }

    public boolean isStandIn() {
        return label.startsWith("standIn");
    }
}
