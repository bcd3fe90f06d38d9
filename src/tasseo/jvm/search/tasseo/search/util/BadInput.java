package tasseo.search.util;

/** A fault in the task. The message is shown to the user as it is. */
public final class BadInput extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadInput(String message) {
        super(message);
    }
}
