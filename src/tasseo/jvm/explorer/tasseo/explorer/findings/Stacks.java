package tasseo.explorer.findings;

import tasseo.common.Json;
import tasseo.explorer.running.Program;

import java.nio.BufferOverflowException;
import java.nio.BufferUnderflowException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.EmptyStackException;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.regex.Pattern;

/** What an exception tells by itself of who raised it, and where. */
public final class Stacks {
    private static final int MAX_FRAMES = 64;

    /** What the JVM raises. Its wording tells it from one that a {@code throw} statement made. */
    private static final Map<Class<?>, Pattern> IMPLICIT =
            Map.of(
                    NullPointerException.class,
                    Pattern.compile(
                            "Cannot (invoke \"|(read|assign) field \"|(load from|store to) \\w+(/\\w+)? array|read the array length|throw exception|enter synchronized).*"),
                    ArrayIndexOutOfBoundsException.class,
                    Pattern.compile("Index -?\\d+ out of bounds for length \\d+"),
                    ArithmeticException.class,
                    Pattern.compile("/ by zero"),
                    ClassCastException.class,
                    Pattern.compile("class \\S+ cannot be cast to class .*"),
                    NegativeArraySizeException.class,
                    Pattern.compile("-\\d+"),
                    ArrayStoreException.class,
                    Pattern.compile("\\S+"));

    /** How the JDK refuses a wrong call. Anything else from it is about the world outside. */
    private static final List<Class<?>> REFUSALS =
            List.of(
                    IllegalArgumentException.class,
                    IllegalStateException.class,
                    IndexOutOfBoundsException.class,
                    NoSuchElementException.class,
                    EmptyStackException.class,
                    ConcurrentModificationException.class,
                    UnsupportedOperationException.class,
                    IllegalMonitorStateException.class,
                    DateTimeException.class,
                    BufferOverflowException.class,
                    BufferUnderflowException.class);

    private Stacks() {}

    /** Whether the program or a library made the exception itself, or must have declared it. */
    public static boolean isDeliberate(Throwable thrown) {
        if (thrown instanceof StackOverflowError || thrown.getClass() == AssertionError.class) {
            return false;
        }
        Pattern wording = IMPLICIT.get(thrown.getClass());
        if (!isOfJdk(thrown)) return true;
        if (wording == null && REFUSALS.stream().noneMatch(each -> each.isInstance(thrown)))
            return true;
        StackTraceElement[] frames = thrown.getStackTrace();
        if (frames.length > 0 && frames[0].getModuleName() != null) return false;
        String message = thrown.getMessage();
        return wording == null || message == null || !wording.matcher(message).matches();
    }

    static boolean isOfJdk(Object value) {
        return value != null && value.getClass().getModule().isNamed();
    }

    /** The innermost line of the program on its stack, or null if there is none. */
    public static String site(Throwable thrown, Program program) {
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (program.declares(frame.getClassName())) {
                return frame.getClassName() + ":" + frame.getLineNumber();
            }
        }
        return null;
    }

    /** What {@code triage.Crash} reads. */
    public static Json.Entries describe(Throwable thrown, Usage usage) {
        List<String> lineage = new ArrayList<>();
        for (Class<?> type = thrown.getClass(); type != Object.class; type = type.getSuperclass()) {
            lineage.add(type.getName());
        }
        String message = isOfJdk(thrown) ? thrown.getMessage() : null; // or it would run their code
        return Json.of("lineage", lineage)
                .and("message", message == null ? "" : message)
                .and("frames", frames(List.of(thrown.getStackTrace())))
                .and("operations", usage.operations())
                .and("traits", usage.traits().stream().map(Enum::name).toList());
    }

    /** The innermost frames that are not Tasseo's own. */
    public static List<List<Object>> frames(List<StackTraceElement> stack) {
        return stack.stream()
                .filter(each -> !each.getClassName().startsWith("tasseo."))
                .limit(MAX_FRAMES)
                .map(
                        each ->
                                List.<Object>of(
                                        each.getClassName(),
                                        each.getMethodName(),
                                        each.getLineNumber()))
                .toList();
    }
}
