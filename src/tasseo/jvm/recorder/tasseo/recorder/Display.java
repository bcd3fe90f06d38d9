package tasseo.recorder;

import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Map;
import java.util.StringJoiner;

/** A counterexample in words. None of the program's code is called, {@code toString} included. */
final class Display {
  /** A counterexample should fit on a screen. */
  private static final int MAX_ITEMS = 32;

  private static final int MAX_CHARACTERS = 200;
  /** Deep enough for a matrix, and an end to containers that hold themselves. */
  private static final int MAX_DEPTH = 2;

  /** Begins a value whose numbers are characters or bytes, which a report may have to hide. */
  private static final String TEXTUAL = "\0";

  /** A longer number is no {@code long}, and may well be a key. */
  private static final int MAX_DIGITS = 26;

  private boolean isTextual;

  private Display() {}

  static String of(Object value) {
    if (value instanceof Character letter && letter > ' ' && letter <= '~') {
      return TEXTUAL + (int) letter + " ('" + letter + "')";
    }
    Display display = new Display();
    String spelled = display.spell(value, 0);
    return display.isTextual ? TEXTUAL + spelled : spelled;
  }

  private String spell(Object value, int depth) {
    if (value == null) {
      return "null";
    }
    if (value instanceof Enum<?> constant) {
      return constant.name();
    }
    if (value.getClass().isArray() && depth < MAX_DEPTH) {
      return items(value, depth);
    }
    if (Words.isText(value)) {
      return quoted((CharSequence) value);
    }
    if (Containers.isContainer(value) && depth < MAX_DEPTH && Containers.isReadable(value, true)) {
      return value instanceof Map<?, ?> map
          ? entries(map, depth)
          : items(((Collection<?>) value).toArray(), depth);
    }
    boolean isScalar =
        value instanceof Number || value instanceof Boolean || value instanceof Character;
    if (isScalar && value.getClass().getClassLoader() == null && !mayBeMock(value)) {
      String number = value instanceof Character unit ? Integer.toString(unit) : value.toString();
      isTextual |= value instanceof Character || value instanceof Byte;
      isTextual |= number.length() > MAX_DIGITS;
      return number;
    }
    String type = value.getClass().getTypeName();
    String identity = Integer.toHexString(System.identityHashCode(value));
    return type.substring(type.lastIndexOf('.') + 1) + "@" + identity;
  }

  private static boolean mayBeMock(Object scalar) {
    boolean isBox = Modifier.isFinal(scalar.getClass().getModifiers()); // which none can mock
    return !isBox && Containers.mayBeMock(scalar);
  }

  private String entries(Map<?, ?> map, int depth) {
    StringJoiner entries = new StringJoiner(", ", "[", "]");
    int count = 0;
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      if (count++ == MAX_ITEMS) {
        entries.add("... " + (map.size() - MAX_ITEMS) + " more");
        break;
      }
      entries.add(spell(entry.getKey(), MAX_DEPTH) + "=" + spell(entry.getValue(), MAX_DEPTH));
    }
    return entries.toString();
  }

  private String items(Object array, int depth) {
    int length = Array.getLength(array);
    StringJoiner items = new StringJoiner(", ", "[", "]");
    for (int i = 0; i < Math.min(length, MAX_ITEMS); i++) {
      items.add(spell(Array.get(array, i), depth + 1));
    }
    if (length > MAX_ITEMS) {
      items.add("... " + (length - MAX_ITEMS) + " more");
    }
    return items.toString();
  }

  private static String quoted(CharSequence text) {
    int length = Math.min(text.length(), MAX_CHARACTERS);
    String start = text.subSequence(0, length).toString().replace("\\", "\\\\");
    String escaped = start.replace("\"", "\\\"").replace("\n", "\\n").replace("\r", "\\r");
    return '"' + escaped + (length < text.length() ? "\"..." : "\"");
  }

  /** The method that a test framework is running on this thread, or "" if there is none. */
  static String runningTest() {
    String called = "";
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      String name = frame.getClassName();
      // An assertion, such as assertThrows, calls back into the test that called it.
      boolean isFramework = name.startsWith("org.junit.") || name.startsWith("org.testng.");
      if (isFramework && !name.contains(".Assert")) {
        return called;
      }
      if (!isFramework && !name.startsWith("java.") && !name.startsWith("jdk.")) {
        called = name + "." + frame.getMethodName();
      }
    }
    return "";
  }
}
