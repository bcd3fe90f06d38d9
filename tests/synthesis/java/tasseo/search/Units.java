package tasseo.search;

import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Objects;

/** Runs the unit tests that are named as {@code Class.method}, and prints a line for each. */
public final class Units {
    private Units() {}

    public static void main(String[] names) throws ReflectiveOperationException {
        for (String name : names) {
            String[] parts = name.split("\\.");
            Class<?> suite = Class.forName("tasseo.search." + parts[0]);
            String verdict = "passes";
            try {
                suite.getMethod(parts[1]).invoke(suite.getConstructor().newInstance());
            } catch (InvocationTargetException failed) {
                verdict =
                        failed.getCause()
                                + " "
                                + Arrays.toString(failed.getCause().getStackTrace());
            }
            System.out.println(name + " " + verdict.replace('\n', ' '));
        }
    }

    static void expect(Object wanted, Object actual) {
        if (!Objects.equals(wanted, actual))
            throw new AssertionError("wanted " + wanted + " but got " + actual);
    }
}
