package tasseo.recorder;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.Objects;
import tasseo.recorder.Words.Sort;
import tasseo.recorder.Words.Unreadable;

/**
 * How one term is read. A column that cannot be read at some visit is given up for the run, since
 * nothing could then be said of every visit. Threads may race on the caches, which only costs time.
 */
final class Column {
  /** Where the value comes from. {@code source} numbers a root, or a column of a row. */
  enum Op {
    ROOT,
    RESULT,
    EXIT,
    OLD,
    CONSTANT,
    STATIC,
    FIELD,
    VALUE,
    SIZE,
    ELEMENTS,
    CELLS
  }

  /** A sequence is given up once this many elements have been looked at in a run. */
  private static final long MAX_ELEMENTS = 20_000_000;

  /** Enough strings to spell out any set of values small enough to be reported. */
  private static final int MAX_SPELLED = 16;

  /** A longer string is hashed again at each visit, rather than kept from the collector. */
  private static final int MAX_KEPT_LENGTH = 1 << 16;

  private record Accessor(Class<?> key, Field field) {}

  private record Snapshot(Object contents, long word) {}

  private final Op op;
  private final int source;
  private final Sort sort;
  private final String declarer;
  private final String name;
  private Accessor accessor;
  private Snapshot last;
  private long elementsSeen;
  private long spent;
  private int spelled;
  volatile boolean isGivenUp;

  /** For a constant, {@code name} is its word. An empty {@code declarer} is the object's class. */
  Column(Op op, int source, Sort sort, String declarer, String name) {
    this.op = op;
    this.source = source;
    this.sort = sort;
    this.declarer = declarer;
    this.name = name;
  }

  void startRun() {
    accessor = null;
    elementsSeen = spent = 0;
    isGivenUp = false;
  }

  /** Fills in the row's cell, unless the term has no value at this visit. */
  void read(Frame frame, Row row, int index, Recording recording)
      throws ReflectiveOperationException {
    switch (op) {
      case ROOT -> store(frame.roots[source], row, index);
      case RESULT -> store(frame.result, row, index);
      case EXIT -> row.set(index, frame.exit);
      case CONSTANT -> row.set(index, Long.parseLong(name));
      case STATIC -> store(staticField(frame.owner, recording).get(null), row, index);
      case OLD -> {
        if (isThere(frame.entry, source)) {
          row.set(index, frame.entry.words[source]);
        }
      }
      default -> {
        if (isThere(row, source) && row.objects[source] != null) {
          readFrom(row.objects[source], row, index, recording);
        }
      }
    }
  }

  private static boolean isThere(Row row, int column) {
    if (row.columns[column].isGivenUp) {
      throw new Unreadable();
    }
    return row.has(column);
  }

  private void store(Object value, Row row, int index) {
    row.objects[index] = value;
    row.set(index, Words.of(value, sort));
  }

  private void readFrom(Object holder, Row row, int index, Recording recording)
      throws ReflectiveOperationException {
    switch (op) {
      case FIELD -> store(instanceField(holder.getClass()).get(holder), row, index);
      case SIZE -> row.set(index, Words.size(holder, sort));
      case VALUE ->
          row.set(index, sort == Sort.TEXT ? text(holder, recording) : Words.of(holder, sort));
      case CELLS -> row.set(index, sequence(Words.ofMatrix((Object[]) holder, sort), recording));
      default -> row.set(index, sequence(Words.elements(holder, sort), recording));
    }
  }

  private long text(Object string, Recording recording) {
    Snapshot known = last;
    if (known == null || known.contents != string) {
      spend(((String) string).length(), recording);
      known = new Snapshot(string, Words.of(string, sort));
      last = ((String) string).length() <= MAX_KEPT_LENGTH ? known : null;
      spell((String) string, recording);
    }
    return known.word;
  }

  private void spell(String text, Recording recording) {
    if (text != null && spelled < MAX_SPELLED && recording.trace.spell(text)) {
      spelled += recording.isVerbatim ? 0 : 1;
    }
  }

  private long sequence(Object array, Recording recording) {
    int length = Array.getLength(array);
    spend(length, recording);
    pay(array instanceof Object[] ? length : length / Budget.ELEMENTS_PER_VALUE, recording);
    Object contents = array;
    if (array instanceof Object[] objects) {
      contents = Words.ofArray(array, sort); // objects must not be compared by their equals
      for (int i = 0; sort == Sort.TEXT && i < length && spelled < MAX_SPELLED; i++) {
        spell((String) objects[i], recording);
      }
    }
    Snapshot known = last;
    if (known == null || !Objects.deepEquals(known.contents, contents)) {
      pay(length * (long) Budget.COST_OF_STORING, recording);
      Object copy = Array.newInstance(contents.getClass().getComponentType(), length);
      System.arraycopy(contents, 0, copy, 0, length);
      last = known = new Snapshot(copy, recording.trace.pool(Words.ofArray(copy, sort)));
    }
    return known.word;
  }

  private void spend(int elements, Recording recording) {
    recording.spend(elements);
    elementsSeen += elements;
    if (elementsSeen > MAX_ELEMENTS) {
      throw new Unreadable();
    }
  }

  private void pay(long cost, Recording recording) {
    spent += cost;
    if (!recording.budget.allows(spent, cost)) {
      throw new Unreadable();
    }
  }

  private Field staticField(Class<?> owner, Recording recording)
      throws ReflectiveOperationException {
    Accessor known = accessor;
    if (known == null || known.key != owner) {
      Class<?> holder =
          declarer.isEmpty() ? owner : Class.forName(declarer, false, owner.getClassLoader());
      if (!recording.hasRunCodeOf(holder)) {
        throw new Unreadable(); // reading would run the class's initialiser before its time
      }
      accessor = known = new Accessor(owner, Privileged.openField(holder, name));
    }
    return known.field;
  }

  private Field instanceField(Class<?> type) throws ReflectiveOperationException {
    Accessor known = accessor;
    if (known == null || !known.key.isAssignableFrom(type)) {
      Class<?> holder = type;
      while (!holder.getName().endsWith(declarer)) {
        holder = holder.getSuperclass();
      }
      accessor = known = new Accessor(holder, Privileged.openField(holder, name));
    }
    return known.field;
  }
}
