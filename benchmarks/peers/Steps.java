import org.jacoco.agent.rt.RT;

import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Runs the classes that Tasseo's sequences were written into, and saves JaCoCo's data after each.
 * The arguments are a folder, and then a mark and a class in turn.
 */
public final class Steps {
    private static final long PATIENCE_MILLIS = 5_000;

    public static void main(String[] arguments) throws Exception {
        for (int at = 1; at < arguments.length; at += 2) {
            for (Method test : Class.forName(arguments[at + 1]).getDeclaredMethods()) {
                if (!test.getName().startsWith("test")) continue;
                Thread thread = new Thread(() -> run(test));
                thread.start();
                thread.join(PATIENCE_MILLIS);
            }
            Files.write(
                    Path.of(arguments[0], arguments[at] + ".exec"),
                    RT.getAgent().getExecutionData(false));
        }
        Runtime.getRuntime().halt(0);
    }

    private static void run(Method test) {
        try {
            test.invoke(null);
        } catch (ReflectiveOperationException thrownByTheLastCall) {
            return;
        }
    }
}
