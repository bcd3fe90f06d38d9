package tasseo.recorder;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.PrivilegedAction;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/**
 * Loads instrumented stand-ins for the project's classes, in each JVM that a command starts.
 *
 * <p>Only the JVM knows its classpath, whatever built it. So it asks {@code command.py}, through
 * files in a folder, for the stand-ins of the classes in one folder or jar. A question holds the
 * JVM's home, its version, that origin, and the classpath, a line each. The answer is the folder of
 * stand-ins, or nothing. Beside each is a copy of the class that it stands in for.
 */
final class Agent implements ClassFileTransformer {
  private static final long ANSWER_POLL_MILLIS = 10;
  private static final long WATCH_MILLIS = 200;
  private static final int STATUS_OF_ORPHAN = 130;

  private final Instrumentation instrumentation;
  private final File exchange;
  /** The top-level classes of the sources. */
  private final Set<String> wanted;

  private final Map<String, String> answers = new HashMap<>();

  private Agent(Instrumentation instrumentation, File exchange) throws IOException {
    this.instrumentation = instrumentation;
    this.exchange = exchange;
    wanted = new HashSet<>(List.of(text(new File(exchange, "wanted")).split("\n")));
  }

  static void start(File exchange, Instrumentation instrumentation) throws IOException {
    Agent agent = new Agent(instrumentation, exchange);
    agent.haltWithTasseo();
    // Asking early has the compiler run now, and not within some test's time limit.
    agent.standInsFor("", null);
    instrumentation.addTransformer(agent);
    instrumentation.addTransformer(agent.new RedefinitionWatch(), true);
  }

