package tasseo.explorer.replay;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Stands in for JUnit's class of this name while new tests are tried, as JUnit may not be here. */
public final class Assertions {
    /** Code that may throw anything. */
    public interface Executable {
        void execute() throws Throwable;
    }

    /** Whether each assertion held. A test goes on after one has not, so that all are judged. */
    static final List<Boolean> RESULTS = new ArrayList<>();

    private Assertions() {}

    public static void assertTrue(boolean condition) {
        RESULTS.add(condition);
    }

    public static void assertFalse(boolean condition) {
        assertTrue(!condition);
    }

    public static void assertNull(Object actual) {
        assertTrue(actual == null);
    }

    public static void assertNotNull(Object actual) {
        assertTrue(actual != null);
    }

    public static void assertEquals(Object expected, Object actual) {
        assertTrue(Objects.equals(expected, actual));
    }

    public static void assertEquals(double expected, double actual, double tolerance) {
        assertTrue(Math.abs(expected - actual) <= tolerance);
    }

    public static void assertArrayEquals(Object expected, Object actual) {
        assertTrue(Objects.deepEquals(expected, actual));
    }

    public static void assertThrows(Class<? extends Throwable> expected, Executable code) {
        try {
            code.execute();
        } catch (Throwable thrown) {
            assertTrue(expected.isInstance(thrown));
            return;
        }
        assertTrue(false);
    }
}
