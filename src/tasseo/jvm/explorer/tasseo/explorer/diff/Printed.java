package tasseo.explorer.diff;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** What the program writes to standard output. */
final class Printed extends OutputStream {
    private static final int MAX_BYTES = 10_000;
    private static final Printed ONLY = new Printed();
    private static final PrintStream STREAM = new PrintStream(ONLY, true, StandardCharsets.UTF_8);

    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();

    private Printed() {}

    static Printed fromNowOn() {
        System.setOut(STREAM);
        return ONLY;
    }

    @Override
    public void write(int octet) {
        if (kept.size() < MAX_BYTES) kept.write(octet);
    }

    /** What was written since the last time. */
    String take() {
        String text = kept.size() == 0 ? "" : kept.toString(StandardCharsets.UTF_8);
        kept.reset();
        return text;
    }
}
