package tasseo.recorder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ConcurrentModificationException;
import java.util.List;
import tasseo.recorder.Check.Formulas;

/**
 * How each claim fared in one run. {@code checker/tally.py} writes the {@code checks} file that
 * this reads, and reads the {@code .counts} and {@code .refuted} files that this writes.
 *
 * <p>The counts are mapped into memory, so they are whole however the JVM ends.
 */
final class Tally {
  private enum Mode {
    HOLDS,
    SAME_OBJECT,
    SAME_VALUE
  }

  /** The last three are numbers of formulas; a claim that needs no {@code excuse} has -1. */
  private record Test(int slot, Mode mode, boolean isCostly, int excuse, int claim, int[] shown) {}

  private record Plan(long budgetNanos, int slots, Test[][] groups) {}

  /** Stands for a value that was not read. */
  static final Error UNKNOWN = new Error("not evaluated");

  /** Stands for a value that only the program's own code could give. */
  static final Error UNREADABLE = new Error("not readable");

  private static final int HELD = 0;
  private static final int EXCUSED = 1;
  private static final int SKIPPED = 2;
  private static final int UNREAD = 3;
  private static final int REFUTED = 4;
  private static final int OUTCOMES = 5;

  /** A claim is set aside once it has cost more than this share of the time that is left. */
  private static final int SHARES = 8;

  private final Recording recording;
  private final int run;
  private final Plan plan;
  /** Open from the start, since a security manager may later forbid opening it. */
  private final OutputStream refutations;

  private final LongBuffer counts;
  private final boolean[] isRefuted;
  private final Object[][] firstValues;
  private final long[] spentNanos;
  private long leftNanos; // threads may lose each other's updates, which only makes it lenient

