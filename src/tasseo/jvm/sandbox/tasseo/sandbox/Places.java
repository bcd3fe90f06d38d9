package tasseo.sandbox;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Where a path leads, seen from the sandbox. The folders come from {@code runtime/sandbox.py}. */
final class Places {
    enum Place {
        /** Files of the code's own making, such as temporary ones. */
        SCRATCH,
        /** In the scratch folder too, but outside the sandbox the user's own files are here. */
        WORKING_FOLDER,
        /** The JDK and the classpath. */
        READABLE,
        OUTSIDE
    }

    private final Path scratch = Path.of(System.getProperty("tasseo.scratch"));
    private final Path work = Path.of(System.getProperty("user.dir"));
    private final Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
    private final List<Path> readable = new ArrayList<>();

    Places() {
        for (String each : System.getProperty("tasseo.readable").split(File.pathSeparator)) {
            readable.add(Path.of(each));
        }
    }

    boolean isTemporaryFolder(Path path) {
        return path.normalize().equals(temporary);
    }

    Place of(Path path) {
        Path absolute = work.resolve(path);
        Path spelled = absolute.normalize();
        if (!spelled.startsWith(scratch)) {
            // A `..` after a link leads somewhere other than it seems to.
            Path meant = spelled.equals(absolute) ? spelled : real(absolute);
            for (Path each : readable) {
                if (meant != null && meant.startsWith(each)) return Place.READABLE;
            }
            return Place.OUTSIDE;
        }
        Path real = real(absolute);
        if (real == null || !real.startsWith(path.isAbsolute() ? scratch : work)) {
            return Place.OUTSIDE;
        }
        return real.startsWith(work) || real.equals(scratch) ? Place.WORKING_FOLDER : Place.SCRATCH;
    }

    /** The path with its links followed, as far as it exists. Null for a link to nothing. */
    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException missing) {
            if (path.getParent() == null || Files.exists(path, LinkOption.NOFOLLOW_LINKS))
                return null;
            Path parent = real(path.getParent());
            return parent == null ? null : parent.resolve(path.getFileName()).normalize();
        }
    }
}
