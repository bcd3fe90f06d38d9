package tasseo.recorder;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;

/**
 * Starts the {@link Agent} in a JVM that is new enough for it. {@code command.py} marks this one
 * class as Java 5's, so it may use nothing that came later: no lambda, and no {@code +} on strings.
 */
public final class Premain {
  private static final double OLDEST_CLASS_VERSION = 61;

  private static boolean hasStarted;

  private Premain() {}

  /** Takes the folder of the exchange. */
  public static void premain(String folder, Instrumentation instrumentation) throws IOException {
    if (hasStarted) {
      return; // a program that forks with its own JVM's options names the agent twice
    }
    hasStarted = true;
    if (Double.parseDouble(System.getProperty("java.class.version")) >= OLDEST_CLASS_VERSION) {
      Agent.start(new File(folder), instrumentation);
    } else {
      note(new File(folder), "old", System.getProperty("java.version"));
    }
  }

  /** Leaves a line for Tasseo to turn into a message, since the JVM's output is the program's. */
  static void note(File exchange, String kind, String subject) throws IOException {
    OutputStream notes = new FileOutputStream(new File(exchange, "notes"), true);
    try {
      notes.write(kind.concat(" ").concat(subject).concat("\n").getBytes("UTF-8"));
    } finally {
      notes.close();
    }
  }
}
