package tasseo.recorder;

/**
 * What instrumented code calls. Every probe passes the named class around it, and the roots from
 * which its columns are read; the first root is {@code this}, or null.
 */
public final class Probe {
  private static volatile Recording recording = Recording.fromSystemProperties();

  /**
   * The sites given up for good, in a JVM that is one run. They are the hottest code of all, and
   * this plain array leaves them next to no cost.
   */
  private static final boolean[] DROPPED =
      new boolean[recording == null ? 0 : recording.siteCount()];

  private Probe() {}

  static void recordInto(Recording next) {
    recording = next;
  }

  static Recording recording() {
    return recording;
  }

  /** Whether the loop or method is still being recorded, so that its roots are worth boxing. */
  public static boolean wants(int site) {
    return !(site < DROPPED.length && DROPPED[site]) && arriveAt(site);
  }

  private static boolean arriveAt(int site) {
    Recording current = recording;
    boolean isOn = current != null && current.arriveAt(site).isOn();
    if (!isOn && site < DROPPED.length) {
      DROPPED[site] = true;
    }
    return isOn;
  }

  public static void loop(int site, Class<?> owner, Object[] roots) {
    recording.site(site).before()[0].visit(new Frame(owner, roots));
  }

  public static Frame enter(int site, Class<?> owner, Object[] roots) {
    Frame frame = new Frame(owner, roots);
    Recording current = recording;
    frame.enter(current, current.site(site));
    return frame;
  }

  /**
   * Comes before {@code System.setSecurityManager}, since a manager may forbid the program to load
   * the recorder. The caller has the classes that probes name resolved, by passing them here.
   */
  public static <T> T beforeSecurityManager(Class<?>[] resolved, T manager) {
    if (recording != null && recording.isChecking) {
      Check.warmUp();
    }
    return manager;
  }

  /** Stands for {@code System.exit}, which would end every other run in a shared JVM too. */
  public static void exit(int status) {
    Recording current = recording;
    Run run = current == null ? null : current.run();
    if (run == null) {
      System.exit(status);
    } else {
      throw run.exit(status);
    }
  }
}
