package tasseo.recorder;

import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Map;

/** Values as 64-bit words, read without running any of the program's code. */
final class Words {
  /** What can be said of a value; see {@code Sort} in the Python sources. */
  enum Sort {
    INTEGER,
    REAL,
    BOOLEAN,
    TEXT,
    REFERENCE
  }

  /** A value that is not what its declaration led us to expect, or that is unsafe to read. */
  static final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unreadable() {
      super(null, null, false, false);
    }
  }

  /** Longer sequences are tables and buffers, and copying them at each visit would crawl. */
  private static final int MAX_LENGTH = 10_000;

  private Words() {}

  static long of(Object value, Sort sort) {
    if (sort == Sort.INTEGER) {
      if (value instanceof Integer || value instanceof Long) {
        return ((Number) value).longValue();
      }
      if (value instanceof Byte || value instanceof Short) {
        return ((Number) value).longValue();
      }
      return (Character) value;
    }
    if (sort == Sort.REFERENCE) {
      return System.identityHashCode(value);
    }
    if (sort == Sort.BOOLEAN) {
      return (Boolean) value ? 1 : 0;
    }
    if (sort == Sort.REAL) {
      return Double.doubleToLongBits(value instanceof Float single ? single : (Double) value);
    }
    return value == null ? 0 : codeOf((String) value);
  }

  /** FNV-1a over the UTF-16 units, as {@code text_code} computes it in Python. */
  static long codeOf(String text) {
    long code = 0xcbf29ce484222325L;
    for (int i = 0; i < text.length(); i++) {
      code = (code ^ text.charAt(i)) * 0x100000001b3L;
    }
    return code;
  }

  static long hash(long[] words, long seed) {
    long hash = mix(seed);
    for (long word : words) {
      hash = mix(hash ^ word);
    }
    return hash;
  }

  /** SplitMix64. Rows with one hash are taken to be equal, so small values must not collide. */
  private static long mix(long word) {
    long bits = word + 0x9e3779b97f4a7c15L;
    bits = (bits ^ bits >>> 30) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ bits >>> 27) * 0x94d049bb133111ebL;
    return bits ^ bits >>> 31;
  }

  /** Whether this is text of the JDK's own, and no view of the program's. */
  static boolean isText(Object value) {
    boolean isBuilder = value instanceof StringBuilder || value instanceof StringBuffer;
    return value instanceof String || (isBuilder && !Containers.mayBeMock(value));
  }

  /** The size of a string or container whose elements are of the given sort. */
  static int size(Object holder, Sort elements) {
    if (holder.getClass().isArray()) {
      return Array.getLength(holder);
    }
    if (isText(holder)) {
      return ((CharSequence) holder).length();
    }
    if (!Containers.isReadable(holder, elements == Sort.REFERENCE)) {
      throw new Unreadable();
    }
    return holder instanceof Map<?, ?> map ? map.size() : ((Collection<?>) holder).size();
  }

  /** The elements of a container, or the keys of a map, as an array that may be the container. */
  static Object elements(Object holder, Sort sort) {
    if (size(holder, sort) > MAX_LENGTH) {
      throw new Unreadable();
    }
    if (holder instanceof Map<?, ?> map) {
      return map.keySet().toArray();
    }
    return holder instanceof Collection<?> collection ? collection.toArray() : holder;
  }

  /** The cells of all the rows that are not null. */
  static long[] ofMatrix(Object[] rows, Sort sort) {
    long count = 0;
    for (Object row : (Object[]) elements(rows, sort)) {
      count += row == null ? 0 : Array.getLength(row);
    }
    if (count > MAX_LENGTH) {
      throw new Unreadable();
    }
    long[] words = new long[(int) count];
    int next = 0;
    for (Object row : rows) {
      next = row == null ? next : copy(row, sort, words, next);
    }
    return words;
  }

  static long[] ofArray(Object array, Sort sort) {
    long[] words = new long[Array.getLength(array)];
    copy(array, sort, words, 0);
    return words;
  }

  private static int copy(Object array, Sort sort, long[] words, int next) {
    if (array instanceof int[] ints) {
      for (int value : ints) {
        words[next++] = value;
      }
    } else if (array instanceof long[] longs) {
      for (long value : longs) {
        words[next++] = value;
      }
    } else if (array instanceof char[] chars) {
      for (char value : chars) {
        words[next++] = value;
      }
    } else if (array instanceof byte[] bytes) {
      for (byte value : bytes) {
        words[next++] = value;
      }
    } else if (array instanceof boolean[] flags) {
      for (boolean value : flags) {
        words[next++] = value ? 1 : 0;
      }
    } else if (array instanceof double[] doubles) {
      for (double value : doubles) {
        words[next++] = Double.doubleToLongBits(value);
      }
    } else if (array instanceof Object[] objects) {
      for (Object value : objects) {
        words[next++] = of(value, sort);
      }
    } else {
      for (int i = 0; i < Array.getLength(array); i++) {
        words[next++] = of(Array.get(array, i), sort);
      }
    }
    return next;
  }
}
