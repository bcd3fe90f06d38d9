package tasseo.sandbox;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;

/**
 * What code has tried, on any thread, and whether or not it caught the exception.
 *
 * <p>Code in this JVM compares {@link #count} before and after a call. The client is told at once,
 * by a marked line on standard error, so that it also learns of a call that never returns.
 */
public final class Attempts {
    private static final String MARK = "\ntasseo-attempt ";
    private static final OutputStream CLIENT = new FileOutputStream(FileDescriptor.err);
    private static final Set<String> TOLD = new HashSet<>();

    private static volatile int count;
    private static volatile int forbiddenCount;
    private static volatile String last = "";

    private Attempts() {}

    public static int count() {
        return count;
    }

    /** How many of them were stopped. */
    public static int forbiddenCount() {
        return forbiddenCount;
    }

    /** The latest attempt, as a phrase to follow a method's name. */
    public static String last() {
        return last;
    }

    /** The client is told of each kind of attempt once, until this is called. */
    public static synchronized void tellAgain() {
        TOLD.clear();
    }

    static synchronized void record(boolean isForbidden, String method, String what) {
        last = what;
        count++;
        if (isForbidden) forbiddenCount++;
        String line = MARK + isForbidden + "\t" + method + "\t" + what + "\n";
        try {
            if (TOLD.add(line)) CLIENT.write(line.getBytes(StandardCharsets.UTF_8));
        } catch (IOException clientIsGone) {
            Runtime.getRuntime().halt(1);
        }
    }
}
