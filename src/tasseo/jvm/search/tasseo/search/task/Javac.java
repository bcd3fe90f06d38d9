package tasseo.search.task;

import tasseo.search.util.BadInput;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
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

/** The JDK's compiler, run in memory. */
public final class Javac {
    /** The compiler's first complaint. */
    public static final class Rejection extends Exception {
        private static final long serialVersionUID = 1;
        public final long position;

        Rejection(Diagnostic<?> error) {
            super(
                    String.join(
                                    "; ",
                                    error.getMessage(Locale.ROOT)
                                            .replaceAll("\\n\\s*location:.*", "")
                                            .split("\\s*\\n\\s*"))
                            .replaceAll(" +", " "));
            position = error.getPosition();
        }
    }

    private static JavaCompiler compiler;
    private static StandardJavaFileManager files;

    private Javac() {}

    /** Compiles one source file against the task's class path, and loads its class. */
    public static synchronized Class<?> load(String className, String source, Task task)
            throws Rejection {
        if (compiler == null) {
            compiler = ToolProvider.getSystemJavaCompiler();
            files = compiler.getStandardFileManager(null, null, null);
        }
        Map<String, ByteArrayOutputStream> classes = new HashMap<>();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        List<String> options =
                List.of(
                        "-proc:none",
                        "-implicit:none",
                        "-nowarn",
                        "-XDstringConcat=inline",
                        "-classpath",
                        task.classpath.isEmpty()
                                ? System.getProperty("java.class.path")
                                : String.join(File.pathSeparator, task.classpath));
        compiler.getTask(
                        Writer.nullWriter(),
                        into(classes),
                        diagnostics,
                        options,
                        null,
                        List.of(file(className, source)))
                .call();
        for (Diagnostic<?> diagnostic : diagnostics.getDiagnostics()) {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR) throw new Rejection(diagnostic);
        }
        try {
            return new MemoryLoader(classes, task.loader).loadClass(className);
        } catch (ClassNotFoundException missing) {
            throw new BadInput("The source declares no class " + className + ".");
        }
    }

    private static JavaFileObject file(String className, String source) {
        return new SimpleJavaFileObject(
                URI.create("memory:/" + className + ".java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return source;
            }
        };
    }

    private static JavaFileManager into(Map<String, ByteArrayOutputStream> classes) {
        return new ForwardingJavaFileManager<>(files) {
            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
                return new SimpleJavaFileObject(URI.create("memory:/output.class"), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return classes.computeIfAbsent(name, unused -> new ByteArrayOutputStream());
                    }
                };
            }
        };
    }

    /** Prefers its own classes, since the user's class path may have a Solution too. */
    private static final class MemoryLoader extends ClassLoader {
        private final Map<String, ByteArrayOutputStream> classes;

        MemoryLoader(Map<String, ByteArrayOutputStream> classes, ClassLoader parent) {
            super(parent);
            this.classes = classes;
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
