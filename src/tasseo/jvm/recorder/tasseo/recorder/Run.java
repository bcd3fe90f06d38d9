package tasseo.recorder;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.Charset;

/**
 * One run of a program in a JVM that it shares with other runs, one after the other.
 *
 * <p>A run ends as a JVM would: when its last non-daemon thread does, or at {@code System.exit}.
 * To stop it, every probe throws. Its {@code finally} blocks then still run, but unobserved.
 */
final class Run extends ThreadGroup {
  /** How a run ended. The samples of a run that was cut short are not used. */
  enum Ending {
    FINISHED,
    FAILED,
    CUT_SHORT
  }

  record Limits(long millis, long work) {}

  private static final class Stop extends Error {
    private static final long serialVersionUID = 1;

    Stop() {
      super(null, null, false, false);
    }
  }

  private static final long MAX_OUTPUT_BYTES = 64L << 20;
  private static final int KEPT_OUTPUT_BYTES = 1 << 16;
  /** Several times a JVM's usual stack, since instrumented frames are larger. */
  private static final long STACK_BYTES = 64L << 20;

  private static final long POLL_MILLIS = 5;
  private static final long UNWIND_MILLIS = 500;

  private final Limits limits;
  private final ByteArrayOutputStream output = new ByteArrayOutputStream();
  private long outputBytes;
  private long work; // threads may lose each other's updates, which only makes the limit lenient
  private volatile boolean isStopped;
  private Ending ending = Ending.FINISHED;
  private String reason = "";

  Run(Limits limits) {
    super("main");
    this.limits = limits;
  }

  /** Runs the program, and says whether all its threads are gone, so that another may follow. */
  boolean execute(ClassLoader loader, String mainClass, byte[] input) throws InterruptedException {
    System.setIn(new ByteArrayInputStream(input));
    System.setOut(new PrintStream(new Sink(output)));
    System.setErr(new PrintStream(new Sink(new ByteArrayOutputStream())));
    Thread main = new Thread(this, () -> callMain(loader, mainClass), "main", STACK_BYTES);
    main.setContextClassLoader(loader);
    main.start();
    if (!awaitThreads(limits.millis(), false)) {
      stop(Ending.CUT_SHORT, "did not finish in " + limits.millis() / 1000.0 + " s");
    }
    stop(Ending.FINISHED, "");
    interrupt();
    return awaitThreads(UNWIND_MILLIS, true);
  }

  private void callMain(ClassLoader loader, String mainClass) {
    try {
      Class<?> type = Class.forName(mainClass, true, loader);
      Method main = mainOf(type, String[].class);
      Object[] arguments = main == null ? new Object[0] : new Object[] {new String[0]};
      main = main == null ? mainOf(type) : main;
      if (main == null) {
        throw new NoSuchMethodException(mainClass + ".main");
      }
      main.setAccessible(true);
      main.invoke(Modifier.isStatic(main.getModifiers()) ? null : instanceOf(type), arguments);
    } catch (InvocationTargetException | ExceptionInInitializerError wrapped) {
      uncaughtException(Thread.currentThread(), wrapped.getCause());
    } catch (ReflectiveOperationException missing) {
      uncaughtException(Thread.currentThread(), missing);
    }
  }

  /** As JDK 25's launcher looks for it: static or not, and declared or inherited. */
  private static Method mainOf(Class<?> type, Class<?>... parameters) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      try {
        Method main = owner.getDeclaredMethod("main", parameters);
        boolean isUsable =
            main.getReturnType() == void.class && !Modifier.isPrivate(main.getModifiers());
        return isUsable ? main : null;
      } catch (NoSuchMethodException undeclared) {
        continue;
      }
    }
    try {
      return type.getMethod("main", parameters); // an interface's default
    } catch (NoSuchMethodException none) {
      return null;
    }
  }

  private static Object instanceOf(Class<?> type) throws ReflectiveOperationException {
    Constructor<?> constructor = type.getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor.newInstance();
  }

  private boolean awaitThreads(long millis, boolean isUnwinding) throws InterruptedException {
    long deadline = System.nanoTime() + millis * 1_000_000;
    while (isUnwinding || !isStopped) {
      Thread[] threads = new Thread[activeCount() + 8];
      Thread awaited = null;
      for (int i = enumerate(threads) - 1; i >= 0; i--) {
        awaited = isUnwinding || !threads[i].isDaemon() ? threads[i] : awaited;
      }
      if (awaited == null) {
        return true;
      }
      if (System.nanoTime() > deadline) {
        return false;
      }
      awaited.join(POLL_MILLIS);
    }
    return true;
  }

  @Override
  public synchronized void uncaughtException(Thread thread, Throwable thrown) {
    if (!isStopped && ending == Ending.FINISHED) {
      ending = Ending.FAILED;
      reason = "threw " + thrown.getClass().getName() + placeOf(thrown);
    }
  }

  private static String placeOf(Throwable thrown) {
    for (StackTraceElement frame : thrown.getStackTrace()) {
      if (frame.getModuleName() == null && !frame.getClassName().startsWith("tasseo.recorder.")) {
        return " at " + frame.getFileName() + ":" + frame.getLineNumber();
      }
    }
    return "";
  }

  private synchronized void stop(Ending how, String why) {
    if (!isStopped && how != Ending.FINISHED) {
      ending = how;
      reason = why;
    }
    isStopped = true;
  }

  Error exit(int status) {
    stop(status == 0 ? Ending.FINISHED : Ending.FAILED, "exited with status " + status);
    return new Stop();
  }

  void spend(long amount) {
    work += amount;
    if (work > limits.work()) {
      stop(Ending.CUT_SHORT, "took more steps than its limit");
    }
  }

  void unwindIfStopped() {
    if (isStopped) {
      throw new Stop();
    }
  }

  boolean isStopped() {
    return isStopped;
  }

  synchronized String[] outcome() {
    return new String[] {ending.name(), reason, output.toString(Charset.defaultCharset())};
  }

  /** Keeps the start of what is written, and stops a run that writes without end. */
  private final class Sink extends OutputStream {
    private final ByteArrayOutputStream kept;

    Sink(ByteArrayOutputStream kept) {
      this.kept = kept;
    }

    @Override
    public void write(int oneByte) {
      write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      if (isStopped) {
        return;
      }
      kept.write(bytes, offset, Math.min(length, KEPT_OUTPUT_BYTES - kept.size()));
      outputBytes += length;
      if (outputBytes > MAX_OUTPUT_BYTES) {
        stop(Ending.CUT_SHORT, "wrote more than " + (MAX_OUTPUT_BYTES >> 20) + " MB");
      }
    }
  }
}