  /** Sees what other agents do to the JDK's classes, and changes nothing. */
  private final class RedefinitionWatch implements ClassFileTransformer {
    @Override
    public byte[] transform(
        ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] code) {
      if (loader == null && redefined != null && Containers.noteRedefined(redefined)) {
        note("mocked", redefined.getName());
      }
      return null;
    }
  }

  private void note(String kind, String subject) {
    try {
      Premain.note(exchange, kind, subject);
    } catch (IOException | SecurityException failure) {
      System.err.println("tasseo: " + kind + ": " + subject);
    }
  }

  /** No signal reaches every JVM: a build's daemon detaches itself, and Tasseo may be killed. */
  private void haltWithTasseo() throws IOException {
    File lease = new File(exchange, "lease");
    ProcessHandle tasseo = ProcessHandle.of(Long.parseLong(text(lease))).orElse(null);
    Runnable watch =
        new Runnable() {
          @Override
          public void run() {
            while (lease.exists() && (tasseo == null || tasseo.isAlive())) {
              LockSupport.parkNanos(WATCH_MILLIS * 1_000_000);
              Thread.interrupted();
            }
            Runtime.getRuntime().halt(STATUS_OF_ORPHAN);
          }
        };
    Recording.hiddenThread(watch, "tasseo-watch").start();
  }

  @Override
  public byte[] transform(
      Module module,
      ClassLoader loader,
      String name,
      Class<?> redefined,
      ProtectionDomain domain,
      byte[] built) {
    if (name == null || redefined != null) {
      return null;
    }
    if (name.startsWith("org/jacoco/agent/rt/internal") && name.endsWith("/Agent")) {
      return silenceJacoco(built);
    }
    if (loader == null || !wanted.contains(topLevel(name))) {
      return null;
    }
    return Privileged.run(
        new PrivilegedAction<>() {
          @Override
          public byte[] run() {
            try {
              return standIn(module, loader, name, domain, built);
            } catch (IOException | SecurityException failure) {
              note("failed", name + ": " + failure);
              return null;
            }
          }
        });
  }

  private byte[] standIn(
      Module module, ClassLoader loader, String name, ProtectionDomain domain, byte[] built)
      throws IOException {
    boolean hasOrigin = domain != null && domain.getCodeSource() != null;
    String origin = hasOrigin ? pathOf(domain.getCodeSource().getLocation()) : "";
    String folder = origin.isEmpty() ? "" : standInsFor(origin, loader);
    File standIn = new File(folder, name + ".class");
    File original = new File(folder, name + ".built");
    if (folder.isEmpty() || !standIn.exists()) {
      return null;
    }
    if (original.exists() && !Arrays.equals(bytes(original), built)) {
      note("changed", name);
      return null;
    }
    openToRecorder(module, module.isNamed() ? module.getPackages() : Set.of());
    // See Containers and Initialization.
    openToRecorder(Object.class.getModule(), Set.of("java.util", "jdk.internal.misc"));
    Probe.recording(); // starts it now, before the program can change the system properties
    return bytes(standIn);
  }

  /**
   * JaCoCo knows a class by its checksum, so what it records of stand-ins is of no use, and would
   * replace the build's data. This has it use its own output that writes nothing, whose name has
   * the same length.
   */
  private byte[] silenceJacoco(byte[] agentClass) {
    note("jacoco", "");
    String code = new String(agentClass, ISO_8859_1);
    return code.replace("/output/FileOutput", "/output/NoneOutput").getBytes(ISO_8859_1);
  }

  private static String topLevel(String name) {
    int nested = name.indexOf('$');
    return nested < 0 ? name : name.substring(0, nested);
  }

  private void openToRecorder(Module module, Set<String> packages) {
    Module recorder = Agent.class.getModule();
    Map<String, Set<Module>> opened = new HashMap<>();
    for (String each : packages) {
      if (!module.isOpen(each, recorder)) {
        opened.put(each, Set.of(recorder));
      }
    }
    if (!opened.isEmpty()) {
      instrumentation.redefineModule(
          module, Set.of(recorder), Map.of(), opened, Set.of(), Map.of());
    }
  }

  private synchronized String standInsFor(String origin, ClassLoader loader) throws IOException {
    String answer = answers.get(origin);
    if (answer == null) {
      List<String> lines = new ArrayList<>();
      lines.add(System.getProperty("java.home"));
      lines.add(Integer.toString(Runtime.version().feature()));
      lines.add(origin);
      lines.addAll(classpathOf(loader));
      answer = ask(String.join("\n", lines));
      answers.put(origin, answer);
    }
    return answer;
  }

  private static List<String> classpathOf(ClassLoader innermost) {
    List<String> entries = new ArrayList<>();
    for (ClassLoader loader = innermost; loader != null; loader = loader.getParent()) {
      for (URL url : loader instanceof URLClassLoader urls ? urls.getURLs() : new URL[0]) {
        entries.add(pathOf(url));
      }
    }
    for (String property : List.of("jdk.module.path", "java.class.path")) {
      for (String entry : System.getProperty(property, "").split(File.pathSeparator)) {
        File file = new File(entry).getAbsoluteFile();
        if (!entry.isEmpty()) {
          entries.add(file.getPath());
        }
        // An entry of the module path may be a folder of modules.
        File[] modules = property.equals("jdk.module.path") ? file.listFiles() : null;
        for (int i = 0; !entry.isEmpty() && modules != null && i < modules.length; i++) {
          if (modules[i].getName().endsWith(".jar")
              || new File(modules[i], "module-info.class").exists()) {
            entries.add(modules[i].getPath());
          }
        }
      }
    }
    return entries;
  }

  /** The file that the URL names, or nothing if it names something else. */
  private static String pathOf(URL url) {
    if (url == null || !url.getProtocol().equals("file")) {
      return "";
    }
    try {
      return new File(url.toURI()).getPath();
    } catch (URISyntaxException | IllegalArgumentException unescaped) {
      return new File(url.getPath()).getAbsolutePath();
    }
  }

  private String ask(String question) throws IOException {
    String stem = ProcessHandle.current().pid() + "-" + System.nanoTime();
    File draft = new File(exchange, stem + ".draft");
    try (OutputStream stream = new FileOutputStream(draft)) {
      stream.write(question.getBytes(UTF_8));
    }
    if (!draft.renameTo(new File(exchange, stem + ".question"))) {
      throw new IOException("cannot rename " + draft);
    }
    File answer = new File(exchange, stem + ".answer");
    boolean wasInterrupted = false;
    while (!answer.exists()) {
      try {
        Thread.sleep(ANSWER_POLL_MILLIS);
      } catch (InterruptedException meantForTheProgram) {
        wasInterrupted = true;
      }
    }
    if (wasInterrupted) {
      Thread.currentThread().interrupt();
    }
    return text(answer);
  }

  private static String text(File file) throws IOException {
    return new String(bytes(file), UTF_8);
  }

  private static byte[] bytes(File file) throws IOException {
    try (InputStream stream = new FileInputStream(file)) {
      return stream.readAllBytes();
    }
  }
}
