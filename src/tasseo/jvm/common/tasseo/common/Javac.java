package tasseo.common;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** The JDK's compiler, kept warm: from files to files, or from a string to a loaded class. */
public final class Javac {
    /** The compiler's first complaint, on one line. */
    public static final class Rejection extends Exception {
        private static final long serialVersionUID = 1;
        public final long position;

        Rejection(Diagnostic<?> error) {
            super(
                    error.getMessage(Locale.ROOT)
                            .replaceAll("\\n\\s*location:.*", "")
                            .replaceAll("\\s*\\n\\s*", "; ")
                            .replaceAll(" +", " "));
            position = error.getPosition();
        }
    }

    private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
    private static final StandardJavaFileManager FILES =
            COMPILER.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);

    private Javac() {}

    /** Compiles the files, and gives each error's path, line, position and message. */
    public static synchronized List<Map<String, Object>> compile(
            List<String> paths, List<String> options) throws IOException {
        List<Map<String, Object>> errors = new ArrayList<>();
        for (var error : errorsOf(FILES, FILES.getJavaFileObjectsFromStrings(paths), options)) {
            errors.add(
                    Json.of("path", error.getSource() == null ? "" : error.getSource().getName())
                            .and("line", error.getLineNumber())
                            .and("position", error.getPosition())
                            .and("message", error.getMessage(Locale.ROOT)));
        }
        FILES.flush();
        return errors;
    }

    /** Compiles one source in memory. Its classes hide those of the same name in the parent. */
    public static synchronized Class<?> load(
            String className, String source, List<String> options, ClassLoader parent)
            throws Rejection, ClassNotFoundException {
        MemoryLoader loader = new MemoryLoader(parent);
        var errors = errorsOf(loader.receiver(), List.of(file(className, source)), options);
        if (!errors.isEmpty()) throw new Rejection(errors.get(0));
        return loader.loadClass(className);
    }

    private static List<Diagnostic<? extends JavaFileObject>> errorsOf(
            JavaFileManager files,
            Iterable<? extends JavaFileObject> sources,
            List<String> options) {
        var diagnostics = new DiagnosticCollector<JavaFileObject>();
        COMPILER.getTask(Writer.nullWriter(), files, diagnostics, options, null, sources).call();
        var errors = new ArrayList<>(diagnostics.getDiagnostics());
        errors.removeIf(each -> each.getKind() != Diagnostic.Kind.ERROR);
        return errors;
    }

    private static JavaFileObject file(String className, String source) {
        URI name = URI.create("memory:/" + className + ".java");
        return new SimpleJavaFileObject(name, JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return source;
            }
        };
    }

    private static final class MemoryLoader extends ClassLoader {
        private final Map<String, ByteArrayOutputStream> classes = new HashMap<>();

        MemoryLoader(ClassLoader parent) {
            super(parent);
        }

        JavaFileManager receiver() {
            return new ForwardingJavaFileManager<>(FILES) {
                @Override
                public JavaFileObject getJavaFileForOutput(
                        Location location,
                        String name,
                        JavaFileObject.Kind kind,
                        FileObject sibling) {
                    return new SimpleJavaFileObject(URI.create("memory:/output.class"), kind) {
                        @Override
                        public OutputStream openOutputStream() {
                            return classes.computeIfAbsent(
                                    name, unused -> new ByteArrayOutputStream());
                        }
                    };
                }
            };
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve)
                throws ClassNotFoundException {
            if (!classes.containsKey(name)) return super.loadClass(name, resolve);
            Class<?> loaded = findLoadedClass(name);
            byte[] code = classes.get(name).toByteArray();
            return loaded != null ? loaded : defineClass(name, code, 0, code.length);
        }
    }
}
