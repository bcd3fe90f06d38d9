package tasseo.explorer.diff;

import tasseo.explorer.model.Input;
import tasseo.explorer.running.Execution;
import tasseo.explorer.running.Outcome;
import tasseo.explorer.running.Outcome.Ending;
import tasseo.explorer.running.Program;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * What one version shows: a value, an exception, or that it does not end.
 *
 * @param text the value, or the exception's class
 * @param detail the value with its sets and maps sorted, or the message if the program wrote it
 */
record Answer(Form form, String text, String detail, boolean hasUnordered) {
    enum Form {
        VALUE,
        THROWN,
        ENDLESS,
        /** Nothing can be said, as when the sandbox stopped the call. */
        UNKNOWN
    }

    static final Answer UNKNOWN = new Answer(Form.UNKNOWN, "", "", false);
    private static final Answer ENDLESS = new Answer(Form.ENDLESS, "", "", false);

    /** The JVM words these by itself, and may name a variable in them. */
    private static final List<Class<?>> OF_THE_JVM =
            List.of(
                    NullPointerException.class,
                    ArrayIndexOutOfBoundsException.class,
                    ArithmeticException.class,
                    ClassCastException.class,
                    NegativeArraySizeException.class,
                    ArrayStoreException.class);

    static Answer of(String text) {
        return new Answer(Form.VALUE, text, text, false);
    }

    /** Unless it {@code mayUseUp} a stream or an iterator, that is only known to be there. */
    static Answer of(Outcome outcome, Execution execution, Program program, boolean mayUseUp) {
        Ending ending = outcome.ending();
        Throwable thrown = outcome.thrown();
        boolean isExhausted = ending == Ending.EXHAUSTED || thrown instanceof VirtualMachineError;
        if (isExhausted || ending == Ending.ENDLESS) return ENDLESS;
        if (ending != Ending.RETURNED && ending != Ending.THREW) return UNKNOWN;
        Object value = outcome.value();
        if (ending == Ending.RETURNED) {
            boolean isPlain = value == null || Input.Literal.canHold(value);
            if (isPlain) return of(new Show(false).of(value));
            if (Glance.isLazy(value) && !mayUseUp) return of("an object");
        }
        Outcome shown =
                execution.attempt(
                        () -> ending == Ending.THREW ? of(thrown, program) : of(value, program));
        if (shown.ending() == Ending.RETURNED) return (Answer) shown.value();
        boolean isLate = ending == Ending.RETURNED && shown.ending() == Ending.THREW;
        return isLate ? of(shown, execution, program, false) : UNKNOWN;
    }

    private static Answer of(Object value, Program program) {
        Glance glance = new Glance(program, false);
        String text = glance.of(value);
        boolean hasSets = !Glance.isLazy(value) && (text.contains("[") || text.contains("{"));
        String sorted = hasSets ? new Glance(program, true).of(value) : text;
        return new Answer(Form.VALUE, text, sorted, glance.hasUnordered);
    }

    private static Answer of(Throwable thrown, Program program) {
        // After its initialiser has failed, a class fails in another way than the first time.
        boolean isOfLinking = thrown instanceof LinkageError;
        String name = isOfLinking ? "java.lang.LinkageError" : named(thrown).getName();
        return new Answer(Form.THROWN, name, ownMessage(thrown, program), false);
    }

    static Class<?> named(Throwable thrown) {
        Class<?> type = thrown.getClass();
        while (type.getCanonicalName() == null) type = type.getSuperclass();
        return type;
    }

    /** Null if the JVM or a library may have had a hand in it. */
    private static String ownMessage(Throwable thrown, Program program) {
        StackTraceElement[] trace = thrown.getStackTrace();
        if (trace.length == 0 || !program.declares(trace[0].getClassName())) return null;
        if (thrown.getCause() != null || OF_THE_JVM.contains(thrown.getClass())) return null;
        return String.valueOf(thrown.getMessage());
    }

    /** Whether the program crashed half way, after which nobody relies on its state. */
    boolean isCrash() {
        return form == Form.THROWN
                && (text.equals(NullPointerException.class.getName())
                        || text.equals(ClassCastException.class.getName()));
    }

    /** The JDK's arrays, lists and strings refuse one each with its own subclass. */
    private boolean isBadIndex() {
        return detail == null && text.endsWith("IndexOutOfBoundsException");
    }

    /** How the later version's answer differs from this one, or null if it does not. */
    Kind differenceFrom(Answer later) {
        if (form == Form.UNKNOWN || later.form == Form.UNKNOWN) return null;
        if (form != later.form) {
            if (form == Form.ENDLESS || later.form == Form.ENDLESS) return Kind.HANG;
            return form == Form.VALUE ? Kind.THROWS : Kind.RETURNS;
        }
        if (form == Form.THROWN) {
            if (isBadIndex() && later.isBadIndex()) return null;
            if (!text.equals(later.text)) return Kind.EXCEPTION;
            boolean areOwn = detail != null && later.detail != null;
            return areOwn && !detail.equals(later.detail) ? Kind.MESSAGE : null;
        }
        if (text.equals(later.text)) return null;
        if (detail.equals(later.detail)) return hasUnordered ? null : Kind.ORDER;
        return Arrays.equals(letters(), later.letters()) ? Kind.PERMUTATION : Kind.RESULT;
    }

    /** Whether this is the other answer again, as far as a difference of that kind needs it. */
    boolean repeats(Answer other, Kind kind) {
        return form == other.form
                && switch (kind) {
                    case HANG -> true;
                    case THROWS, RETURNS, EXCEPTION ->
                            form == Form.VALUE || text.equals(other.text);
                    case ORDER -> text.equals(other.text);
                    default -> Objects.equals(detail, other.detail);
                };
    }

    private char[] letters() {
        char[] letters = text.toCharArray();
        Arrays.sort(letters);
        return letters;
    }
}
