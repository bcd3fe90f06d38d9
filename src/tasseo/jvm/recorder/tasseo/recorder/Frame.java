package tasseo.recorder;

/** One call of a method, or one turn of a loop: all that a row of values can be read from. */
public final class Frame {
  /** The value of {@link #exit} after a throw. */
  public static final int THROWN = -1;

  /** Stands for every call that is not recorded. Nothing reads its {@link #exit}. */
  public static final Frame UNWATCHED = new Frame(null, null);

  /** Which of its exits the method took. A field, so that setting it cannot overflow the stack. */
  public int exit = THROWN;

  final Class<?> owner;
  final Object[] roots;
  Object result;
  /** What was read on entry, or null if the entry was not recorded. */
  Row entry;

  private Recording recording;
  private Site site;

  Frame(Class<?> owner, Object[] roots) {
    this.owner = owner;
    this.roots = roots;
  }

  void enter(Recording recording, Site site) {
    this.recording = recording;
    this.site = site;
    Table[] tables = site.before();
    entry = tables[0].visit(this);
    if (entry == null) {
      site.giveUpExits();
    }
    for (int i = 1; i < tables.length; i++) {
      tables[i].visit(this);
    }
  }

  /** Gives the object that a constructor did not have yet when it was entered. */
  public void adopt(Object built) {
    if (roots != null) {
      roots[0] = built;
    }
  }

  public void leave(Object result) {
    if (!recording.isStopped()) {
      this.result = result;
      for (Table table : exit == THROWN ? site.thrown() : site.after()) {
        table.visit(this);
      }
    }
  }
}
