package tasseo.explorer.running;

import tasseo.common.Json;
import tasseo.explorer.model.Catalogue;
import tasseo.explorer.probes.MethodProbes;
import tasseo.explorer.probes.Routine;
import tasseo.explorer.probes.Weaver;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** One compiled version of the sources, with probes woven in. */
public final class Program {
    private static final Map<Object, Program> READ = new LinkedHashMap<>();
    private static Weaver weaver;

    private final URL[] classpath;
    private final Map<String, byte[]> originals = new TreeMap<>();
    private final Map<String, byte[]> woven = new HashMap<>();
    private final Map<String, Routine> routines = new LinkedHashMap<>();
    private final Catalogue catalogue;

    private Program(Map<String, Object> build) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (String each : Json.<String>list(build.get("classpath"))) {
            urls.add(Path.of(each).toUri().toURL());
        }
        classpath = urls.toArray(new URL[0]);
        try (ZipFile jar = new ZipFile((String) build.get("classes"))) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                String name = entry.getName();
                if (!name.endsWith(".class") || name.endsWith("-info.class")) continue;
                name = name.substring(0, name.length() - ".class".length()).replace('/', '.');
                originals.put(name, jar.getInputStream(entry).readAllBytes());
            }
        }
        ClassLoader model = new Loader(originals);
        for (String name : originals.keySet()) {
            boolean isWoven = weave(name, false, model) || weave(name, true, model);
            if (!isWoven) woven.put(name, originals.get(name));
        }
        boolean isPackageOpen = Boolean.TRUE.equals(build.get("isPackageOpen"));
        catalogue = new Catalogue(originals.keySet(), model, isPackageOpen);
    }

    public static void useWeaver(Weaver forThisJdk) {
        weaver = forThisJdk;
    }

    static Weaver weaver() {
        return weaver;
    }

    /** Takes what {@code Build.to_json} gives. */
    public static Program read(Object json) {
        try {
            if (!READ.containsKey(json)) READ.put(json, new Program(Json.object(json)));
            return READ.get(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Every version that has been read. */
    public static Collection<Program> all() {
        return READ.values();
    }

    private boolean weave(String owner, boolean isLight, ClassLoader model) {
        List<Routine> found = new ArrayList<>();
        Weaver.Methods methods =
                (modifiers, name, descriptor, code) -> {
                    var probes =
                            new MethodProbes(
                                    owner,
                                    modifiers,
                                    name,
                                    descriptor,
                                    code,
                                    this::declares,
                                    isLight);
                    found.add(probes.routine);
                    return probes;
                };
        try {
            woven.put(owner, weaver.weave(originals.get(owner), methods, model));
        } catch (IndexOutOfBoundsException | IllegalArgumentException tooLarge) {
            return false;
        }
        for (Routine each : found) {
            // A bridge may differ from its method only in the result.
            if (!each.isSynthetic() || !routines.containsKey(each.name)) {
                routines.put(each.name, each);
            }
        }
        return true;
    }

    public boolean declares(String binaryName) {
        return originals.containsKey(binaryName);
    }

    public Catalogue catalogue() {
        return catalogue;
    }

    /** By name, in the order of their classes. */
    public Map<String, Routine> routines() {
        return routines;
    }

    URLClassLoader newLoader() {
        return new Loader(woven);
    }

    /** It holds the libraries too, since they may extend the program or share its packages. */
    private final class Loader extends URLClassLoader {
        private final Map<String, byte[]> classes;

        Loader(Map<String, byte[]> classes) {
            super(classpath, Program.class.getClassLoader());
            this.classes = classes;
            setDefaultAssertionStatus(true);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] code = classes.get(name);
            return code == null ? super.findClass(name) : defineClass(name, code, 0, code.length);
        }
    }
}
