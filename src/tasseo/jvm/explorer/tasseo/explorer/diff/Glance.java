package tasseo.explorer.diff;

import tasseo.explorer.running.Program;

import java.util.Enumeration;
import java.util.Iterator;
import java.util.stream.BaseStream;

/** Shows a value without the program's {@code toString}, which is an observer like any other. */
final class Glance extends Show {
    private final Program program;

    Glance(Program program, boolean isSorted) {
        super(isSorted);
        this.program = program;
    }

    @Override
    String ofObject(Object value) {
        return isOpaque(program, value) ? "an object" : super.ofObject(value);
    }

    static boolean isOpaque(Program program, Object value) {
        Class<?> type = value.getClass();
        return isLazy(value) || type.isHidden() || program.declares(type.getName());
    }

    /** Whether showing the value would use it up. */
    static boolean isLazy(Object value) {
        return value instanceof Iterator
                || value instanceof BaseStream
                || value instanceof Enumeration;
    }
}
