package tasseo.recorder;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives one run the program's classes afresh, and with them fresh static state.
 *
 * <p>Searching a classpath costs a short run more than the program does. So the program's own
 * classes are read once for all runs.
 */
final class RunLoader extends URLClassLoader {
  /** What the loaders of one program share. */
  static final class Classes {
    private final URL[] classpath;
    private final CodeSource origin;
    private final Map<String, byte[]> own = new HashMap<>();

    /** The first entry is the folder of the program's own classes. */
    Classes(List<String> entries) throws IOException {
      classpath = new URL[entries.size()];
      for (int i = 0; i < classpath.length; i++) {
        classpath[i] = Path.of(entries.get(i)).toUri().toURL();
      }
      origin = new CodeSource(classpath[0], (CodeSigner[]) null);
      read(Path.of(entries.get(0)), "");
    }

    private void read(Path folder, String prefix) throws IOException {
      for (String name : folder.toFile().list()) {
        Path path = folder.resolve(name);
        if (name.endsWith(".class")) {
          own.put(prefix + name.substring(0, name.lastIndexOf('.')), Files.readAllBytes(path));
        } else if (Files.isDirectory(path)) {
          read(path, prefix + name + ".");
        }
      }
    }
  }

  static {
    registerAsParallelCapable();
  }

  private final Classes classes;

  RunLoader(Classes classes) {
    super(classes.classpath);
    this.classes = classes;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    byte[] code = classes.own.get(name);
    if (code == null) {
      if (name.startsWith("org.mockito.")) {
        Containers.distrustAll();
      }
      boolean isShared = name.startsWith("java.") || name.startsWith("tasseo.recorder.");
      return isShared ? Class.forName(name, false, getParent()) : super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : defineClass(name, code, 0, code.length, classes.origin);
    }
  }
}
