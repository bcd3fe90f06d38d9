package tasseo.search.util;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** The text files that ship beside the classes. */
public final class Resources {
    private Resources() {}

    public static String textOf(String resource) {
        try (InputStream stream = Resources.class.getResourceAsStream(resource)) {
            return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    /** A resource's lines, without the blank ones and the comments. */
    public static List<String> linesOf(String resource) {
        List<String> lines = new ArrayList<>(List.of(textOf(resource).split("\n")));
        lines.removeIf(line -> line.isBlank() || line.startsWith("#"));
        return lines;
    }
}
