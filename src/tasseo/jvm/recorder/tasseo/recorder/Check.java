package tasseo.recorder;

import java.security.PrivilegedAction;
import java.util.Objects;

/** What the code that {@code tasseo check} compiles into a program calls. */
public final class Check {
  /** The expressions that one place can evaluate, by their number. */
  public interface Formulas {
    Object evaluate(int number) throws Throwable;
  }

  /** An expression to evaluate on entry to a method. */
  public interface Formula<T> {
    T evaluate() throws Throwable;
  }

  /** One call of a method. */
  public static final class Call {
    /** Which of its exits the method took, or -1 if it threw. */
    public int exit = -1;

    public Throwable thrown;

    /** Any call can run out of stack or memory, so no claim about its exceptions covers that. */
    public boolean isJvmError() {
      return thrown instanceof VirtualMachineError;
    }
  }

  /** A value from the entry. If reading it threw, the claims that use it see that at the exit. */
  public static final class Old<T> {
    private T value;
    private Throwable thrown = Tally.UNKNOWN;

    private Old() {}

    static <T> Old<T> of(Formula<T> formula) {
      Old<T> old = new Old<>();
      try {
        old.value = formula.evaluate();
        old.thrown = null;
      } catch (Throwable thrown) {
        old.thrown = thrown;
      }
      return old;
    }

    /** javac infers an unchecked E, so that a quantifier's lambda may call this. */
    @SuppressWarnings("unchecked")
    public <E extends Throwable> T get() throws E {
      if (thrown != null) {
        throw (E) thrown;
      }
      return value;
    }
  }

  /** A field rather than a call, so that resetting it cannot overflow the stack. */
  private static final class Guard {
    boolean isEvaluating;
  }

  /** An invariant may call the program's methods, and those calls are no visits. */
  private static final ThreadLocal<Guard> GUARD = new ThreadLocal<>();

  private static volatile Tally current;

  private Check() {}

  /** Tests a group of claims at one visit to their point. */
  public static void visit(int group, Formulas formulas) {
    Guard guard = guard();
    Tally tally = tally();
    if (tally != null && !guard.isEvaluating) {
      guard.isEvaluating = true;
      try {
        tally.test(group, formulas);
      } finally {
        guard.isEvaluating = false;
      }
    }
  }

  public static <T> Old<T> remember(int slot, Formula<T> formula) {
    Old<T> old = new Old<>();
    Guard guard = guard();
    Tally tally = tally();
    if (tally != null && !guard.isEvaluating && tally.canAfford(slot)) {
      long start = System.nanoTime();
      guard.isEvaluating = true;
      try {
        old = Old.of(formula);
      } finally {
        guard.isEvaluating = false;
      }
      tally.charge(slot, start);
    }
    return old;
  }

  /**
   * Returns what a claim is about to read, or gives the claim up at this visit if reading it could
   * run the program's code. {@code holdsObjects} is as for {@link Containers#isReadable}.
   */
  public static <T> T readable(T holder, boolean holdsObjects) {
    boolean isSafe =
        Containers.isContainer(holder)
            ? Containers.isReadable(holder, holdsObjects)
            : !(holder instanceof CharSequence) || Words.isText(holder);
    if (!isSafe) {
      throw Tally.UNREADABLE;
    }
    return holder;
  }

  /** Gives the claim up at this visit if reading a field of the class would initialise it. */
  public static boolean isInitialized(Class<?> owner) {
    if (!Initialization.isDone(owner)) {
      throw Tally.UNREADABLE;
    }
    return true;
  }

  /** For the negated condition of an exception contract, which does not hold where it throws. */
  public static boolean isTrueOrThrows(Formula<Boolean> formula) throws Throwable {
    try {
      return formula.evaluate();
    } catch (RuntimeException hasNoValue) {
      return true;
    }
  }

  /** Opens the run's files, and links a lambda, while the program still allows that. */
  static void warmUp() {
    Guard guard = guard();
    tally();
    Formulas lambda = number -> guard;
    Objects.requireNonNull(lambda);
  }

  private static Guard guard() {
    Guard guard = GUARD.get();
    if (guard == null) {
      guard = new Guard();
      GUARD.set(guard);
    }
    return guard;
  }

  /** The tally of the run in progress, or null if this JVM is not being watched. */
  private static Tally tally() {
    Recording recording = Probe.recording();
    if (recording == null) {
      return null;
    }
    Run run = recording.run();
    if (run != null) {
      run.unwindIfStopped();
    }
    Tally tally = current;
    return tally != null && tally.isFor(recording) ? tally : start(recording);
  }

  private static synchronized Tally start(Recording recording) {
    if (current == null || !current.isFor(recording)) {
      current =
          Privileged.run(
              new PrivilegedAction<>() {
                @Override
                public Tally run() {
                  return new Tally(recording, current);
                }
              });
    }
    return current;
  }
}
