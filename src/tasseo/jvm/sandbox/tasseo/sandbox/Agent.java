package tasseo.sandbox;

import java.io.IOException;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Puts the guarded classes in the place of the JDK's. If that fails, the JVM does not start. */
public final class Agent {
    private Agent() {}

    /** The argument is the archive that {@link Weaving} made for this JDK. */
    public static void premain(String archive, Instrumentation jvm)
            throws IOException, ClassNotFoundException, UnmodifiableClassException {
        Set<Module> guards = Set.of(Guard.class.getModule());
        List<ClassDefinition> guarded = new ArrayList<>();
        try (ZipFile classes = new ZipFile(archive)) {
            if (!Runtime.version().toString().equals(classes.getComment())) {
                throw new IOException(archive + " was made for another JDK.");
            }
            for (ZipEntry entry : Collections.list(classes.entries())) {
                Class<?> type =
                        Class.forName(entry.getName(), false, ClassLoader.getSystemClassLoader());
                guarded.add(
                        new ClassDefinition(type, classes.getInputStream(entry).readAllBytes()));
                if (!type.getModule().canRead(Guard.class.getModule())) {
                    jvm.redefineModule(
                            type.getModule(), guards, Map.of(), Map.of(), Set.of(), Map.of());
                }
            }
        }
        var opened = Map.of("java.io", guards, "sun.nio.fs", guards);
        jvm.redefineModule(
                Object.class.getModule(), Set.of(), Map.of(), opened, Set.of(), Map.of());
        Guard.prepare();
        jvm.redefineClasses(guarded.toArray(new ClassDefinition[0]));
    }
}
