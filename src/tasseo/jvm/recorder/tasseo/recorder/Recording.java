package tasseo.recorder;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.locks.LockSupport;

/** A plan of what to record, and the trace that it is recorded into. */
final class Recording {
  private static final long FLUSH_MILLIS = 250;

  /** A visit costs about as much as reading this many elements of an array. */
  private static final int WORK_OF_VISIT = 50;

  /** A run that is only checked has nothing to record. */
  private static final List<String> NO_PLAN = List.of("0\t0\t0\tfalse");

  final Path folder;
  final Trace trace;
  final Budget budget;
  /** Whether repeated samples and the characters of every string are kept. */
  final boolean isVerbatim;
  /** Whether claims are being tested, and nothing is recorded. */
  final boolean isChecking;

  private final List<Table> tables = new ArrayList<>();
  private final List<Site> sites = new ArrayList<>();
  private final Map<Class<?>, Boolean> running = Collections.synchronizedMap(new WeakHashMap<>());
  private volatile Run run;
  private volatile boolean isEnding;

  /** Reads {@code plan} in the folder, as {@code plan.py} wrote it. The trace goes beside it. */
  Recording(Path folder) throws IOException {
    this.folder = folder;
    Path plan = folder.resolve("plan");
    isChecking = Files.exists(folder.resolve("checks"));
    Iterator<String> lines = (Files.exists(plan) ? Files.readAllLines(plan) : NO_PLAN).iterator();
    String[] limits = lines.next().split("\t");
    isVerbatim = Boolean.parseBoolean(limits[3]);
    trace = new Trace(folder, isVerbatim);
    budget =
        new Budget(Long.parseLong(limits[0]), Long.parseLong(limits[1]), Long.parseLong(limits[2]));
    while (lines.hasNext()) {
      String[] words = lines.next().split("\t", -1);
      if (words[0].equals("site")) {
        sites.add(new Site(tables(words[1]), tables(words[2]), tables(words[3])));
        continue;
      }
      Column[] columns = new Column[Integer.parseInt(words[1])];
      for (int i = 0; i < columns.length; i++) {
        String[] parts = lines.next().split("\t", -1);
        Column.Op op = Column.Op.valueOf(parts[0]);
        Words.Sort sort = Words.Sort.valueOf(parts[2]);
        columns[i] = new Column(op, Integer.parseInt(parts[1]), sort, parts[3], parts[4]);
      }
      tables.add(new Table(tables.size(), columns, words[0].equals("exit"), this));
    }
  }

  private Table[] tables(String numbers) {
    String[] ids = numbers.isEmpty() ? new String[0] : numbers.split(" ");
    Table[] found = new Table[ids.length];
    for (int i = 0; i < ids.length; i++) {
      found[i] = tables.get(Integer.parseInt(ids[i]));
    }
    return found;
  }

  /** The recording of a JVM that is one run as a whole, or null if none is asked for. */
  static Recording fromSystemProperties() {
    String folder = System.getProperty("tasseo.trace");
    if (folder == null) {
      return null;
    }
    try {
      Recording recording = new Recording(Path.of(folder));
      recording.trace.startRun(Integer.getInteger("tasseo.run", -1));
      recording.flushUntilTheEnd();
      return recording;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** A daemon in the JVM's own group, where a program that counts its threads will not look. */
  static Thread hiddenThread(Runnable task, String name) {
    ThreadGroup system = Thread.currentThread().getThreadGroup();
    while (system.getParent() != null) {
      system = system.getParent();
    }
    Thread thread = new Thread(system, task, name, 0, false);
    thread.setDaemon(true);
    return thread;
  }

  private void flushUntilTheEnd() {
    hiddenThread(this::flushRegularly, "tasseo-flush").start();
    try {
      Runtime.getRuntime().addShutdownHook(hiddenThread(this::end, "tasseo-end"));
    } catch (IllegalStateException alreadyShuttingDown) {
      end();
    }
  }

  private void flushRegularly() {
    while (true) {
      LockSupport.parkNanos(FLUSH_MILLIS * 1_000_000);
      Thread.interrupted();
      flush();
    }
  }

  /** The program's own shutdown hooks may still be running, so from now on nothing is buffered. */
  private void end() {
    isEnding = true;
    flush();
  }

  void flush() {
    for (Table table : tables) {
      table.flush();
    }
    trace.flush();
  }

  void start(Run next, int number) {
    trace.startRun(number);
    for (Table table : tables) {
      table.startRun();
    }
    run = next;
  }

  /** The run in a shared JVM, or null in a JVM of the program's own. */
  Run run() {
    return run;
  }

  Site site(int id) {
    return sites.get(id);
  }

  int siteCount() {
    return sites.size();
  }

  /** Every loop and method comes by here, so this is also where a stopped run is unwound. */
  Site arriveAt(int id) {
    Run current = run;
    if (current != null) {
      current.spend(WORK_OF_VISIT);
      current.unwindIfStopped();
    }
    return sites.get(id);
  }

  void spend(int work) {
    Run current = run;
    if (current != null) {
      current.spend(work);
    }
  }

  boolean isStopped() {
    Run current = run;
    return current != null && current.isStopped();
  }

  boolean isEnding() {
    return isEnding;
  }

  /** Code of this class is running, so its initialiser and those of its superclasses have begun. */
  void noteCodeOf(Class<?> owner) {
    for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
      running.put(type, true);
    }
  }

  boolean hasRunCodeOf(Class<?> type) {
    return running.containsKey(type);
  }
}