  Tally(Recording recording, Tally previous) {
    this.recording = recording;
    run = recording.trace.run();
    String name = run + "_" + ProcessHandle.current().pid() + "_" + System.nanoTime();
    String stem = recording.folder.resolve(name).toString();
    boolean wasInterrupted = Thread.interrupted(); // or the channel would close itself
    try (RandomAccessFile file = new RandomAccessFile(stem + ".counts", "rw")) {
      boolean isSameProgram = previous != null && previous.recording == recording;
      plan = isSameProgram ? previous.plan : read(recording);
      if (previous != null) {
        previous.refutations.close();
      }
      refutations = new FileOutputStream(stem + ".refuted");
      long bytes = (long) Long.BYTES * OUTCOMES * plan.slots;
      var mapped = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, bytes);
      counts = mapped.order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
    } catch (IOException failure) {
      throw abandon(failure);
    } finally {
      if (wasInterrupted) {
        Thread.currentThread().interrupt();
      }
    }
    isRefuted = new boolean[plan.slots];
    firstValues = new Object[plan.slots][];
    spentNanos = new long[plan.slots];
    leftNanos = plan.budgetNanos;
  }

  private static Plan read(Recording recording) throws IOException {
    List<String> lines = Files.readAllLines(recording.folder.resolve("checks"));
    Test[][] groups = new Test[lines.size() - 2][];
    for (int group = 0; group < groups.length; group++) {
      String[] tests = lines.get(group + 2).split("\t");
      groups[group] = new Test[tests.length];
      for (int i = 0; i < tests.length; i++) {
        groups[group][i] = parse(tests[i].split(" "));
      }
    }
    return new Plan(Long.parseLong(lines.get(0)), Integer.parseInt(lines.get(1)), groups);
  }

  private static Test parse(String[] words) {
    int[] shown = new int[words.length - 5];
    for (int i = 0; i < shown.length; i++) {
      shown[i] = Integer.parseInt(words[i + 5]);
    }
    return new Test(
        Integer.parseInt(words[0]),
        Mode.valueOf(words[1]),
        Boolean.parseBoolean(words[2]),
        Integer.parseInt(words[3]),
        Integer.parseInt(words[4]),
        shown);
  }

  boolean isFor(Recording other) {
    return recording == other && run == other.trace.run();
  }

  boolean canAfford(int slot) {
    return spentNanos[slot] * SHARES <= Math.max(0, leftNanos);
  }

  void charge(int slot, long start) {
    long nanos = System.nanoTime() - start;
    spentNanos[slot] += nanos;
    leftNanos -= nanos;
  }

  void test(int group, Formulas formulas) {
    for (Test test : plan.groups[group]) {
      if (isRefuted[test.slot]) {
        continue;
      }
      if (!test.isCostly) {
        evaluate(test, formulas);
      } else if (canAfford(test.slot)) {
        long start = System.nanoTime();
        evaluate(test, formulas);
        charge(test.slot, start);
      } else {
        count(test, SKIPPED);
      }
    }
  }

  private void evaluate(Test test, Formulas formulas) {
    try {
      if (test.excuse >= 0 && (Boolean) formulas.evaluate(test.excuse)) {
        count(test, EXCUSED);
      } else if (holds(test, formulas.evaluate(test.claim))) {
        count(test, HELD);
      } else {
        refute(test, formulas, "");
      }
    } catch (ConcurrentModificationException | SecurityException notTheClaimsFault) {
      count(test, SKIPPED);
    } catch (Exception | AssertionError thrown) {
      refute(test, formulas, thrown.getClass().getName());
    } catch (Throwable noVerdict) { // such as a full stack, or the end of the run
      count(test, noVerdict == UNREADABLE ? UNREAD : SKIPPED);
    }
  }

  private boolean holds(Test test, Object value) {
    if (test.mode == Mode.HOLDS) {
      return (Boolean) value;
    }
    Object first = first(test, value);
    return first == value || (test.mode == Mode.SAME_VALUE && first != null && first.equals(value));
  }

  private synchronized Object first(Test test, Object value) {
    if (firstValues[test.slot] == null) {
      firstValues[test.slot] = new Object[] {value};
    }
    return firstValues[test.slot][0];
  }

  private synchronized void count(Test test, int outcome) {
    int position = OUTCOMES * test.slot + outcome;
    counts.put(position, counts.get(position) + 1);
  }

  /** Writes the slot, the test method, what was thrown, an earlier value, and the shown values. */
  private void refute(Test test, Formulas formulas, String thrown) {
    if (recording.isStopped()) {
      return;
    }
    count(test, REFUTED); // which stands even if the stack is too full to describe it
    Object[] first = firstValues[test.slot];
    StringBuilder line = new StringBuilder().append(test.slot);
    append(line, Display.runningTest());
    append(line, thrown);
    append(line, first == null ? "" : Display.of(first[0]));
    for (int formula : test.shown) {
      append(line, shown(formulas, formula));
    }
    write(line.append('\n').toString());
    isRefuted[test.slot] = true;
  }

  /** Escapes as in a URL. The JDK's encoder reads a property, which the program may forbid. */
  private static void append(StringBuilder line, String word) {
    line.append(' ');
    for (byte each : word.getBytes(UTF_8)) {
      line.append('%').append(Character.forDigit(each >> 4 & 15, 16));
      line.append(Character.forDigit(each & 15, 16));
    }
  }

  private static String shown(Formulas formulas, int formula) {
    try {
      return Display.of(formulas.evaluate(formula));
    } catch (Throwable hasNoValue) {
      return "";
    }
  }

  private synchronized void write(String line) {
    try {
      refutations.write(line.getBytes(UTF_8));
    } catch (IOException failure) {
      throw abandon(failure);
    }
  }

  /** A full disk must not reach the program as an exception of its own to catch. */
  private static Error abandon(IOException failure) {
    System.err.println("tasseo: cannot write the results: " + failure.getMessage());
    Runtime.getRuntime().halt(2);
    return UNKNOWN;
  }
}
